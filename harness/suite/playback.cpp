#include "suite/playback.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace squall {
namespace {

void check_preset(const Event& event, const PresetBook& book, const std::string& path) {
    const auto* change = std::get_if<SetWeather>(&event.what);
    if (change == nullptr || book.presets.contains(change->preset)) return;
    std::vector<std::string> names;
    for (const auto& preset : book.presets) names.push_back(preset.first);
    throw InputError({path, event.line},
                     fmt::format("the scene has no preset \"{}\"; {}", change->preset, suggest(change->preset, names)));
}

/// Nodes that share a tile share its opt-outs.
TexturePtr tile_weather(const World& world, const std::vector<NodeWeather>& materials) {
    const int layers = world.tiles.albedo->layers;
    std::vector<uint8_t> texels(static_cast<size_t>(layers) * 4, 255);
    std::vector<std::string> names;
    for (const NodeDefinition& node : world.snapshot.definitions()) names.push_back(node.name);
    for (const NodeWeather& material : materials) {
        const auto found = std::find(names.begin(), names.end(), material.node);
        if (found == names.end())
            throw InputError(material.named_at, fmt::format("the world has no node \"{}\"; {}", material.node,
                                                            suggest(material.node, names)));
        for (const TileSet::Layer& layer : world.tiles.layers[found - names.begin()]) {
            if (!material.gets_wet) texels[static_cast<size_t>(layer.index) * 4] = 0;
            if (!material.takes_snow) texels[static_cast<size_t>(layer.index) * 4 + 1] = 0;
        }
    }
    return std::make_shared<const Texture>(Texture{.size = {layers, 1}, .levels = {texels}});
}

}  // namespace

Playback::Playback(Studio& studio, FileSource& files, Scene scene, const std::string& project_root)
    : studio_(studio),
      scene_(std::move(scene)),
      shaders_(files, project_root),
      sprites_(files, textures_folder(scene_.world.path)) {
    if (scene_.stream)
        stream_ = parse_stream(files.read(scene_.stream->path, scene_.stream->named_at), scene_.stream->path);
    world_ = studio.world(files, scene_.world.path, scene_.world.named_at);
    tile_weather_ = tile_weather(*world_, scene_.materials);
    for (const Event& event : stream_.events) {
        check_preset(event, scene_.weather.book, scene_.stream->path);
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
        replay_.emplace(stream_, &world_->snapshot, scene_.weather, camera_);
    }
    replay_->seek(tick);
    FrameState frame = replay_->frame_state(look.draw);
    frame.draws_player = look.shows_player && look.camera && has_player;
    return {
        *replay_,
        {world_, shaders_, sprites_, tile_weather_, std::move(frame), look.framing, checked_uniforms(look.uniforms)},
        studio_};
}

std::vector<std::string> Playback::notes() const {
    std::vector<std::string> notes = approximations(*world_);
    if (!undrawn_.empty())
        notes.push_back("did not draw the stream's " + join({undrawn_.begin(), undrawn_.end()}, ", "));
    return notes;
}

}  // namespace squall
