#pragma once

#include <functional>

#include "replay/frame_state.h"
#include "stream/stream.h"
#include "water/ripples.h"
#include "weather/cover_map.h"
#include "weather/sky.h"
#include "world/snapshot.h"

namespace squall {

/// The tick nearest to `seconds`.
int64_t tick_at(double seconds);

/// Whether an event of this kind can change a replay.
bool is_replayed(const Event& event);

/// Plays a stream at 60 Hz. Its state is a function of its arguments and the tick alone.
class Replay {
public:
    /// `stream` and `snapshot` must outlive the replay. With no snapshot the world is empty air. `camera` is
    /// in Luanti's axes; without one, frames are seen through the player's eyes.
    Replay(const Stream& stream, const Snapshot* snapshot, const WeatherSettings& settings,
           const std::optional<Viewpoint>& camera);

    /// Told of each spawner and single particle as it arrives.
    std::function<void(const Event&, const Recognition&)> on_recognised;

    /// Plays on to `tick`, which must not lie in the past. Past the last event, its state holds.
    void seek(int64_t tick);

    /// -1 before the first seek.
    [[nodiscard]] int64_t tick() const { return tick_; }
    [[nodiscard]] const PlayerPose& player() const { return player_; }
    /// In Luanti's axes.
    [[nodiscard]] Viewpoint viewpoint() const;
    [[nodiscard]] const Precipitation& precipitation() const { return precipitation_; }
    [[nodiscard]] const Weather& weather() const { return weather_; }
    [[nodiscard]] const std::optional<CoverMap>& cover() const { return cover_.published(); }
    [[nodiscard]] const Ripples& ripples() const { return ripples_; }
    /// Needs a snapshot.
    [[nodiscard]] FrameState frame_state() const;

private:
    void step();
    void move_player(double seconds);
    void apply(const Event& event);

    const Stream& stream_;
    const Snapshot* snapshot_;
    WeatherSettings settings_;
    std::optional<Viewpoint> camera_;
    std::vector<const Event*> poses_;
    size_t next_event_ = 0;
    size_t next_pose_ = 0;
    int64_t tick_ = -1;

    PlayerPose player_;
    Precipitation precipitation_;
    Weather weather_;
    Sky sky_;
    CoverScan cover_;
    Ripples ripples_;
};

}  // namespace squall
