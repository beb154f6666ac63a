#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/math.h"

namespace squall {

/// Texels for a sampler, on the CPU. It does not change once shared, so its address identifies it.
struct Texture {
    enum class Format { kRgba8, kFloat };

    Format format = Format::kRgba8;
    Int2 size{1};
    int layers = 1;
    /// Mip levels, largest first. Each holds its layers one after another.
    std::vector<std::vector<uint8_t>> levels;
};

using TexturePtr = std::shared_ptr<const Texture>;

/// One float a texel, in rows of `size.x`.
TexturePtr float_texture(Int2 size, const std::vector<float>& values);

}  // namespace squall
