#pragma once

#include "render/canvas.h"

namespace squall {

/// Records the passes of a world's frame, and gives the image that they leave its light in.
const gpu::Image& record_world(Canvas& canvas, const Camera& camera, const Rect& area);
/// The same for the canvas's channel.
gpu::Target record_world_channel(Canvas& canvas, const ChannelRequest& request);

}  // namespace squall
