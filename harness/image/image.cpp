#include "image/image.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "base/error.h"
#include "base/large_vector.h"

namespace squall {
namespace {

template <typename Change>
Image remapped(const Image& image, Image::Depth depth, Change change) {
    Image result(image.size, depth);
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) result.set({x, y}, change(image.at({x, y})));
    }
    return result;
}

}  // namespace

Image::Image(Int2 pixels, Depth sample_depth) : size(pixels), depth(sample_depth) {
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > kMaxImageSide) {
        throw InputError(
            fmt::format("the image is {}x{}; each side must be from 1 to {}", size.x, size.y, kMaxImageSide));
    }
    bytes = large_vector<uint8_t>(offset({0, size.y}));
}

void Image::read(Int2 first, std::span<glm::vec4> pixels) const {
    const uint8_t* from = &bytes[offset(first)];
    if (depth == Depth::kFloat) {
        std::memcpy(pixels.data(), from, pixels.size_bytes());
        return;
    }
    for (glm::vec4& pixel : pixels) {
        if (depth == Depth::kByte) {
            pixel = glm::vec4(from[0], from[1], from[2], from[3]) / 255.0F;
        } else {
            glm::u16vec4 wide;
            std::memcpy(&wide, from, sizeof wide);
            pixel = glm::vec4(wide) / 65535.0F;
        }
        from += pixel_bytes();
    }
}

glm::vec4 Image::at(Int2 pixel) const {
    glm::vec4 value;
    read(pixel, {&value, 1});
    return value;
}

void Image::set(Int2 pixel, const glm::vec4& value) {
    const auto store = [&](const auto& stored) { std::memcpy(&bytes[offset(pixel)], &stored, sizeof stored); };
    const glm::vec4 unit = glm::clamp(value, 0.0F, 1.0F);
    switch (depth) {
        case Depth::kByte: store(glm::u8vec4(unit * 255.0F + 0.5F)); break;
        case Depth::kShort: store(glm::u16vec4(unit * 65535.0F + 0.5F)); break;
        case Depth::kFloat: store(value); break;
    }
}

Image cropped(const Image& image, const Rect& area) {
    Image part(area.size, image.depth);
    for (int y = 0; y < area.size.y; ++y) {
        std::memcpy(&part.bytes[part.offset({0, y})], &image.bytes[image.offset(area.corner + Int2(0, y))],
                    part.offset({0, 1}));
    }
    return part;
}

Image with_depth(const Image& image, Image::Depth depth) {
    if (image.depth == depth) return image;
    return remapped(image, depth, [](const glm::vec4& value) { return value; });
}

Image encode_srgb(const Image& linear) {
    return remapped(linear, Image::Depth::kByte, [](const glm::vec4& value) {
        return glm::vec4(linear_to_srgb(value.x), linear_to_srgb(value.y), linear_to_srgb(value.z), value.w);
    });
}

std::optional<Int2> first_non_finite(const Image& image) {
    if (image.depth != Image::Depth::kFloat) return std::nullopt;
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            const glm::vec4 value = image.at({x, y});
            if (glm::any(glm::isnan(value)) || glm::any(glm::isinf(value))) return Int2(x, y);
        }
    }
    return std::nullopt;
}

}  // namespace squall
