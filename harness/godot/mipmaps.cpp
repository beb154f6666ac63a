#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "godot/project_files.h"

namespace squall::godot {
namespace {

/// The next level down: each texel is the mean of a block of two by two, and by two again in a volume.
template <typename Sample, typename Sum>
std::vector<uint8_t> halved(const std::vector<uint8_t>& level, Int3 size, Int3 smaller) {
    using Texel = glm::vec<4, Sample>;
    using Total = glm::vec<4, Sum>;
    std::vector<uint8_t> result(sizeof(Texel) * smaller.x * smaller.y * smaller.z);
    const Int3 step = glm::min(size - smaller, Int3(1));
    const int slices = 1 + step.z;
    const auto read = [&](int x, int y, int z) {
        Texel texel;
        std::memcpy(&texel, &level[sizeof texel * ((static_cast<size_t>(z) * size.y + y) * size.x + x)], sizeof texel);
        return Total(texel);
    };
    uint8_t* next = result.data();
    for (int z = 0; z < smaller.z; ++z) {
        for (int y = 0; y < 2 * smaller.y; y += 2) {
            for (int x = 0; x < 2 * smaller.x; x += 2) {
                Total sum(static_cast<Sum>(std::is_integral_v<Sum> ? 2 * slices : 0));
                for (int slice = z * slices; slice < (z + 1) * slices; ++slice) {
                    sum += read(x, y, slice) + read(x + step.x, y, slice) + read(x, y + step.y, slice) +
                           read(x + step.x, y + step.y, slice);
                }
                const Texel mean(slices == 1 ? sum / Sum(4) : sum / Sum(8));
                std::memcpy(next, &mean, sizeof mean);
                next += sizeof mean;
            }
        }
    }
    return result;
}

}  // namespace

TexturePtr texture_of(const std::vector<Image>& layers, Texture::Shape shape, bool mipmaps) {
    if (layers.empty()) throw InputError("a texture needs at least one image");
    const Int2 size = layers[0].size;
    if (shape == Texture::Shape::kCube && (layers.size() % 6 != 0 || size.x != size.y)) {
        throw InputError(fmt::format("a cube takes six square images, not {} of {}x{}", layers.size(), size.x, size.y));
    }
    const bool floats = std::any_of(layers.begin(), layers.end(),
                                    [](const Image& layer) { return layer.depth == Image::Depth::kFloat; });
    auto texture = std::make_shared<Texture>();
    texture->format = floats ? Texture::Format::kRgbaFloat : Texture::Format::kRgba8;
    texture->size = size;
    texture->layers = static_cast<int>(layers.size());
    texture->shape = shape;
    std::vector<uint8_t>& top = texture->levels.emplace_back();
    for (const Image& layer : layers) {
        if (layer.size != size) {
            throw InputError(fmt::format("a texture's images must be of one size, and these are {}x{} and {}x{}",
                                         size.x, size.y, layer.size.x, layer.size.y));
        }
        const Image stored = with_depth(layer, floats ? Image::Depth::kFloat : Image::Depth::kByte);
        top.insert(top.end(), stored.bytes.begin(), stored.bytes.end());
    }
    for (Int3 extent(size, texture->layers); mipmaps;) {
        const Int3 smaller = glm::max(extent / Int3(2, 2, shape == Texture::Shape::kVolume ? 2 : 1), Int3(1));
        if (smaller == extent) break;
        const auto halve = floats ? halved<float, float> : halved<uint8_t, unsigned>;
        texture->levels.push_back(halve(texture->levels.back(), extent, smaller));
        extent = smaller;
    }
    return texture;
}

}  // namespace squall::godot
