#pragma once

#include "suite/job.h"
#include "suite/playback.h"

namespace squall {

/// A frame's timings and observations, with no verdict yet.
FrameResult describe_frame(const std::string& name, double at_seconds, const Moment& moment, const Picture& picture);

/// Draws the one frame that `options` describe into their output file.
FrameResult render_to_file(Playback& playback, const RenderOptions& options, const Progress& progress);

}  // namespace squall
