#pragma once

#include "render/canvas.h"

namespace squall {

/// Records the passes of a material scene, and gives the image that they leave it in.
const gpu::Image& record_stage(Canvas& canvas, const Camera& camera, const Rect& area);
/// The same for the canvas's channel.
gpu::Target record_stage_channel(Canvas& canvas, const ChannelRequest& request);

/// Gives the canvas the stage's lights, fog and ambient light.
void set_stage_lights(Canvas& canvas, const Camera& camera);
/// Draws the cube maps of the sky that surfaces reflect, and gives them to the canvas.
void draw_sky_maps(Canvas& canvas, const Camera& camera);
/// Draws the half- and quarter-size passes that the sky asks for, and gives the defines that its full pass then needs.
std::string draw_small_skies(Canvas& canvas, const Camera& camera);

}  // namespace squall
