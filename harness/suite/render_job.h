#pragma once

#include "suite/frames.h"

namespace squall {

/// Draws the frame or the range of frames that `options` describe into their output.
std::vector<FrameResult> render_to_files(Frames& frames, const RenderOptions& options);

}  // namespace squall
