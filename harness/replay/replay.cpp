#include "replay/replay.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace squall {

int64_t tick_at(double seconds) {
    return std::llround(seconds * kTicksPerSecond);
}

Replay::Replay(const Stream& stream, const Snapshot* snapshot, WeatherSettings settings,
               const std::optional<Viewpoint>& camera)
    : stream_(stream),
      snapshot_(snapshot),
      settings_(std::move(settings)),
      camera_(camera),
      weather_(settings_),
      cover_([this](const Int3& node) { return snapshot_->shelter_height(node); }),
      water_({[this](const Int3& node) { return snapshot_ != nullptr && snapshot_->is_open_water(node); },
              [this](const Int3& node) { return snapshot_->is_walkable(node); }}) {
    std::map<int64_t, const Event*> last_moves;
    for (const Event& event : stream.events) {
        if (std::holds_alternative<PlayerPose>(event.what)) poses_.push_back(&event);
        if (const auto* removed = std::get_if<RemoveBody>(&event.what)) last_moves.erase(removed->id);
        if (const auto* body = std::get_if<MoveBody>(&event.what)) {
            if (const Event* last = std::exchange(last_moves[body->id], &event)) next_moves_[last] = &event;
        }
    }
    if (camera) anchors_.player.feet = camera->eye - player().eye();
}

void Replay::seek(int64_t tick) {
    assert(tick >= tick_);
    while (tick_ < tick) step(static_cast<double>(tick) / kTicksPerSecond);
}

Viewpoint Replay::viewpoint() const {
    if (camera_) return *camera_;
    return {player().eye(), player().look(), PlayerPose{{}, player().yaw_degrees, player().pitch_degrees - 90}.look()};
}

void Replay::apply(const Event& event, const AddSpawner& spawner) {
    const Recognition recognition = recognise(spawner, player());
    weather_.precipitation().add(spawner, recognition, event.t);
    particles_.add(spawner, recognition.kind, player(), event.t);
    note(event, recognition, spawner.particles,
         spawner.attached == AddSpawner::Attached::kPlayer ? player().feet : Vec3(0));
}

void Replay::apply(const Event& event, const AddParticle& single) {
    const Recognition recognition = recognise(single, player());
    weather_.precipitation().add(single, recognition, player(), event.t);
    particles_.add(single, recognition.kind, event.t);
    note(event, recognition, single.particle, Vec3(0));
}

void Replay::note(const Event& event, const Recognition& recognition, const Particles& particles, const Vec3& anchor) {
    if (on_recognised) on_recognised(event, recognition);
    if (recognition.kind != WeatherKind::kLightning) return;
    lightning_.add(strike_of(particles, anchor, event.t));
    if (on_strike) on_strike(lightning_.strikes().back());
}

void Replay::apply(const Event& event, const DeleteSpawner& deleted) {
    weather_.precipitation().remove(deleted.id, event.t);
    particles_.remove(deleted.id);
}

void Replay::apply(const Event& event, const SetSky& sky) {
    sky_.set(sky);
    lightning_.set(sky, event.t);
}

void Replay::apply(const Event& /*event*/, const SetNode& change) {
    if (snapshot_ == nullptr || !snapshot_->grid().holds(change.pos - snapshot_->origin())) return;
    if (!edited_) snapshot_ = &edited_.emplace(*snapshot_);
    edited_->set_node(change.pos, change.name);
    ++edit_count_;
    water_.note_change(change.pos);
}

void Replay::apply(const Event& event, const MoveBody& body) {
    anchors_.bodies[body.id] = body.feet;
    moving_.erase(body.id);
    if (const auto next = next_moves_.find(&event); next != next_moves_.end()) moving_.emplace(body.id, *next);
}

template <typename What>
void Replay::apply([[maybe_unused]] const Event& event, const What& what) {
    if constexpr (requires { sky_.set(what); }) sky_.set(what);
    if constexpr (std::is_same_v<What, SetWeather>) weather_.set(what);
    if constexpr (std::is_same_v<What, RemoveBody>) anchors_.bodies.erase(what.id);
    if constexpr (std::is_same_v<What, Impact>) water_.impact(what.pos, event.t, what.amplitude);
    if constexpr (std::is_same_v<What, Punch>) {
        if (snapshot_ != nullptr) water_.punch(what.pos, what.dir);
    }
}

void Replay::step(double horizon_seconds) {
    ++tick_;
    move_player();
    for (; next_event_ < stream_.events.size() && stream_.events[next_event_].t <= seconds(); ++next_event_) {
        const Event& event = stream_.events[next_event_];
        std::visit([&](const auto& what) { apply(event, what); }, event.what);
    }
    move_bodies();
    const Vec3 eye = camera_ ? camera_->eye : player().eye();
    lightning_.tick(seconds(), eye);
    sky_.tick(lightning_.holds_sky());
    weather_.tick(seconds(), eye, sky_.cloud_speed());
    // With no world nothing is drawn, so no particle need be made.
    particles_.tick(seconds(), snapshot_ != nullptr ? horizon_seconds : 2 * kMaxReplaySeconds, anchors_);
    if (snapshot_ == nullptr) return;
    cover_.tick(eye, needs_cover());
    water_.tick({eye, poses_.empty() ? std::nullopt : std::optional(player().feet), anchors_.bodies}, tick_);
}

bool Replay::needs_cover() const {
    const Weather& now = weather();
    return now.asked != Intensities{} || now.wetness() > 0 || now.snow_cover() > 0 || particles_.wants_cover();
}

void Replay::move_bodies() {
    for (const auto& [id, between] : moving_) {
        const auto [last, next] = between;
        const Vec3 from = std::get<MoveBody>(last->what).feet;
        anchors_.bodies[id] =
            from + (std::get<MoveBody>(next->what).feet - from) * ((seconds() - last->t) / (next->t - last->t));
    }
}

void Replay::move_player() {
    if (poses_.empty()) return;
    while (next_pose_ < poses_.size() && poses_[next_pose_]->t <= seconds()) ++next_pose_;
    const Event& last = *poses_[next_pose_ > 0 ? next_pose_ - 1 : 0];
    PlayerPose& pose = anchors_.player = std::get<PlayerPose>(last.what);
    if (next_pose_ == 0 || next_pose_ == poses_.size()) return;
    const auto& next = std::get<PlayerPose>(poses_[next_pose_]->what);
    const double along = (seconds() - last.t) / (poses_[next_pose_]->t - last.t);
    pose.feet += (next.feet - pose.feet) * along;
    pose.yaw_degrees += std::remainder(next.yaw_degrees - pose.yaw_degrees, 360) * along;
    pose.pitch_degrees += (next.pitch_degrees - pose.pitch_degrees) * along;
}

}  // namespace squall
