#pragma once

#include <string>
#include <vector>

#include "base/error.h"

namespace squall::godot {

struct CheckedShader {
    std::string path;
    std::string id;    ///< Of a shader inside a scene or a resource.
    std::string type;  ///< Empty when it has a fault.
    /// kCheck for a shader that Godot refuses, and kInput for a file that cannot be read.
    Fault fault = Fault::kNone;
    std::string reason;
    std::vector<std::string> warnings;
};

/// Checks each shader file that `paths` name or hold, and each shader inside their scenes and resources, on all
/// cores. Throws InputError for a path that is not there or that has no shader.
std::vector<CheckedShader> check_shaders(const std::vector<std::string>& paths);

}  // namespace squall::godot
