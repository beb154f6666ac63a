#pragma once

#include "water/water.h"

namespace squall::test {

constexpr double kSwimmingFeet = -0.6;  // 1.1 nodes under a surface at 0.5.

inline bool open_lake(const Int3& node) {
    return node.y == 0;
}

/// Water for x from 0 to 40, with an island at x 14 and 15, on which a pond lies three nodes higher.
inline bool lake_with_island(const Int3& node) {
    const bool on_island = (node.x == 14 || node.x == 15) && std::abs(node.z) <= 1;
    return on_island ? node.x == 15 && node.y == 3 : node.y == 0 && node.x >= 0 && node.x <= 40;
}

/// A water system that a test moves bodies through.
struct Lake {
    explicit Lake(IsOpenWater is_open_water = open_lake)
        : water({std::move(is_open_water), [this](const Int3& node) { return node == block; }}) {}

    /// Plays on for a while. `move(seconds)` places the bodies before each tick, counting from now.
    template <typename Move>
    void play(double duration, Move move) {
        for (int step = 0; step <= std::lround(duration * kTicksPerSecond); ++step) {
            move(step * kTickSeconds);
            water.tick({player.value_or(eye), player, others}, ++tick);
        }
    }

    void wait(double duration) {
        play(duration, [](double /*seconds*/) {});
    }

    /// Moves the player along `path(seconds)`.
    template <typename Path>
    void swim(double duration, Path path) {
        play(duration, [&](double t) { player = path(t); });
    }

    [[nodiscard]] double seconds() const { return static_cast<double>(tick) / kTicksPerSecond; }
    [[nodiscard]] const RippleField& field() const { return water.ripples().field(); }
    [[nodiscard]] std::vector<WakePoint> points() const { return water.wakes().live(seconds()); }
    [[nodiscard]] std::vector<Droplet> droplets() const { return water.splashes().droplets(seconds()); }
    [[nodiscard]] std::vector<Crown> crowns() const { return water.splashes().crowns(seconds()); }

    Vec3 eye{0, 2, 0};  ///< Without a player.
    std::optional<Vec3> player;
    std::map<int64_t, Vec3> others;
    std::optional<Int3> block;  ///< The one solid node.
    int64_t tick = -1;
    WaterSystem water;
};

}  // namespace squall::test
