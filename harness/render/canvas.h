#pragma once

#include "render/device_cache.h"
#include "render/renderer.h"

namespace squall {

/// A draw's own values, beside those of the frame.
struct Draw {
    Slot slot = Slot::kGround;
    Purpose purpose = Purpose::kColour;
    Values inputs;  ///< For the material's uniforms of these names.
    Values engine;  ///< For the renderer's own GLSL.
    Mat4 model{1};
};

/// What the passes of one frame draw with. It gives every uniform of a material its value.
class Canvas {
public:
    Canvas(gpu::Commands& recorder, DeviceCache& device_cache, const Shot& drawn);

    gpu::Commands& commands;
    DeviceCache& cache;
    const Shot& shot;

    /// For the renderer's own GLSL, in every draw.
    Values engine;
    /// What earlier passes made, by the name of the sampler or the hint that reads it.
    std::map<std::string, const gpu::Image*> images;
    /// For draws with Purpose::kChannel and Purpose::kCapture.
    std::string channel;
    const gpu::Buffer* capture = nullptr;

    Material& material(Slot slot);
    /// Binds a pipeline and all that it reads. Throws ShaderError for a uniform that cannot have its value.
    void bind(const Draw& draw, const Camera& camera);
    /// With what is bound, up to `most_indices` of it.
    void draw_mesh(const std::shared_ptr<const Mesh>& mesh, size_t most_indices = SIZE_MAX);

private:
    [[nodiscard]] Value uniform_value(const gdshader::Shader& shader, const gdshader::Uniform& uniform,
                                      const Draw& draw) const;
    gpu::Resource material_sampler(const gdshader::Shader& shader, const gdshader::Uniform& uniform, const Draw& draw);
    gpu::Resource earlier_image(const std::string& name, const gpu::Sampling& sampling);

    std::map<Slot, Material*> materials_;
};

}  // namespace squall
