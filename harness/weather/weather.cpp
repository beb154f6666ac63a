#include "weather/weather.h"

#include <algorithm>

#include "weather/storm_field.h"

namespace squall {
namespace {

constexpr auto kRain = static_cast<size_t>(WeatherKind::kRain);
constexpr auto kSnow = static_cast<size_t>(WeatherKind::kSnow);
constexpr auto kHail = static_cast<size_t>(WeatherKind::kHail);
constexpr auto kDust = static_cast<size_t>(WeatherKind::kDust);
constexpr double kFullWind = 7;  // Nodes a second at strength 1.
constexpr double kHailWetting = 0.6;

/// The protocol has no wind. It blows the way the clouds go, harder under a storm.
Vec3 wind_for(const Vec2& cloud_speed, double storm_cover, double factor) {
    const double drift = glm::length(cloud_speed);
    const Vec2 direction = drift > 1e-6 ? cloud_speed / drift : Vec2(0, -1);
    const double calm = std::clamp(0.2 + drift / 25, 0.25, 1.0);
    const double strength =
        storm_cover > 0 ? std::max(std::min(calm + 0.35 * storm_cover, 1.0), calm * factor) : calm * factor;
    return Vec3(direction.x, 0, direction.y) * strength * kFullWind;
}

/// A fall at `speed` that takes `wind`, but drifts at most `most_lean` nodes for each that it falls.
Vec3 leaning(double speed, const Vec3& wind, double most_lean) {
    const double lean = glm::length(wind) / speed;
    return wind * (lean > most_lean ? most_lean / lean : 1) - Vec3(0, speed, 0);
}

/// What a storm cell makes of the server's intensity. Snow comes late and hard, so most of a cell is flurries.
double cell_scale(size_t kind, double severity) {
    return kind == kSnow ? glm::mix(0.25, 2.6, std::pow(severity, 1.6)) : glm::mix(0.25, 1.35, severity);
}

}  // namespace

double Weather::splashing() const {
    return std::min(falls[kRain].intensity + kHailWetting * falls[kHail].intensity, 2.0);
}

WeatherSystem::WeatherSystem(const WeatherSettings& settings)
    : settings_(settings), presets_(settings.book, settings.preset) {
    settle();
}

void WeatherSystem::settle() {
    for (const auto& [state, rates] : settings_.book.ground) levels_[state] = {presets_.ground_target(state), true};
}

void WeatherSystem::set(const SetWeather& change) {
    if (presets_.set(change) && change.settled) settle();
}

void WeatherSystem::tick(double seconds, const Vec3& eye, const Vec2& cloud_speed) {
    precipitation_.tick(seconds);
    resolve_factors();
    presets_.tick();
    resolve_intensities(seconds, eye);
    move_air(cloud_speed);
    move_ground();
    started_ = true;
}

void WeatherSystem::resolve_factors() {
    weather_.factors = settings_.interior ? settings_.book.identities : presets_.factors();
    for (const auto& [name, value] : settings_.overrides) weather_.factors[name] = value;
}

void WeatherSystem::resolve_intensities(double seconds, const Vec3& eye) {
    const Intensities sent = settings_.interior ? Intensities{} : precipitation_.eased();
    const Intensities shares{weather_.factors.at("rain_share"), weather_.factors.at("snow_share"), 0, 0};
    if (settings_.storm || settings_.storm_off) {
        weather_.severity = settings_.storm.value_or(1);
    } else {
        field_drift_ += 0.3 * kTickSeconds * Vec2(weather_.wind.x, weather_.wind.z);
        const double here =
            storm_severity(Vec2(eye.x, eye.z) - field_drift_, seconds, glm::smoothstep(1.2, 1.8, sent[kRain]));
        weather_.severity = started_ ? approach(weather_.severity, here, 8.0 / 3) : here;  // 95% of the way in 8 s.
    }
    for (size_t kind = 0; kind < kFallingKinds; ++kind) {
        const double local = sent[kind] * (settings_.storm_off ? 1 : cell_scale(kind, weather_.severity));
        weather_.asked[kind] = std::max(sent[kind], shares[kind]);
        weather_.falls[kind].intensity = std::clamp(local, shares[kind], kCeilings[kind]);
    }
    const double heaviest = std::max({sent[kRain], sent[kSnow], sent[kHail]});
    weather_.storm_cover = std::min(heaviest / 0.3, 1.0) * glm::mix(0.45, 1.0, weather_.severity);
    weather_.whiteout = std::clamp((weather_.falls[kSnow].intensity - 1.4) / (3.2 - 1.4), 0.0, 1.0);
    weather_.dust_haze = std::sqrt(std::min(weather_.falls[kDust].intensity / 1.2, 1.0));
}

void WeatherSystem::move_air(const Vec2& cloud_speed) {
    const Vec3 gale =
        wind_for(cloud_speed, std::max(weather_.storm_cover, weather_.dust_haze), weather_.factors.at("wind"));
    const Vec3 wind = weather_.wind = started_ ? approach(weather_.wind, gale, 2) : gale;
    const Intensities& speeds = precipitation_.fall_speeds();
    weather_.falls[kRain].velocity = leaning(speeds[kRain], wind, 0.6);
    weather_.falls[kHail].velocity = leaning(speeds[kHail], wind, 0.6);
    weather_.falls[kSnow].velocity =
        leaning(speeds[kSnow], wind * glm::mix(0.4, 3.0, weather_.whiteout), glm::mix(2.0, 5.0, weather_.whiteout));
    weather_.falls[kDust].velocity = leaning(speeds[kDust], wind * 3.0, 8);
    for (Fall& fall : weather_.falls) fall.travel += fall.velocity * kTickSeconds;
}

WeatherSystem::Pull WeatherSystem::spawners_pull(const std::string& state) const {
    const Intensities& sent = precipitation_.target();
    if (state == "wetness") {
        const double share = sent[kRain] > 0 ? 1 : kHailWetting * (sent[kHail] > 0 ? 1 : 0);
        return {share * glm::mix(0.4, 1.0, weather_.severity), 30, 120};
    }
    if (state != "snow_cover") return {};
    return {sent[kSnow] > 0 ? 1.0 : 0.0, 80 / (1 + 2 * weather_.whiteout),
            weather_.falls[kRain].intensity > 0 ? 40.0 : 200.0};
}

void WeatherSystem::move_ground() {
    for (auto& [state, level] : levels_) {
        // A level moves at the rates of whichever source asks for more, or asked last when neither does.
        const Pull pull = spawners_pull(state);
        const double wanted = presets_.ground_target(state);
        if (wanted > 0 || pull.target > 0) level.follows_preset = wanted >= pull.target;
        if (level.follows_preset) {
            const GroundRates& rates = settings_.book.ground.at(state);
            level.value = std::clamp(wanted, level.value - kTickSeconds / rates.fall_seconds,
                                     level.value + kTickSeconds / rates.rise_seconds);
        } else {
            level.value =
                approach(level.value, pull.target, pull.target > level.value ? pull.rise_seconds : pull.fall_seconds);
            if (pull.target == 0 && level.value < 1e-3)
                level.value = 0;  // Dry at last, so its shading can be compiled out.
        }
        weather_.levels[state] = settings_.interior ? 0 : level.value;
    }
    for (const auto& [state, held] : settings_.levels) weather_.levels[state] = held;
}

}  // namespace squall
