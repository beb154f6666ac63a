#pragma once

#include "gdshader/shader.h"

namespace squall::gdshader {

/// Code that Godot accepts and that draws differently from one driver to the next: a hash made from a sine, and a local
/// that can be read before it is set. Each is a whole diagnostic, `path:line:column: warning: ...`.
std::vector<std::string> warnings(const Shader& shader);

}  // namespace squall::gdshader
