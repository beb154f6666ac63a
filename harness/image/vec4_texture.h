#pragma once

#include "image/texture.h"

namespace squall {

/// Four floats a texel, in rows of `size.x`.
inline TexturePtr vec4_texture(Int2 size, const std::vector<glm::vec4>& values) {
    const auto* bytes = reinterpret_cast<const uint8_t*>(values.data());
    return std::make_shared<const Texture>(Texture{.format = Texture::Format::kRgbaFloat,
                                                   .size = size,
                                                   .levels = {{bytes, bytes + values.size() * sizeof(glm::vec4)}}});
}

}  // namespace squall
