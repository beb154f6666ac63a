#include "godot/noise_texture.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <utility>

#include "base/parallel.h"
#include "godot/noise.h"
#include "godot/ramps.h"

namespace squall::godot {
namespace {

constexpr int kMaxOctaves = 32;
constexpr double kMaxTexels = 1 << 26;
constexpr double kMaxSamples = 1 << 29;

/// One byte a texel, in rows and then slices.
struct Block {
    Int3 size;
    std::vector<uint8_t> levels = std::vector<uint8_t>(static_cast<size_t>(size.x) * size.y * size.z);
};

Noise read_noise(const Resource& from) {
    Noise noise;
    const auto choose = [&]<typename Choice>(const char* name, Choice& choice, Choice last) {
        choice = static_cast<Choice>(from.whole(name, static_cast<int>(choice), 0, static_cast<int>(last)));
    };
    const auto read = [&](const std::string& name, float& value) {
        value = static_cast<float>(from.number(name, value));
    };
    const auto read_octaves = [&](const std::string& prefix, Noise::Octaves& octaves) {
        octaves.count = from.whole(prefix + "fractal_octaves", octaves.count, 0, kMaxOctaves);
        read(prefix + "frequency", octaves.frequency);
        read(prefix + "fractal_lacunarity", octaves.lacunarity);
        read(prefix + "fractal_gain", octaves.gain);
    };
    using Limits = std::numeric_limits<int>;
    noise.seed = static_cast<uint32_t>(from.whole("seed", 0, Limits::min(), Limits::max()));
    noise.offset = from.vec3("offset", Vec3(0));
    choose("noise_type", noise.type, Noise::Type::kValue);
    choose("fractal_type", noise.fractal, Noise::Fractal::kPingPong);
    read_octaves("", noise.octaves);
    read("fractal_weighted_strength", noise.weighted_strength);
    read("fractal_ping_pong_strength", noise.ping_pong_strength);
    choose("cellular_distance_function", noise.distance, Noise::Distance::kHybrid);
    choose("cellular_return_type", noise.cell_result, Noise::CellResult::kRatio);
    read("cellular_jitter", noise.jitter);
    noise.warps = from.flag("domain_warp_enabled", false);
    choose("domain_warp_type", noise.warp, Noise::Warp::kGrid);
    choose("domain_warp_fractal_type", noise.warp_fractal, Noise::WarpFractal::kIndependent);
    read_octaves("domain_warp_", noise.warp_octaves);
    read("domain_warp_amplitude", noise.warp_amplitude);
    return noise;
}

/// Godot cuts a value down to a byte, where rounding would be usual. A NaN gives 0.
uint8_t byte_of(double level) {
    return level > 0 ? static_cast<uint8_t>(std::min(level, 255.0)) : 0;
}

Block sample_block(const Noise& noise, Int3 size, bool in_space, const Resource& texture) {
    Block block{size};
    std::vector<float> values(block.levels.size());
    parallel_for(size.y * size.z, [&](int row) {
        noise_row(noise, row % size.y, row / size.y, in_space,
                  std::span(values).subspan(static_cast<size_t>(row) * size.x, size.x));
    });
    float low = -1;
    float high = 1;
    if (texture.flag("normalize", true)) {
        const auto [least, greatest] = std::minmax_element(values.begin(), values.end());
        low = *least;
        high = *greatest;
    }
    const uint8_t flip = texture.flag("invert", false) ? 255 : 0;
    for (size_t i = 0; i < values.size(); ++i)
        block.levels[i] = flip ^ byte_of(high > low ? (values[i] - low) / (high - low) * 255 : 0);
    return block;
}

/// Cuts `block` to `length` along `axis` so that it tiles. The halves change places, which puts the seam in the middle,
/// and the skirt that was sampled past the end fades out over it.
Block tiled(const Block& block, int axis, int length) {
    Int3 size = block.size;
    const int sampled = std::exchange(size[axis], length);
    const int half = length / 2;
    std::vector<unsigned> skirt_share(sampled - length);
    for (size_t i = 0; i < skirt_share.size(); ++i) {
        const float across = static_cast<float>(i) / static_cast<float>(skirt_share.size());
        skirt_share[i] = byte_of(255 * (1 - glm::smoothstep(0.1F, 0.9F, across)));
    }
    const size_t run =
        std::array<size_t, 3>{1, static_cast<size_t>(size.x), static_cast<size_t>(size.x) * size.y}[axis];
    Block result{size};
    for (size_t line = 0; line < result.levels.size() / (run * length); ++line) {
        const auto from = [&](int i) { return &block.levels[(line * sampled + i) * run]; };
        const auto to = [&](int i) { return &result.levels[(line * length + i % length) * run]; };
        for (int i = 0; i < length; ++i) std::copy_n(from((i + half) % length), run, to(i));
        for (int i = 0; i < std::ssize(skirt_share); ++i) {
            const unsigned share = skirt_share[i];
            std::transform(
                to(half + i), to(half + i) + run, from((2 * half + i) % sampled), to(half + i),
                [&](unsigned under, unsigned over) { return (under * (256 - share) + over * (share + 1)) >> 8U; });
        }
    }
    return result;
}

/// The image's red as heights, made into normals. It wraps at the edges.
Image normal_map(const Image& heights, float strength) {
    Image normals(heights.size, Image::Depth::kByte);
    parallel_for(heights.size.y, [&](int y) {
        const auto height = [&](int x, int row) {
            return static_cast<float>(heights.bytes[heights.offset(Int2(x, row) % heights.size)]) / 255 * strength;
        };
        for (int x = 0; x < heights.size.x; ++x) {
            const float here = height(x, y);
            const glm::vec3 normal = glm::normalize(glm::vec3(here - height(x + 1, y), height(x, y + 1) - here, 1));
            uint8_t* texel = &normals.bytes[normals.offset({x, y})];
            for (int i = 0; i < 3; ++i) texel[i] = byte_of(127.5 + 127.5 * normal[i]);
            texel[3] = 255;
        }
    });
    return normals;
}

std::vector<Image> coloured(const Block& block, const std::optional<Resource>& ramp) {
    std::array<std::array<uint8_t, 4>, 256> palette{};
    const std::optional<Gradient> gradient = ramp ? std::optional(Gradient(*ramp)) : std::nullopt;
    for (int level = 0; level < 256; ++level) {
        const Vec4 colour = gradient ? gradient->at(level / 255.0) * 255.0 + 1e-4 : Vec4(level, level, level, 255);
        for (int i = 0; i < 4; ++i) palette[level][i] = byte_of(colour[i]);
    }
    std::vector<Image> slices(block.size.z, Image(Int2(block.size), Image::Depth::kByte));
    const uint8_t* level = block.levels.data();
    for (Image& slice : slices) {
        for (size_t i = 0; i < slice.bytes.size(); i += 4) std::memcpy(&slice.bytes[i], &palette[*level++], 4);
    }
    return slices;
}

}  // namespace

std::vector<Image> noise_images(Resources& resources, const Resource& texture, std::vector<std::string>& notes) {
    const std::optional<Resource> source = resources.child(texture, "noise");
    if (!source) return {};
    if (source->type != "FastNoiseLite") texture.refuse("noise", "must be a FastNoiseLite");
    const Noise noise = read_noise(*source);
    if (!noise.equals_godots()) {
        notes.push_back(diagnostic(source->place, fmt::format("{} noise has Godot's scale and character here, but its "
                                                              "features lie in other places",
                                                              noise.warps ? "warped" : "cellular")));
    }
    const bool is_volume = texture.type == "NoiseTexture3D";
    const auto side = [&](const char* name) {
        return texture.whole(name, is_volume ? 64 : 512, 1, is_volume ? 2048 : kMaxImageSide);
    };
    const Int3 size(side("width"), side("height"), is_volume ? side("depth") : 1);
    const bool seamless = texture.flag("seamless", false);
    const auto skirt = static_cast<float>(glm::clamp(texture.number("seamless_blend_skirt", 0.1), 0.0, 1.0));
    const bool in_space = is_volume || texture.flag("in_3d_space", false);
    Int3 sampled = seamless ? size + glm::max(Int3(glm::vec3(size) * skirt), Int3(1)) : size;
    if (!in_space) sampled.z = 1;
    const double texels = 1.0 * sampled.x * sampled.y * sampled.z;
    if (texels > kMaxTexels ||
        texels * (noise.octaves.count + (noise.warps ? noise.warp_octaves.count : 0)) > kMaxSamples) {
        throw InputError(texture.place, fmt::format("this noise is too large; the limits are {} texels, and {} texels "
                                                    "times octaves",
                                                    kMaxTexels, kMaxSamples));
    }
    Block block = sample_block(noise, sampled, in_space, texture);
    for (int axis = 0; seamless && axis < (size.z > 1 ? 3 : 2); ++axis) block = tiled(block, axis, size[axis]);
    block.size.z = size.z;
    std::vector<Image> images = coloured(block, resources.child(texture, "color_ramp"));
    if (texture.flag("as_normal_map", false))
        images[0] = normal_map(images[0], static_cast<float>(texture.number("bump_strength", 8)));
    return images;
}

}  // namespace squall::godot
