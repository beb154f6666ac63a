#pragma once

#include "gpu/commands.h"
#include "image/texture.h"
#include "render/material.h"
#include "world/mesh.h"

namespace squall {

struct DeviceMesh {
    gpu::Buffer vertices, indices;
};

/// What the renderer keeps on the device between frames and scenes. None of it can change a picture.
class DeviceCache {
public:
    DeviceCache(gpu::Device& device, std::string spirv_folder)
        : device_(device), uploads_(device), spirv_folder_(std::move(spirv_folder)) {}

    Material& material(ShaderLibrary& library, Slot slot);
    const gpu::Image& texture(const TexturePtr& texture, bool as_array, bool as_srgb);
    const DeviceMesh& mesh(const std::shared_ptr<const Mesh>& mesh);
    /// An image to draw into, with undefined content. It is remade when its shape changes.
    const gpu::Image& target(const std::string& name, VkFormat format, Int2 size);
    /// A buffer of at least `size` bytes, likewise.
    const gpu::Buffer& buffer(const std::string& name, size_t size);
    /// Frees the textures and meshes that nothing else holds. Call it between frames.
    void trim();

private:
    gpu::Device& device_;
    gpu::Commands uploads_;
    std::string spirv_folder_;
    std::map<std::string, Material> materials_;
    std::map<std::pair<TexturePtr, int>, gpu::Image> textures_;
    std::map<std::shared_ptr<const Mesh>, DeviceMesh> meshes_;
    std::map<std::string, gpu::Image> targets_;
    std::map<std::string, gpu::Buffer> buffers_;
};

}  // namespace squall
