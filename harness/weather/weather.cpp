#include "weather/weather.h"

#include <algorithm>

namespace squall {
namespace {

constexpr double kSoakSeconds = 30;
constexpr double kDrySeconds = 120;
constexpr double kFullWind = 7;  // Nodes a second at strength 1.
constexpr double kMaxLean = 0.6;

/// The protocol has no wind. It blows the way the clouds go, harder under a storm.
Vec3 wind_for(const Vec2& cloud_speed, double overcast) {
    const double drift = glm::length(cloud_speed);
    const Vec2 direction = drift > 1e-6 ? cloud_speed / drift : Vec2(0, -1);
    const double strength = std::clamp(0.2 + drift / 25 + 0.35 * overcast, 0.25, 1.0);
    return Vec3(direction.x, 0, direction.y) * strength * kFullWind;
}

}  // namespace

void advance(Weather& weather, const Precipitation& precipitation, const Vec2& cloud_speed,
             const WeatherSettings& settings) {
    const Intensities eased = precipitation.eased();
    const double severity = settings.storm.value_or(1);
    const double rain = eased[static_cast<size_t>(WeatherKind::kRain)];
    weather.rain = std::min(rain * (settings.storm ? glm::mix(0.25, 1.35, severity) : 1), 2.0);
    weather.overcast = std::min(rain / 0.3, 1.0) * glm::mix(0.45, 1.0, severity);

    const bool first_tick = weather.wind == Vec3(0);
    weather.wind =
        first_tick ? wind_for(cloud_speed, 0) : approach(weather.wind, wind_for(cloud_speed, weather.overcast), 2);
    const double fall = precipitation.rain_speed();
    const double lean = glm::length(weather.wind) / fall;
    weather.rain_velocity = weather.wind * (lean > kMaxLean ? kMaxLean / lean : 1) - Vec3(0, fall, 0);
    weather.rain_travel += weather.rain_velocity * kTickSeconds;

    const bool raining = precipitation.target()[static_cast<size_t>(WeatherKind::kRain)] > 0;
    const double soaked = raining ? glm::mix(0.4, 1.0, severity) : 0;
    weather.wetness = settings.wetness.value_or(
        approach(weather.wetness, soaked, soaked > weather.wetness ? kSoakSeconds : kDrySeconds));
}

}  // namespace squall
