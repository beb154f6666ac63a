// Publishes a replay's state as the values that shaders read. docs/shaders.md lists them.
#include <algorithm>

#include "base/hash.h"
#include "replay/replay.h"
#include "replay/square_map.h"
#include "replay/water_signals.h"

namespace squall {
namespace {

constexpr double kOriginStep = 256;
// Offsets wrap at these, so that they stay exact as floats. A shader's patterns must repeat with them.
constexpr double kFallPeriod = 768;
constexpr double kCloudPeriod = 8192;

void publish_cover(const std::optional<CoverMap>& cover, FrameState& frame) {
    const CoverMap map = cover.value_or(CoverMap{{}, std::vector<double>(size_t{CoverMap::kSide} * CoverMap::kSide)});
    const auto [area, texture] =
        square_map(frame, Vec2(map.corner()) - 0.5, CoverMap::kSide, map.heights, CoverMap::kSide, frame.origin.y);
    frame.signals["squall_cover"] = texture;
    frame.signals["squall_cover_floor"] = map.floor() - frame.origin.y;
    frame.signals["squall_cover_area"] = Vec4(area, cover ? 1 : 0);
}

void publish_weather(const Weather& weather, const DrawSettings& draw, FrameState& frame) {
    Values& signals = frame.signals;
    for (size_t kind = 0; kind < kFallingKinds; ++kind) {
        const Fall& fall = weather.falls[kind];
        const std::string name = std::string("squall_") + name_of(static_cast<WeatherKind>(kind));
        signals[name] = fall.intensity;
        signals[name + "_velocity"] = to_godot(fall.velocity);
        signals[name + "_offset"] = glm::mod(to_godot(fall.travel), kFallPeriod);
        frame.draws_fall[kind] = fall.intensity > 0 && draw.shader_weather && !frame.under_water;
    }
    for (const auto& [name, value] : weather.factors) signals["squall_factor_" + name] = value;
    for (const auto& [name, value] : weather.levels) signals["squall_" + name] = value;
    const double splashes = draw.shader_weather ? weather.splashing() : 0;
    signals["squall_splashes"] = splashes;
    signals["squall_splashing"] = Value::of(splashes > 0);
    signals["squall_wet"] = Value::of(draw.wet_surfaces && (weather.wetness() > 0 || splashes > 0));
    signals["squall_snowy"] = Value::of(weather.snow_cover() > 0);
    signals["squall_precipitation_share"] = draw.precipitation_share;
    signals["squall_whiteout"] = weather.whiteout;
    signals["squall_wind"] = to_godot(weather.wind);
}

void publish_air(const Atmosphere& air, const Factors& factors, const Int3& world_size, FrameState& frame) {
    // Fog also hides where the snapshot ends. By day a lamp is lost in the light, as an eye would have it.
    const double fog_end = std::min(air.visibility, std::max(0.8 * std::min(world_size.x, world_size.z), 64.0));
    const Vec3 lamp_light = Vec3(1.0, 0.62, 0.3) * glm::mix(1.0, glm::mix(0.3, 0.55, air.overcast), air.daylight);
    // By day only a lamp's spread light shows, which spares the renderer its real lights.
    const Vec3 lamp_beam = lamp_light * (1 - glm::smoothstep(0.8, 1.0, air.daylight));
    const double warmth = 0.3 * factors.at("temperature_offset");
    const Grade grade{Vec3(1 + warmth, 1, 1 - warmth) * factors.at("exposure"), 1 + factors.at("saturation_offset")};
    frame.environment = {
        to_godot(air.light_direction), air.light, air.fill, air.horizon, fog_end, air.haze, lamp_beam, grade};
    frame.signals.insert({{"squall_sun_direction", frame.environment.light_direction},
                          {"squall_sun_light", air.light},
                          {"squall_overcast", air.overcast},
                          {"squall_haze", air.haze},
                          {"squall_daylight", air.daylight},
                          {"squall_sky_zenith", air.zenith},
                          {"squall_sky_horizon", air.horizon},
                          {"squall_sky_fill", air.fill},
                          {"squall_lamp_light", lamp_light},
                          {"squall_cloud_colour", air.cloud_colour},
                          {"squall_cloud_cover", air.cloud_cover},
                          {"squall_cloud_height", air.cloud_height - frame.origin.y}});
}

/// A flash whitens the sky and the fog here. Materials add its light themselves, where the sky reaches them.
Atmosphere flashed(Atmosphere air, double flash) {
    const Vec3 white = Vec3(0.7, 0.76, 1.0) * flash * glm::mix(0.22, 0.5, air.daylight);
    air.zenith += white * 0.6;
    air.horizon += white * 0.6;
    air.cloud_colour += white * 1.2;
    return air;
}

void publish_lightning(const Lightning& lightning, double seconds, const DrawSettings& draw, FrameState& frame) {
    constexpr double kLightAboveFoot = 4;
    Vec4 brightest(0);
    for (const Strike& strike : draw.shader_weather ? lightning.strikes() : std::vector<Strike>()) {
        const Int3 key = node_at(strike.foot);
        FrameState::Bolt& bolt = frame.bolts.emplace_back(FrameState::Bolt{
            strike, strike.brightness(seconds), std::floor(keyed_random(0, key.x, key.y, key.z) * 65536)});
        bolt.strike.foot = frame.to_frame(strike.foot);
        if (bolt.brightness > brightest.w)
            brightest = {bolt.strike.foot + Vec3(0, kLightAboveFoot, 0), bolt.brightness};
    }
    frame.signals["squall_flash"] = lightning.flash();
    frame.signals["squall_flashing"] = Value::of(lightning.flash() > 0);
    frame.signals["squall_strike"] = brightest;
}

}  // namespace

Vec3 FrameState::to_frame(const Vec3& world) const {
    return to_godot(world - origin);
}

Vec3 FrameState::to_world(const Vec3& in_frame) const {
    return to_godot(in_frame) + origin;
}

FrameState Replay::frame_state(const DrawSettings& draw) const {
    const Viewpoint seen_from = viewpoint();
    FrameState frame;
    frame.tick = tick_;
    const bool has_world = snapshot_ != nullptr;
    if (has_world) frame.origin = glm::round(seen_from.eye / kOriginStep) * kOriginStep;
    frame.viewpoint = {frame.to_frame(seen_from.eye), to_godot(seen_from.forward), to_godot(seen_from.up)};
    frame.player_feet = frame.to_frame(player().feet);
    frame.player_turn_radians = radians(player().yaw_degrees);
    for (Sprite sprite : particles_.sprites(seconds())) {
        sprite.position = frame.to_frame(sprite.position);
        if (sprite.kind == WeatherKind::kNone || !(draw.shader_weather || settings_.interior))
            frame.sprites.push_back(sprite);
    }

    const Vec3 cloud_offset = to_godot(frame.origin - Vec3(sky_.cloud_travel().x, 0, sky_.cloud_travel().y));
    frame.signals = {{"squall_origin", to_godot(frame.origin)},
                     {"squall_tick", static_cast<double>(tick_)},
                     {"squall_cloud_offset", glm::mod(Vec2(cloud_offset.x, cloud_offset.z), kCloudPeriod)}};
    const Lightning& lightning = settings_.interior ? Lightning() : lightning_;
    frame.solid_ice = draw.solid_ice;
    place_eye(snapshot_, frame);
    publish_weather(weather(), draw, frame);
    publish_air(flashed(atmosphere(), lightning.flash()), weather().factors,
                has_world ? snapshot_->grid().size : Int3(0), frame);
    publish_lightning(lightning, seconds(), draw, frame);
    publish_cover(cover(), frame);
    publish_water(water_, seconds(), has_world, frame);
    return frame;
}

}  // namespace squall
