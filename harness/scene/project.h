#pragma once

#include <string>
#include <vector>

#include "base/file_source.h"
#include "scene/tolerance.h"

namespace squall {

/// Where a scene's project, goldens and failure pictures are. Paths are absolute.
struct SceneHome {
    std::string path;
    std::string name;  ///< Its path under `scenes/` with no extension, or outside that folder, its own path so.
    std::string project_root;
    std::string golden_folder;
    std::string failure_folder;
};

/// The nearest folder holding `squall.toml`, from the current one upward, or else the current one.
std::string current_project_root();

/// A scene belongs to the nearest project above it, or else to the current one.
SceneHome home_of(const std::string& scene_path);

/// The scenes that `paths` name, each once, sorted within a folder. A folder gives each `.toml` under it but
/// `squall.toml` and those whose names start with `_`. No paths means the project's `scenes/`.
/// Throws InputError for a path that is not there or that gives no scene.
std::vector<SceneHome> find_scenes(std::vector<std::string> paths);

/// Whether a folder's file of this name is a scene.
bool is_scene_name(const std::string& path);

/// `path` as it is named on any machine with the project at `root`: relative to that, or `builtin:NAME` for one of
/// squall's own shaders. A path that shares no folder with the project stays absolute.
std::string portable_path(const std::string& path, const std::string& root);
/// The reverse, for this machine.
std::string local_path(const std::string& portable, const std::string& root);

/// Whether `path` is one of squall's own shaders, and not the project's.
bool is_built_in(const std::string& path, const std::string& root);

constexpr const char* kProjectFile = "squall.toml";

/// Leave for one file to run one undefined operation.
struct Waiver {
    std::string path;  ///< Absolute.
    std::string operation;
    std::string reason;
};

/// The content of `squall.toml`.
struct ProjectSettings {
    /// How long one frame or measure may take before its scene is stopped.
    double timeout_seconds = 120;
    Tolerance tolerance;
    /// `approve` draws only on a device with one of these in its name or its driver's.
    std::vector<std::string> golden_devices{"lavapipe"};
    std::vector<Waiver> waivers;
};

ProjectSettings load_project(FileSource& files, const std::string& root);

}  // namespace squall
