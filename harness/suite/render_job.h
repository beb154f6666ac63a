#pragma once

#include "suite/job.h"
#include "suite/playback.h"

namespace squall {

struct TimedFrame {
    FrameResult frame;
    Picture picture;
};

/// Calls `draw` `repeat` times, and gives the median's timings and what was observed. The frame passes unless it has a
/// NaN.
TimedFrame draw_timed(const FrameSpec& spec, const Moment& moment, int repeat, const std::function<Picture()>& draw);

/// Draws the frame or the range of frames that `options` describe into their output.
std::vector<FrameResult> render_to_files(Playback& playback, const RenderOptions& options, const Progress& progress);

}  // namespace squall
