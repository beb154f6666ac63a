#include "suite/playback.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace squall {

Playback::Playback(Studio& studio, FileSource& files, Scene scene, const std::string& project_root)
    : studio_(studio), scene_(std::move(scene)), shaders_(files, project_root) {
    if (scene_.stream)
        stream_ = parse_stream(files.read(scene_.stream->path, scene_.stream->named_at), scene_.stream->path);
    world_ = studio.world(files, scene_.world.path, scene_.world.named_at);
    for (const Event& event : stream_.events) {
        if (!is_replayed(event)) undrawn_.insert(event.name() + " events");
    }
}

Values Playback::checked_uniforms(const UniformSettings& settings) {
    if (settings.empty()) return {};
    std::map<std::string, gdshader::Type> types;
    std::vector<std::string> names;
    for (size_t slot = 0; slot < kSlotNames.size(); ++slot) {
        for (const gdshader::Uniform& uniform : shaders_.shader(static_cast<Slot>(slot))->uniforms) {
            if (uniform.type.base != gdshader::Base::kSampler && types.emplace(uniform.name, uniform.type).second)
                names.push_back(uniform.name);
        }
    }
    Values values;
    for (const auto& [name, setting] : settings) {
        if (!types.contains(name))
            throw InputError(setting.named_at, fmt::format("no shader has a uniform \"{}\" that takes numbers; {}",
                                                           name, suggest(name, names)));
        const gdshader::Type& type = types[name];
        const size_t wanted = static_cast<size_t>(type.components()) * std::max(type.array, 1);
        if (setting.value.numbers.size() != wanted) {
            throw InputError(setting.named_at,
                             fmt::format("\"{}\" is a {}, which takes {}, not {}", name, type.spelling(),
                                         count_of(wanted, "number"), setting.value.numbers.size()));
        }
        values[name] = setting.value;
    }
    return values;
}

Moment Playback::at(double seconds, const Look& look) {
    const auto is_pose = [](const Event& event) { return std::holds_alternative<PlayerPose>(event.what); };
    const bool has_player = std::any_of(stream_.events.begin(), stream_.events.end(), is_pose);
    if (!look.camera && !has_player) {
        throw InputError({scene_.path},
                         "there is nowhere to look from: give the scene a [camera], or a stream with a player");
    }
    const int64_t tick = tick_at(seconds);
    if (!replay_ || replay_->tick() > tick || camera_ != look.camera) {
        camera_ = look.camera;
        replay_.emplace(stream_, &world_->snapshot, scene_.weather, camera_).on_recognised =
            [this](const Event& /*event*/, const Recognition& found) {
                if (found.kind != WeatherKind::kRain && found.kind != WeatherKind::kNone)
                    undrawn_.insert(name_of(found.kind));
            };
    }
    replay_->seek(tick);
    FrameState frame = replay_->frame_state();
    frame.draws_player = look.shows_player && look.camera && has_player;
    return {*replay_, {world_, shaders_, std::move(frame), look.framing, checked_uniforms(look.uniforms)}, studio_};
}

std::vector<std::string> Playback::notes() const {
    std::vector<std::string> notes = approximations(*world_);
    if (!undrawn_.empty())
        notes.push_back("did not draw the stream's " + join({undrawn_.begin(), undrawn_.end()}, ", "));
    return notes;
}

}  // namespace squall
