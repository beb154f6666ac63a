#pragma once

#include "export/project_folder.h"
#include "render/renderer.h"

namespace squall::godot {

/// A Godot 4 project whose main scene draws the shot's whole view, as bytes by their paths in it. It needs no import
/// and has no script. Throws ShaderError and InputError. Only a world needs the renderer.
Files project_of(const Shot& shot, const std::function<Renderer&()>& renderer);

}  // namespace squall::godot
