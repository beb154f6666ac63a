#include "suite/playback.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace squall {
namespace {

template <typename Named>
void require_name(const std::string& name, const std::map<std::string, Named>& known, const char* problem,
                  const Place& place) {
    if (known.contains(name)) return;
    throw InputError(place, fmt::format("{} \"{}\"; {}", problem, name, suggest(name, names_in(known))));
}

/// Nodes that share a tile share its opt-outs.
TexturePtr tile_weather(const World& world, const std::vector<NodeWeather>& materials) {
    const int layers = world.tiles.albedo->layers;
    std::vector<uint8_t> texels(static_cast<size_t>(layers) * 4, 255);
    for (const NodeWeather& material : materials) {
        for (size_t node = 0; node < world.tiles.layers.size(); ++node) {
            if (world.snapshot.definitions()[node].name != material.node) continue;
            for (const TileSet::Layer& layer : world.tiles.layers[node]) {
                if (!material.gets_wet) texels[static_cast<size_t>(layer.index) * 4] = 0;
                if (!material.takes_snow) texels[static_cast<size_t>(layer.index) * 4 + 1] = 0;
            }
        }
    }
    return std::make_shared<const Texture>(Texture{.size = {layers, 1}, .levels = {texels}});
}

}  // namespace

Playback::Playback(Studio& studio, FileSource& files, Scene scene, const std::string& project_root)
    : studio_(studio),
      files_(files),
      scene_(std::move(scene)),
      shaders_(files, project_root),
      sprites_(files, textures_folder(scene_.world.path)) {
    if (scene_.stream)
        stream_ = parse_stream(files.read(scene_.stream->path, scene_.stream->named_at), scene_.stream->path);
    world_ = studio.world(files, scene_.world.path, scene_.world.named_at);
    const auto& nodes = world_->snapshot.known_nodes();
    for (const NodeWeather& material : scene_.materials)
        require_name(material.node, nodes, "the world has no node", material.named_at);
    for (const Event& event : stream_.events) {
        if (const auto* change = std::get_if<SetWeather>(&event.what)) {
            require_name(change->preset, scene_.weather.book.presets, "the scene has no preset",
                         {scene_.stream->path, event.line});
        } else if (const auto* placed = std::get_if<SetNode>(&event.what);
                   placed != nullptr && world_->snapshot.grid().holds(placed->pos - world_->snapshot.origin())) {
            require_name(placed->name, nodes, "the world has no node", {scene_.stream->path, event.line});
        }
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

const std::shared_ptr<const World>& Playback::current_world() {
    if (replay_->edit_count() == 0) return world_;
    if (replay_->edit_count() != edits_meshed_) {
        edited_world_ = std::make_shared<const World>(build_world(replay_->snapshot(), files_, scene_.world.path));
        edits_meshed_ = replay_->edit_count();
    }
    return edited_world_;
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
        replay_.emplace(stream_, &world_->snapshot, scene_.weather, camera_);
    }
    replay_->seek(tick);
    const std::shared_ptr<const World>& world = current_world();
    FrameState frame = replay_->frame_state(look.draw);
    frame.draws_player = look.shows_player && look.camera && has_player;
    return {*replay_,
            {world, shaders_, sprites_, tile_weather(*world, scene_.materials), std::move(frame), look.framing,
             checked_uniforms(look.uniforms)},
            studio_};
}

std::vector<std::string> Playback::notes() const {
    std::vector<std::string> notes = approximations(*world_);
    if (!undrawn_.empty())
        notes.push_back("did not draw the stream's " + join({undrawn_.begin(), undrawn_.end()}, ", "));
    return notes;
}

}  // namespace squall
