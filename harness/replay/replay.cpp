#include "replay/replay.h"

#include <cassert>

namespace squall {
namespace {

constexpr double kDampEnoughToScan = 0.01;

}  // namespace

int64_t tick_at(double seconds) {
    return std::llround(seconds * kTicksPerSecond);
}

bool is_replayed(const Event& event) {
    return std::visit(
        []<typename What>(const What& /*what*/) {
            return !(std::is_same_v<What, MoveBody> || std::is_same_v<What, RemoveBody> ||
                     std::is_same_v<What, SetNode> || std::is_same_v<What, Punch> || std::is_same_v<What, Impact> ||
                     std::is_same_v<What, SetWeather>);
        },
        event.what);
}

Replay::Replay(const Stream& stream, const Snapshot* snapshot, const WeatherSettings& settings,
               const std::optional<Viewpoint>& camera)
    : stream_(stream),
      snapshot_(snapshot),
      settings_(settings),
      camera_(camera),
      cover_([snapshot](const Int3& node) { return snapshot->shelter_height(node); }),
      ripples_([snapshot](const Int3& node) { return snapshot->is_open_water(node); }) {
    for (const Event& event : stream.events) {
        if (std::holds_alternative<PlayerPose>(event.what)) poses_.push_back(&event);
    }
    if (camera) player_.feet = camera->eye - player_.eye();
}

void Replay::seek(int64_t tick) {
    assert(tick >= tick_);
    while (tick_ < tick) step();
}

Viewpoint Replay::viewpoint() const {
    if (camera_) return *camera_;
    return {player_.eye(), player_.look(), PlayerPose{{}, player_.yaw_degrees, player_.pitch_degrees - 90}.look()};
}

void Replay::step() {
    const double seconds = static_cast<double>(++tick_) / kTicksPerSecond;
    move_player(seconds);
    for (; next_event_ < stream_.events.size() && stream_.events[next_event_].t <= seconds; ++next_event_) {
        apply(stream_.events[next_event_]);
    }
    precipitation_.tick(seconds);
    sky_.tick();
    advance(weather_, precipitation_, sky_.cloud_speed(), settings_);
    if (snapshot_ == nullptr) return;
    cover_.tick(camera_ ? camera_->eye : player_.eye(),
                precipitation_.eased() != Intensities{} || weather_.wetness > kDampEnoughToScan);
    ripples_.tick(player_.feet);
}

void Replay::move_player(double seconds) {
    if (poses_.empty()) return;
    while (next_pose_ < poses_.size() && poses_[next_pose_]->t <= seconds) ++next_pose_;
    const Event& last = *poses_[next_pose_ > 0 ? next_pose_ - 1 : 0];
    player_ = std::get<PlayerPose>(last.what);
    if (next_pose_ == 0 || next_pose_ == poses_.size()) return;
    const auto& next = std::get<PlayerPose>(poses_[next_pose_]->what);
    const double along = (seconds - last.t) / (poses_[next_pose_]->t - last.t);
    player_.feet += (next.feet - player_.feet) * along;
    player_.yaw_degrees += std::remainder(next.yaw_degrees - player_.yaw_degrees, 360) * along;
    player_.pitch_degrees += (next.pitch_degrees - player_.pitch_degrees) * along;
}

void Replay::apply(const Event& event) {
    std::visit(
        [&](const auto& what) {
            using What = std::decay_t<decltype(what)>;
            if constexpr (std::is_same_v<What, AddSpawner> || std::is_same_v<What, AddParticle>) {
                const Recognition recognition = recognise(what, player_);
                precipitation_.add(what, recognition, player_, event.t);
                if (on_recognised) on_recognised(event, recognition);
            } else if constexpr (std::is_same_v<What, DeleteSpawner>) {
                precipitation_.remove(what.id, event.t);
            } else if constexpr (requires { sky_.set(what); }) {
                sky_.set(what);
            }
        },
        event.what);
}

}  // namespace squall
