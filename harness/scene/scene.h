#pragma once

#include "base/file_source.h"
#include "render/camera.h"
#include "scene/checks.h"
#include "weather/weather.h"

namespace squall {

/// A file or folder that a scene names.
struct Reference {
    std::string path;
    Place named_at;
};

struct UniformSetting {
    Value value;
    Place named_at;
};

using UniformSettings = std::map<std::string, UniformSetting>;

/// How a moment is looked at. A scene has one, and each frame may change it.
struct Look {
    std::optional<Viewpoint> camera;  ///< In Luanti's axes. Empty for the eye of the stream's player.
    bool shows_player = false;
    Framing framing;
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
    Reference world;
    std::optional<Reference> stream;
    WeatherSettings weather;
    std::vector<NodeWeather> materials;
    Look look;
    std::vector<FrameSpec> frames;
    SceneChecks checks;
};

/// Reads a scene and those that it extends. Throws InputError.
Scene load_scene(FileSource& files, const std::string& path);

/// Reads `NAME=VALUE` from the command line, where the value is written as in a scene or is numbers with commas
/// between.
UniformSettings parse_uniform_setting(const std::string& text);

}  // namespace squall
