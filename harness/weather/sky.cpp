#include "weather/sky.h"

#include <algorithm>

namespace squall {
namespace {

constexpr double kEaseSeconds = 4.0 / 3;  // 95% of the way in four seconds.
constexpr double kNightRatio = 0.175;     // Luanti's light at midnight.

/// The sun rises in the east (+x) at 0.25. Its path leans south so that noon still casts shadows.
Vec3 sun_direction(double time_of_day) {
    const double angle = (time_of_day - 0.25) * 2 * kPi;
    const double lean = radians(32);
    return {std::cos(angle), std::sin(angle) * std::cos(lean), -std::sin(angle) * std::sin(lean)};
}

double daylight_at(double time_of_day) {
    return glm::smoothstep(-0.22, 0.16, sun_direction(time_of_day).y);
}

/// `colour` moved toward a cool grey of its own brightness.
Vec3 greyed(const Vec3& colour, double share) {
    return glm::mix(colour, Vec3(0.9, 1.0, 1.16) * luminance(colour), share);
}

/// Driven snow or dust closes the fog in to `visibility`, and lays its own colour, lit by the sky, over everything.
void hide_sky(Atmosphere& air, double share, const Vec3& albedo, double visibility) {
    const double light = luminance(air.fill) + 0.3 * luminance(air.light);
    air.horizon = glm::mix(air.horizon, albedo * light, std::min(1.3 * share, 1.0));
    air.fill = glm::mix(air.fill, albedo / luminance(albedo) * light, 0.6 * share);
    air.visibility = std::min(air.visibility, 1 / glm::mix(1 / air.visibility, 1 / visibility, share));
    air.haze = std::max(air.haze, share);
}

}  // namespace

void Sky::tick(bool held) {
    const auto ease = [&](auto& value, const auto& target) {
        if (!held) value = started_ ? approach(value, target, kEaseSeconds) : target;
    };
    for (const auto dome : {&SetSky::day, &SetSky::dawn, &SetSky::night}) {
        ease((sky_.*dome).sky, (sky_target_.*dome).sky);
        ease((sky_.*dome).horizon, (sky_target_.*dome).horizon);
    }
    ease(clouds_.density, sky_target_.clouds ? clouds_target_.density : 0.0);
    ease(clouds_.colour, clouds_target_.colour);
    ease(clouds_.height, clouds_target_.height);
    const double usual_ratio = glm::mix(kNightRatio, 1.0, daylight_at(time_.value));
    ease(ratio_scale_, ratio_.value.value_or(usual_ratio) / usual_ratio);
    if (started_) time_.value = glm::fract(time_.value + time_.speed * kTickSeconds / 86400);
    cloud_travel_ += cloud_speed() * kTickSeconds;
    started_ = true;
}

Atmosphere Sky::atmosphere(const Weather& weather, const WeatherSettings& settings) const {
    const double time_of_day = settings.time_of_day.value_or(time_.value);
    const Vec3 sun = sun_direction(time_of_day);
    const Factors& factors = weather.factors;
    const double rain = weather.of(WeatherKind::kRain).intensity;
    Atmosphere air;
    const double overcast = air.overcast = std::max(weather.storm_cover, factors.at("overcast_share"));
    air.daylight = daylight_at(time_of_day);
    const double twilight = 1 - glm::smoothstep(0.05, 0.4, std::abs(sun.y));
    // An eye adapts, so a server's dimming counts for less than it says. A pinned hour is not the server's.
    const double dimming = settings.time_of_day ? 1 : std::pow(ratio_scale_, 0.3);

    // Games give night colours at full brightness, or as black. Both become a sky that can just be seen.
    const auto colour_of = [&](Vec3 SetSky::Dome::*part, const Vec3& starlight, double deck_brightness) {
        const Vec3 day = glm::mix(srgb_to_linear(sky_.day.*part), srgb_to_linear(sky_.dawn.*part), twilight);
        const Vec3 night = greyed(srgb_to_linear(sky_.night.*part), 0.5) * 0.025 + starlight;
        const Vec3 deck = greyed(day, 0.88) * (deck_brightness / std::max(luminance(day), 0.05));
        return glm::mix(greyed(night, 0.5 * overcast), glm::mix(day, deck, overcast), air.daylight * air.daylight);
    };
    const double gloom = 1 / (1 + 0.3 * std::max(rain - 1, 0.0));
    air.zenith = colour_of(&SetSky::Dome::sky, {0.004, 0.007, 0.016}, 0.22 * gloom) * glm::mix(0.8, 1.0, overcast);
    air.horizon = colour_of(&SetSky::Dome::horizon, {0.010, 0.015, 0.028}, 0.34 * gloom);
    air.horizon =
        glm::mix(air.horizon, Vec3(0.95, 0.55, 0.3) * air.daylight, 0.55 * twilight * air.daylight * (1 - overcast));

    const bool sun_is_up = sun.y >= 0;
    air.light_direction = sun_is_up ? sun : -sun;
    const Vec3 colour =
        sun_is_up ? glm::mix(Vec3(1.0, 0.94, 0.82), Vec3(1.0, 0.56, 0.26), twilight) * 0.95 : Vec3(0.045, 0.06, 0.1);
    air.light = colour * dimming * glm::smoothstep(0.02, 0.14, air.light_direction.y) *
                (1 - glm::smoothstep(0.25, 0.85, weather.storm_cover));
    air.light = greyed(air.light, 0.6 * overcast) * factors.at("sun") * (1 - 0.75 * weather.dust_haze);
    const Vec3 day_fill = glm::mix(Vec3(0.32, 0.39, 0.52), Vec3(0.56, 0.62, 0.72) * gloom, overcast);
    air.fill = glm::mix(Vec3(0.028, 0.04, 0.075), day_fill, air.daylight * air.daylight) * dimming * factors.at("fill");

    const Vec3 lit_cloud = srgb_to_linear(clouds_.colour) * (air.fill * 0.9 + air.light * 0.55);
    air.cloud_colour = glm::mix(lit_cloud, air.horizon * 1.1, overcast);
    air.cloud_cover = glm::mix(clouds_.density, 1.0, overcast);
    air.cloud_height = clouds_.height;
    // A storm and a preset do not add up: the thicker fog stands.
    const double storm_fog = weather.storm_cover * (0.8 + 0.6 * rain) + std::min(factors.at("fog"), 1.0);
    air.visibility = 240 / std::max(storm_fog, factors.at("fog"));
    hide_sky(air, weather.whiteout, Vec3(0.86, 0.9, 0.96), 50);
    hide_sky(air, weather.dust_haze, Vec3(1.25, 0.86, 0.48), 70);
    return air;
}

}  // namespace squall
