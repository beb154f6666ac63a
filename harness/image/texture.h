#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/math.h"

namespace squall {

/// Texels for a sampler, on the CPU. It does not change once shared, so its address identifies it.
struct Texture {
    enum class Format { kRgba8, kFloat, kRgbaFloat };
    enum class Shape {
        kFlat,    ///< One image, or an array of them.
        kVolume,  ///< Its layers are its depth, which halves with each level.
        kCube,    ///< Six layers a cube: +X, -X, +Y, -Y, +Z, -Z.
    };

    Format format = Format::kRgba8;
    Int2 size{1};
    int layers = 1;
    /// Mip levels, largest first. Each holds its layers one after another.
    std::vector<std::vector<uint8_t>> levels;
    Shape shape = Shape::kFlat;
};

using TexturePtr = std::shared_ptr<const Texture>;

/// One float a texel, in rows of `size.x`.
TexturePtr float_texture(Int2 size, const std::vector<float>& values);

}  // namespace squall
