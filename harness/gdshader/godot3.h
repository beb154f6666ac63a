#pragma once

#include <optional>
#include <string>

namespace squall::gdshader {

/// For a built-in, a hint or a render mode of Godot 3 or of an early Godot 4, a message that says what replaced it.
std::optional<std::string> godot3_advice(const std::string& name, const std::string& shader_type);

}  // namespace squall::gdshader
