#pragma once

#include <functional>

#include "replay/frame_state.h"
#include "stream/stream.h"
#include "water/water.h"
#include "weather/cover_map.h"
#include "weather/sky.h"
#include "world/snapshot.h"

namespace squall {

/// The tick nearest to `seconds`.
int64_t tick_at(double seconds);

/// Plays a stream at 60 Hz. Its state is a function of its arguments and the tick alone.
class Replay {
public:
    /// `stream` and `snapshot` must outlive the replay. With no snapshot the world is empty air. `camera` is
    /// in Luanti's axes; without one, frames are seen through the player's eyes.
    Replay(const Stream& stream, const Snapshot* snapshot, WeatherSettings settings,
           const std::optional<Viewpoint>& camera);
    Replay(const Replay&) = delete;
    Replay& operator=(const Replay&) = delete;
    ~Replay() = default;

    /// Told of each spawner and single particle as it arrives, and of each strike.
    std::function<void(const Event&, const Recognition&)> on_recognised;
    std::function<void(const Strike&)> on_strike;

    /// Plays on to `tick`, which must not lie in the past. Past the last event, its state holds.
    void seek(int64_t tick);

    /// -1 before the first seek.
    [[nodiscard]] int64_t tick() const { return tick_; }
    [[nodiscard]] double seconds() const { return static_cast<double>(tick_) / kTicksPerSecond; }
    [[nodiscard]] const PlayerPose& player() const { return anchors_.player; }
    /// In Luanti's axes.
    [[nodiscard]] Viewpoint viewpoint() const;
    [[nodiscard]] const Weather& weather() const { return weather_.weather(); }
    [[nodiscard]] const Lightning& lightning() const { return lightning_; }
    [[nodiscard]] Atmosphere atmosphere() const { return sky_.atmosphere(weather(), settings_); }
    [[nodiscard]] const std::optional<CoverMap>& cover() const { return cover_.published(); }
    [[nodiscard]] const WaterSystem& water() const { return water_; }
    [[nodiscard]] const Ripples& ripples() const { return water_.ripples(); }
    /// The snapshot as `set_node` events have left it, and how many of them have changed it. It needs a snapshot.
    [[nodiscard]] const Snapshot& snapshot() const { return *snapshot_; }
    [[nodiscard]] size_t edit_count() const { return edit_count_; }
    /// With no snapshot the origin is 0, and impacts are taken to be in Godot's axes already.
    [[nodiscard]] FrameState frame_state(const DrawSettings& draw = {}) const;

private:
    void step(double horizon_seconds);
    void move_player();
    void move_bodies();
    [[nodiscard]] bool needs_cover() const;

    void apply(const Event& event, const AddSpawner& spawner);
    void apply(const Event& event, const AddParticle& single);
    void apply(const Event& event, const DeleteSpawner& deleted);
    void apply(const Event& event, const SetSky& sky);
    void apply(const Event& event, const SetNode& change);
    void apply(const Event& event, const MoveBody& body);
    template <typename What>
    void apply(const Event& event, const What& what);
    void note(const Event& event, const Recognition& recognition, const Particles& particles, const Vec3& anchor);

    const Stream& stream_;
    const Snapshot* snapshot_;
    std::optional<Snapshot> edited_;  ///< A copy, made at the first change.
    size_t edit_count_ = 0;
    WeatherSettings settings_;
    std::optional<Viewpoint> camera_;
    std::vector<const Event*> poses_;
    std::map<const Event*, const Event*> next_moves_;                  ///< From each `body` event to that body's next.
    std::map<int64_t, std::pair<const Event*, const Event*>> moving_;  ///< The events that each body is between.
    size_t next_event_ = 0;
    size_t next_pose_ = 0;
    int64_t tick_ = -1;

    ParticleSystem::Anchors anchors_;
    WeatherSystem weather_;
    Lightning lightning_;
    ParticleSystem particles_;
    Sky sky_;
    CoverScan cover_;
    WaterSystem water_;
};

}  // namespace squall
