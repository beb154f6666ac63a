#include "image/texture.h"

#include <cstring>

namespace squall {

TexturePtr float_texture(Int2 size, const std::vector<float>& values) {
    auto texture = std::make_shared<Texture>();
    texture->format = Texture::Format::kFloat;
    texture->size = size;
    std::vector<uint8_t>& bytes = texture->levels.emplace_back(values.size() * sizeof(float));
    std::memcpy(bytes.data(), values.data(), bytes.size());
    return texture;
}

}  // namespace squall
