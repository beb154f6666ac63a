// Publishes a replay's state as the values that shaders read. docs/shaders.md lists them.
#include <algorithm>

#include "replay/replay.h"

namespace squall {
namespace {

constexpr double kOriginStep = 256;
// Offsets wrap at these, so that they stay exact as floats. A shader's patterns must repeat with them.
constexpr double kRainPeriod = 768;
constexpr double kCloudPeriod = 8192;

/// A square of the world as (corner x, corner z, side) in the frame's space, and its values with their rows in that
/// space's order.
template <typename Number>
std::pair<Vec3, TexturePtr> square_map(const FrameState& frame, const Vec2& corner, double side,
                                       const std::vector<Number>& values, int texels, double zero) {
    const Vec3 a = frame.to_frame({corner.x, 0, corner.y});
    const Vec3 b = frame.to_frame({corner.x + side, 0, corner.y + side});
    std::vector<float> rows;
    rows.reserve(values.size());
    for (int row = 0; row < texels; ++row) {
        const int from = (a.z < b.z ? row : texels - 1 - row) * texels;
        for (int x = 0; x < texels; ++x) rows.push_back(static_cast<float>(values[from + x] - zero));
    }
    return {{a.x, std::min(a.z, b.z), side}, float_texture(Int2(texels), rows)};
}

void publish_cover(const std::optional<CoverMap>& cover, FrameState& frame) {
    const CoverMap map = cover.value_or(CoverMap{{}, std::vector<double>(size_t{CoverMap::kSide} * CoverMap::kSide)});
    const auto [area, texture] =
        square_map(frame, Vec2(map.corner()) - 0.5, CoverMap::kSide, map.heights, CoverMap::kSide, frame.origin.y);
    frame.signals["squall_cover"] = texture;
    frame.signals["squall_cover_floor"] = map.floor() - frame.origin.y;
    frame.signals["squall_cover_area"] = Vec4(area, cover ? 1 : 0);
}

void publish_ripples(const Ripples& ripples, FrameState& frame) {
    const RippleField& field = ripples.field();
    const auto [area, texture] =
        field.awake() ? square_map(frame, field.corner(), RippleField::kNodes, field.heights(), RippleField::kCells, 0)
                      : std::pair(Vec3(0, 0, RippleField::kNodes), float_texture(Int2(1), {0}));
    frame.signals["squall_rippling"] = Value::of(field.awake());
    frame.signals["squall_ripple_height"] = texture;
    frame.signals["squall_ripple_area"] = Vec4(area, ripples.surface_height() - frame.origin.y);
}

}  // namespace

Vec3 FrameState::to_frame(const Vec3& world) const {
    return to_godot(world - origin);
}

Vec3 FrameState::to_world(const Vec3& in_frame) const {
    return to_godot(in_frame) + origin;
}

FrameState Replay::frame_state() const {
    const Viewpoint seen_from = viewpoint();
    const Atmosphere air = sky_.atmosphere(weather_, settings_);
    FrameState frame;
    frame.tick = tick_;
    frame.origin = glm::round(seen_from.eye / kOriginStep) * kOriginStep;
    frame.viewpoint = {frame.to_frame(seen_from.eye), to_godot(seen_from.forward), to_godot(seen_from.up)};
    frame.draws_rain = weather_.rain > 0 && !snapshot_->is_water(node_at(seen_from.eye));
    frame.player_feet = frame.to_frame(player_.feet);
    frame.player_turn_radians = radians(player_.yaw_degrees);

    // Fog also hides where the snapshot ends. By day a lamp is lost in the light, as an eye would have it.
    const Int3 size = snapshot_->grid().size;
    const double fog_end = std::min(air.visibility, std::max(0.8 * std::min(size.x, size.z), 64.0));
    const Vec3 lamp_light = Vec3(1.0, 0.62, 0.3) * glm::mix(1.0, 0.55, air.daylight);
    frame.environment = {to_godot(air.light_direction), air.light, air.fill, air.horizon, fog_end, lamp_light};

    const Vec3 cloud_offset = to_godot(frame.origin - Vec3(sky_.cloud_travel().x, 0, sky_.cloud_travel().y));
    frame.signals = {
        {"squall_origin", to_godot(frame.origin)},
        {"squall_tick", static_cast<double>(tick_)},
        {"squall_rain", weather_.rain},
        {"squall_raining", Value::of(weather_.rain > 0)},
        {"squall_rain_velocity", to_godot(weather_.rain_velocity)},
        {"squall_rain_offset", glm::mod(to_godot(weather_.rain_travel), kRainPeriod)},
        {"squall_wind", to_godot(weather_.wind)},
        {"squall_wetness", weather_.wetness},
        {"squall_wet", Value::of(weather_.wetness > 0 || weather_.rain > 0)},
        {"squall_overcast", weather_.overcast},
        {"squall_daylight", air.daylight},
        {"squall_sky_zenith", air.zenith},
        {"squall_sky_horizon", air.horizon},
        {"squall_sky_fill", air.fill},
        {"squall_lamp_light", lamp_light},
        {"squall_cloud_colour", air.cloud_colour},
        {"squall_cloud_cover", air.cloud_cover},
        {"squall_cloud_height", air.cloud_height - frame.origin.y},
        {"squall_cloud_offset", glm::mod(Vec2(cloud_offset.x, cloud_offset.z), kCloudPeriod)},
    };
    publish_cover(cover(), frame);
    publish_ripples(ripples_, frame);
    return frame;
}

}  // namespace squall
