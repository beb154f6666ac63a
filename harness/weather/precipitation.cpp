#include "weather/precipitation.h"

#include <algorithm>
#include <limits>

namespace squall {
namespace {

// The density that is intensity 1. Rain and snow are Mineclonia's: 500 a second over 30 by 30 nodes, and
// 100 over 50 by 50. Hail and dust put Regional Weather's at 0.6 and 1.6.
constexpr Intensities kUnitDensity{500.0 / 900, 100.0 / 2500, 0.33, 1.35};
constexpr double kLightest = 0.3;
// Mods slow their big sprites down. Outside these speeds a kind no longer reads as itself.
constexpr Intensities kSlowest{8, 1, 12, 1.5};
constexpr Intensities kFastest{30, 6, 30, 3};
// Single particles are often sent only into a small patch where the player looks, to stand for a whole sky.
constexpr double kSmallestPatch = 16 * 16;
constexpr double kSampleScale = 1e6;
constexpr double kSingleWindowSeconds = 1;
constexpr size_t kFewestSingles = 4;  // Fewer in a second are a drip or a puff, not weather.

double intensity_of(size_t kind, double density) {
    if (density == 0) return 0;
    const double ratio = density / kUnitDensity[kind];
    // Mods' snow runs to 60 times Mineclonia's. A root keeps their order, where a cap would make them all alike.
    const bool rooted = kind == static_cast<size_t>(WeatherKind::kSnow) && ratio > 1;
    return std::clamp(rooted ? std::sqrt(std::sqrt(ratio)) : ratio, kLightest, kCeilings[kind]);
}

}  // namespace

void Precipitation::add(const AddSpawner& spawner, const Recognition& recognition, double seconds) {
    spawners_.erase(spawner.id);
    if (recognition.kind >= WeatherKind::kLightning) return;
    // A burst shorter than a tick is spread over one, or it could fall between two and count for nothing.
    const double lasts =
        spawner.time > 0 ? std::max(spawner.time, kTickSeconds) : std::numeric_limits<double>::infinity();
    const double density = recognition.density * (spawner.time > 0 ? spawner.time / lasts : 1);
    spawners_[spawner.id] = {recognition.kind, density, recognition.fall_speed, seconds + lasts};
}

void Precipitation::add(const AddParticle& single, const Recognition& recognition, const PlayerPose& player,
                        double seconds) {
    if (recognition.kind >= WeatherKind::kLightning) return;
    const Vec3 offset = single.particle.pos.min - player.feet;
    singles_[static_cast<size_t>(recognition.kind)].push_back(
        {{offset.x, offset.z}, recognition.density, recognition.fall_speed, seconds + kSingleWindowSeconds});
}

void Precipitation::remove(int64_t id, double seconds) {
    const auto found = spawners_.find(id);
    if (found == spawners_.end()) return;
    found->second.deleted = true;
    found->second.ends_seconds = std::min(found->second.ends_seconds, seconds + 2 * kTickSeconds);
}

Precipitation::Source Precipitation::singles_as_source(size_t kind) const {
    const std::deque<Single>& singles = singles_[kind];
    if (singles.size() < kFewestSingles) return {};
    Range<Vec2> box{singles.front().offset, singles.front().offset};
    double drops = 0;
    for (const Single& single : singles) {
        box = {glm::min(box.min, single.offset), glm::max(box.max, single.offset)};
        drops += single.weight;
    }
    const Vec2 extent = box.extent();
    if (std::min(extent.x, extent.y) < 2) return {};
    return {static_cast<WeatherKind>(kind),
            drops / kSingleWindowSeconds / std::max(extent.x * extent.y, kSmallestPatch), singles.back().fall_speed, 0};
}

void Precipitation::tick(double seconds) {
    Intensities density{};
    Intensities flow{};
    const auto count = [&](const Source& source) {
        density[static_cast<size_t>(source.kind)] += source.density;
        flow[static_cast<size_t>(source.kind)] += source.density * source.fall_speed;
    };
    std::erase_if(spawners_, [&](const auto& entry) { return entry.second.ends_seconds <= seconds; });
    for (const bool deleted : {false, true}) {
        for (const auto& [id, source] : spawners_) {
            if (source.deleted == deleted && !(deleted && density[static_cast<size_t>(source.kind)] > 0)) count(source);
        }
    }
    Sample sample{};
    for (size_t kind = 0; kind < kFallingKinds; ++kind) {
        while (!singles_[kind].empty() && singles_[kind].front().ends_seconds <= seconds) singles_[kind].pop_front();
        count(singles_as_source(kind));
        target_[kind] = intensity_of(kind, density[kind]);
        if (density[kind] > 0)
            fall_speeds_[kind] = std::clamp(flow[kind] / density[kind], kSlowest[kind], kFastest[kind]);
        sample[kind] = std::llround(target_[kind] * kSampleScale);
        sum_[kind] += sample[kind] - history_.front()[kind];
    }
    history_.pop_front();
    history_.push_back(sample);
}

Intensities Precipitation::eased() const {
    Intensities eased{};
    for (size_t kind = 0; kind < kFallingKinds; ++kind)
        eased[kind] = static_cast<double>(sum_[kind]) / kSampleScale / kEaseTicks;
    return eased;
}

}  // namespace squall
