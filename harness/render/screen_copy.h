#pragma once

#include "render/canvas.h"

namespace squall {

/// Gives the canvas copies of the target, for materials that read the screen or its depth. In 2D the colour's mipmaps
/// are blurred, as Godot's are.
void copy_screen(Canvas& canvas, const gpu::Target& target, bool mipmaps);

}  // namespace squall
