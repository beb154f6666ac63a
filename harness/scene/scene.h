#pragma once

#include "base/file_source.h"
#include "render/camera.h"
#include "scene/checks.h"
#include "scene/reference.h"
#include "weather/weather.h"

namespace squall {

struct StageSpec;

/// How a moment is looked at. A scene has one, and each frame may change it.
struct Look {
    std::optional<Viewpoint> camera;  ///< In the scene's axes. Empty for the player's eye, or a view of a material.
    bool shows_player = false;
    Framing framing;
    Lens lens;
    DrawSettings draw;
    UniformSettings uniforms;
};

struct FrameSpec {
    std::string name;  ///< Safe as a file's name.
    double at_seconds = 0;
    Look look;
    std::string description;
    FrameChecks checks;
};

/// What the weather may do to one type of node.
struct NodeWeather {
    std::string node;
    Place named_at;
    bool gets_wet = true;
    bool takes_snow = true;
};

struct Scene {
    std::string path;
    std::string description;
    Reference world;                         ///< Its path is empty when there is none.
    std::shared_ptr<const StageSpec> stage;  ///< A scene that draws has this or a world.
    Item slot_tables;                        ///< Its `[slots]` and `[bind]`.
    std::optional<Reference> stream;
    WeatherSettings weather;
    std::vector<NodeWeather> materials;
    Look look;
    std::vector<FrameSpec> frames;
    SceneChecks checks;
};

/// Reads a scene and those that it extends. A shader, or one of Godot's files with a material in it, stands for the
/// scene that draws it with every default. Throws InputError.
Scene load_scene(FileSource& files, const std::string& path);

/// Reads `NAME=VALUE` from the command line, where the value is written as in a scene, or is numbers with commas
/// between, or is text without its quotes.
UniformSettings parse_uniform_setting(const std::string& text);

}  // namespace squall
