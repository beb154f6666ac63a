#include "render/device_cache.h"

namespace squall {

Material& DeviceCache::material(ShaderLibrary& library, Slot slot) {
    return materials_.try_emplace(Material::key(library, slot), device_, library, slot, spirv_folder_).first->second;
}

const gpu::Image& DeviceCache::texture(const TexturePtr& texture, bool as_array, bool as_srgb) {
    const std::pair key(texture, (as_array ? 2 : 0) + (as_srgb ? 1 : 0));
    if (const auto held = textures_.find(key); held != textures_.end()) return held->second;
    const VkFormat bytes = as_srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
    const gpu::Image image(
        device_, {texture->format == Texture::Format::kFloat ? VK_FORMAT_R32_SFLOAT : bytes, texture->size,
                  static_cast<uint32_t>(texture->layers), static_cast<uint32_t>(texture->levels.size()), as_array});
    std::vector<gpu::Buffer> staged;
    uploads_.begin();
    uploads_.prepare(image);
    for (uint32_t level = 0; level < texture->levels.size(); ++level)
        uploads_.upload(staged.emplace_back(device_, texture->levels[level]), image, level);
    uploads_.submit();
    return textures_.emplace(key, image).first->second;
}

const DeviceMesh& DeviceCache::mesh(const std::shared_ptr<const Mesh>& mesh) {
    if (!meshes_.contains(mesh)) meshes_.emplace(mesh, DeviceMesh{{device_, mesh->vertices}, {device_, mesh->indices}});
    return meshes_.at(mesh);
}

const gpu::Image& DeviceCache::target(const std::string& name, VkFormat format, Int2 size) {
    const auto held = targets_.find(name);
    if (held != targets_.end() && held->second.shape().size == size && held->second.shape().format == format)
        return held->second;
    targets_.erase(name);
    const gpu::Image image(device_, {.format = format, .size = size, .is_target = true});
    uploads_.begin();
    uploads_.prepare(image);
    uploads_.submit();
    return targets_.emplace(name, image).first->second;
}

const gpu::Buffer& DeviceCache::buffer(const std::string& name, size_t size) {
    if (buffers_.contains(name) && buffers_.at(name).size() < size) buffers_.erase(name);
    return buffers_.try_emplace(name, device_, size).first->second;
}

void DeviceCache::trim() {
    std::erase_if(textures_, [](const auto& entry) { return entry.first.first.use_count() == 1; });
    std::erase_if(meshes_, [](const auto& entry) { return entry.first.use_count() == 1; });
}

}  // namespace squall
