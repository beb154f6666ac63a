#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace squall::godot {

/// What `start_project` did about one file.
struct StarterFile {
    enum class Status : uint8_t { kWritten, kKept, kSkipped };

    Status status = Status::kWritten;
    std::string path;      ///< Empty for a material that was skipped.
    std::string material;  ///< Empty for a file that is no scene.
    std::vector<std::string> unset_samplers;
    std::vector<std::string> notes;  ///< For a skipped one, why.
};

/// Writes `squall.toml` in the Godot project at `root`, and under `scenes/materials/` a scene for each material and
/// for each shader that has none. A file that is there already is left as it is. Throws InputError when there is no
/// shader, and MachineError.
std::vector<StarterFile> start_project(const std::string& root);

}  // namespace squall::godot
