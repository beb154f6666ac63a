#pragma once

#include <deque>
#include <map>

#include "weather/recognition.h"

namespace squall {

/// How hard each falling kind comes down, by WeatherKind. Mineclonia's rain and snow are 1.
using Intensities = std::array<double, kFallingKinds>;

inline constexpr Intensities kCeilings{2, 4, 2, 2};

/// Follows the weather spawners and particles that a server sends, and turns them into steady intensities.
class Precipitation {
public:
    Precipitation() { history_.resize(kEaseTicks); }

    /// A spawner that reuses a live id replaces that one.
    void add(const AddSpawner& spawner, const Recognition& recognition, double seconds);
    void add(const AddParticle& single, const Recognition& recognition, const PlayerPose& player, double seconds);
    /// It counts for two more ticks while there is no other of its kind, since a tick can fall between the packet
    /// that deletes a spawner and the one that replaces it.
    void remove(int64_t id, double seconds);
    /// Call once a tick, after that tick's events: games replace their spawner on every server step.
    void tick(double seconds);

    /// What the server asks for now, each either 0 or from 0.3 to its ceiling.
    [[nodiscard]] const Intensities& target() const { return target_; }
    /// The mean of the target over the last 2.5 s. A change is complete in that time, and bursts even out.
    [[nodiscard]] Intensities eased() const;
    /// Of what falls, or last fell, in nodes a second.
    [[nodiscard]] const Intensities& fall_speeds() const { return fall_speeds_; }

private:
    static constexpr size_t kEaseTicks = 150;

    struct Source {
        WeatherKind kind;
        double density, fall_speed, ends_seconds;
        bool deleted = false;
    };
    struct Single {
        Vec2 offset;
        double weight, fall_speed, ends_seconds;
    };
    /// Millionths, so that a running sum of them returns exactly to zero.
    using Sample = std::array<int64_t, kFallingKinds>;

    [[nodiscard]] Source singles_as_source(size_t kind) const;

    std::map<int64_t, Source> spawners_;
    std::array<std::deque<Single>, kFallingKinds> singles_;
    std::deque<Sample> history_;
    Sample sum_{};
    Intensities target_{};
    Intensities fall_speeds_{17.5, 2.5, 20, 1.5};
};

}  // namespace squall
