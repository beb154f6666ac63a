#include <fmt/core.h>

#include <algorithm>

#include "suite/measures.h"

namespace squall {
namespace {

/// A channel's pixels in rows. A NaN must not slip through a minimum or a count, so it is an error here.
std::vector<glm::vec4> finite_pixels(const Moment& moment, const Channel& channel, Slot slot) {
    if (const std::optional<Int2> pixel = first_non_finite(channel.values)) {
        throw ShaderError({moment.shot.shaders.shader(slot)->sources.files[0].path},
                          fmt::format("a measured channel has a NaN or an infinity at ({}, {})", pixel->x, pixel->y));
    }
    std::vector<glm::vec4> pixels(channel.depths.size());
    channel.values.read({0, 0}, pixels);
    return pixels;
}

}  // namespace

std::optional<double> puddle_share(const Moment& moment) {
    constexpr int kSamplesPerNode = 4;
    constexpr double kAboveNodes = 200;
    Shot shot = moment.shot;
    shot.uniforms["squall_wet"] =
        Value::of(true);  // Dry ground is measured too, so its rain terms must be compiled in.
    const std::optional<CoverMap>& cover = moment.replay.cover();
    const Int3 centre = cover ? cover->centre : node_at(moment.replay.viewpoint().eye);
    const Viewpoint above{shot.frame.to_frame(Vec3(centre) + Vec3(-0.5, kAboveNodes, -0.5)), {0, -1, 0}, {0, 0, -1}};
    const Camera camera =
        Camera::orthographic(above, CoverMap::kSide * kSamplesPerNode, CoverMap::kSide, 2 * kAboveNodes);
    const Channel basins =
        moment.studio.renderer().draw_channel(shot, {"basin", {Slot::kGround}, camera, {Int2(0), camera.size}});
    double open = 0;
    double flooded = 0;
    for (const glm::vec4& pixel : finite_pixels(moment, basins, Slot::kGround)) {
        if (pixel.y <= 0.5F) continue;
        open += 1;
        flooded += pixel.x > 0.5F ? 1 : 0;
    }
    return open > 0 ? std::optional(flooded / open) : std::nullopt;
}

std::optional<Range<double>> albedo_scale(const Moment& moment) {
    Moment dry = moment;
    for (const char* signal : {"squall_wetness", "squall_rain"}) dry.shot.uniforms[signal] = 0.0;
    const auto albedo = [](const Moment& of) {
        return finite_pixels(of, channel_in_view(of, "albedo", {Slot::kGround, Slot::kCutout}), Slot::kGround);
    };
    const std::vector<glm::vec4> after = albedo(moment);
    const std::vector<glm::vec4> before = albedo(dry);
    std::optional<Range<double>> range;
    for (size_t i = 0; i < after.size(); ++i) {
        for (int channel = 0; channel < 3 && after[i].w != 0; ++channel) {
            // Black that stays black has no ratio, and black that gains light has a huge one.
            if (before[i][channel] == 0 && after[i][channel] == 0) continue;
            const double scale = after[i][channel] / std::max(before[i][channel], 1e-9F);
            range = range ? Range<double>{std::min(range->min, scale), std::max(range->max, scale)}
                          : Range<double>{scale, scale};
        }
    }
    return range;
}

std::optional<double> water_slope(const Moment& moment) {
    std::optional<double> steepest;
    for (const glm::vec4& normal :
         finite_pixels(moment, channel_in_view(moment, "normal", {Slot::kWater}), Slot::kWater)) {
        // The side of a waterfall is not a surface with a slope.
        if (std::abs(normal.y) > 0.05F)
            steepest = std::max<double>(steepest.value_or(0), std::hypot(normal.x, normal.z) / std::abs(normal.y));
    }
    return steepest;
}

}  // namespace squall
