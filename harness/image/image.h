#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/math.h"

namespace squall {

constexpr int kMaxImageSide = 8192;

/// RGBA pixels, top row first, with straight alpha.
struct Image {
    enum class Depth {
        kByte,   ///< 8 bits, sRGB-encoded when it is a picture.
        kShort,  ///< 16 bits in the machine's order, likewise.
        kFloat,  ///< 32-bit linear values.
    };

    Int2 size{0};
    Depth depth = Depth::kByte;
    std::vector<uint8_t> bytes;

    Image() = default;
    /// All zero. Throws InputError, with no place, for a side below 1 or above kMaxImageSide.
    Image(Int2 pixels, Depth sample_depth);

    [[nodiscard]] size_t pixel_bytes() const { return size_t{4} << static_cast<unsigned>(depth); }
    [[nodiscard]] size_t offset(Int2 at) const { return (static_cast<size_t>(at.y) * size.x + at.x) * pixel_bytes(); }
    /// Pixels from `first` rightward, as stored, whole numbers scaled to 0..1.
    void read(Int2 first, std::span<glm::vec4> pixels) const;
    [[nodiscard]] glm::vec4 at(Int2 pixel) const;
    /// Whole-number depths clamp to 0..1 and round.
    void set(Int2 pixel, const glm::vec4& value);
    bool operator==(const Image&) const = default;
};

Image cropped(const Image& image, const Rect& area);
/// The same values at another depth, with no change of encoding.
Image with_depth(const Image& image, Image::Depth depth);
/// A linear float image as 8-bit sRGB.
Image encode_srgb(const Image& linear);

/// The first pixel that holds a NaN or an infinity.
std::optional<Int2> first_non_finite(const Image& image);

}  // namespace squall
