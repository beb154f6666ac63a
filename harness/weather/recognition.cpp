#include "weather/recognition.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace squall {
namespace {

constexpr double kMaxBoxDistance = 20;
constexpr double kMaxParticleDistance = 40;
constexpr double kMinBoxWidth = 6;
constexpr double kHorizonSheetNodes = 40;
constexpr double kMaxBolts = 4;

/// By whole words, since "grain", "brain" and "rainbow" are not rain. The last word that speaks decides,
/// because a name starts with its mod's: "snowdrift_raindrop.png" is rain.
WeatherKind kind_by_name(const std::string& texture) {
    static const std::vector<std::pair<std::string, WeatherKind>> kStems{
        {"lightning", WeatherKind::kLightning}, {"hail", WeatherKind::kHail},     {"flake", WeatherKind::kSnow},
        {"snow", WeatherKind::kSnow},           {"blizzard", WeatherKind::kSnow}, {"rain", WeatherKind::kRain},
        {"drizzle", WeatherKind::kRain},        {"sand", WeatherKind::kDust},     {"dust", WeatherKind::kDust}};
    static const std::vector<std::string> kPrefixes{"", "light", "heavy", "acid", "weather"};
    static const std::vector<std::string> kSuffixes{"",       "s",     "y",     "drop",   "drops", "flake",
                                                    "flakes", "storm", "stone", "stones", "fall"};
    WeatherKind kind = WeatherKind::kNone;
    for (const std::string& word : split(lower_case(texture), "_-.^[](),:=#0123456789 ")) {
        for (const auto& [stem, stem_kind] : kStems) {
            const size_t at = word.find(stem);
            if (at == std::string::npos || word == "sandstone") continue;
            const bool whole = std::count(kPrefixes.begin(), kPrefixes.end(), word.substr(0, at)) > 0 &&
                               std::count(kSuffixes.begin(), kSuffixes.end(), word.substr(at + stem.size())) > 0;
            if (whole) kind = stem_kind;
        }
    }
    return kind;
}

WeatherKind kind_by_name(const Particles& particles) {
    WeatherKind kind = kind_by_name(particles.texture);
    for (size_t i = 0; kind == WeatherKind::kNone && i < particles.texpool.size(); ++i)
        kind = kind_by_name(particles.texpool[i]);
    return kind;
}

bool falls_like_rain(const AddSpawner& spawner) {
    const Particles& particles = spawner.particles;
    const Vec3 velocity = particles.vel.middle();
    return spawner.time > 0 && spawner.time <= 3 && particles.vertical && particles.collision_removal &&
           -velocity.y >= 6 && -velocity.y > 3 * std::hypot(velocity.x, velocity.z);
}

/// The speed it starts at, or for one that relies on gravity, its speed after two nodes of fall.
double fall_speed(const Particles& particles) {
    const double start = std::max(-particles.vel.middle().y, 0.0);
    const double pull = std::max(-particles.acc.middle().y, 0.0);
    return pull > start ? std::sqrt(start * start + 4 * pull) : start;
}

/// How many drops or flakes one particle stands for. Heavy weather is often sent as a few sheets, each a picture of
/// many.
double drops_in(WeatherKind kind, const Particles& particles) {
    constexpr double kLargestDrop = 8;
    const bool pictured = kind == WeatherKind::kRain || kind == WeatherKind::kSnow;
    return pictured ? std::pow(std::max(particles.size.middle() / kLargestDrop, 1.0), 0.7) : 1;
}

Recognition refused(std::string why) {
    return {WeatherKind::kNone, std::move(why)};
}

/// The tests that spawners and single particles share. `offset` is from the player's feet. Empty when all pass.
std::string placement_problem(WeatherKind kind, const Particles& particles, const Vec3& offset, double reach) {
    if (particles.size.middle() / 10 >= kHorizonSheetNodes) return "its particles are sheets on the horizon, not drops";
    if (const double distance = std::hypot(offset.x, offset.z); distance > reach) {
        return fmt::format("it is fixed in the world, {:.0f} nodes from the player", distance);
    }
    // Dust blows along the ground, and so may snow. All else comes from above.
    const Vec3 velocity = particles.vel.middle();
    const bool blown =
        kind == WeatherKind::kDust || (kind == WeatherKind::kSnow && std::hypot(velocity.x, velocity.z) > 2);
    if (offset.y < (blown ? -0.5 : PlayerPose{}.eye().y)) return "it does not start above the player";
    if (offset.y > 100) return "it starts too far above the player";
    if (kind == WeatherKind::kDust && particles.size.middle() < 1)
        return "its particles are fine motes, not blown dust";
    return "";
}

}  // namespace

const char* name_of(WeatherKind kind) {
    constexpr std::array kNames{"rain", "snow", "hail", "dust", "lightning", "none"};
    return kNames[static_cast<size_t>(kind)];
}

const std::string& main_texture(const Particles& particles) {
    return particles.texture.empty() && !particles.texpool.empty() ? particles.texpool.front() : particles.texture;
}

Recognition recognise(const AddSpawner& spawner, const PlayerPose& player) {
    const Particles& particles = spawner.particles;
    const WeatherKind named = kind_by_name(particles);
    if (spawner.amount == 0) return refused("it spawns nothing");
    if (named == WeatherKind::kLightning) {
        if (spawner.amount > kMaxBolts || spawner.time == 0)
            return refused("its texture names lightning, but it is a stream and not a strike");
        return {named, "its texture names lightning, and it is one short burst"};
    }
    if (named == WeatherKind::kNone && !falls_like_rain(spawner))
        return refused("its texture names no weather, and it does not fall like rain");

    const WeatherKind kind = named == WeatherKind::kNone ? WeatherKind::kRain : named;
    const std::string evidence =
        named == WeatherKind::kNone ? "it falls like rain" : fmt::format("its texture names {}", name_of(kind));
    const bool attached = spawner.attached == AddSpawner::Attached::kPlayer;
    const Vec3 box = particles.pos.extent();
    std::string problem = placement_problem(
        kind, particles, particles.pos.middle() - (attached ? Vec3(0) : player.feet), kMaxBoxDistance);
    if (std::max(box.x, box.z) < (attached ? 1 : kMinBoxWidth)) problem = "its box is too small to be weather";
    if (spawner.attached == AddSpawner::Attached::kBody) problem = "it follows a body that is not the player";
    if (!problem.empty()) return refused(fmt::format("{}, but {}", evidence, problem));

    const double rate = spawner.time > 0 ? spawner.amount / spawner.time : spawner.amount;
    return {kind, fmt::format("{}, and it is {} the player", evidence, attached ? "attached to" : "centred on"),
            rate * drops_in(kind, particles) / (std::max(box.x, 1.0) * std::max(box.z, 1.0)), fall_speed(particles)};
}

Recognition recognise(const AddParticle& single, const PlayerPose& player) {
    const Particles& particle = single.particle;
    const WeatherKind kind = kind_by_name(particle);
    if (kind == WeatherKind::kNone) return {};
    if (kind == WeatherKind::kLightning) return {kind};
    if (!placement_problem(kind, particle, particle.pos.min - player.feet, kMaxParticleDistance).empty()) return {};
    return {kind, "", drops_in(kind, particle), fall_speed(particle)};
}

}  // namespace squall
