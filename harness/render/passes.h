#pragma once

#include "render/world_view.h"

// The passes of a frame, one to a file.
namespace squall {

/// Gives the canvas the frame's sun, ambient light, fog and nearest lamps. Gives those lamps' positions and ranges.
std::vector<Vec4> set_lights(Canvas& canvas, const Camera& camera);

/// Draws the sun's shadow map round the eye, and gives it to the canvas.
void draw_shadows(Canvas& canvas, const Camera& camera);

/// Draws the small map of the sky that surfaces reflect, and gives it to the canvas.
void draw_radiance(Canvas& canvas, const Camera& camera);

/// Fills the pixels that nothing covers.
void draw_sky(Canvas& canvas, const Camera& camera, const gpu::Target& target);

/// Clears the target and draws all of the world but its water.
void draw_terrain(Canvas& canvas, const WorldView& world, gpu::Target target);

/// Gives the canvas copies of the target, for a material that reads the screen or its depth.
void copy_screen(Canvas& canvas, const gpu::Target& target);

/// Inside a pass. A plain figure where the player is.
void draw_player(Canvas& canvas, const Camera& camera);

constexpr uint32_t kDropInstances = 10000;

/// Inside a pass.
void draw_drops(Canvas& canvas, const Camera& camera, Purpose purpose, const std::vector<Vec4>& lamps = {});

}  // namespace squall
