#pragma once

#include "render/renderer.h"
#include "scene/project.h"
#include "suite/results.h"

namespace squall {

/// Judges a picture against the golden of `result`'s frame, and fills in the verdict. A failure leaves the
/// picture, the golden and a heat map in the scene's failure folder, and a pass removes any that were there.
void check_golden(const SceneHome& home, FileSource& goldens, const Picture& picture, FrameResult& result);

/// Writes the picture where the frame's golden belongs, whatever is there, with no record.
void record_frame(const SceneHome& home, const Picture& picture, FrameResult& result);

std::string golden_path(const SceneHome& home, const FrameResult& frame, const char* extension = ".png");
void remove_failure_pictures(const SceneHome& home, const FrameResult& frame);

/// Writes the picture as the frame's golden, unless the one there passes. A picture with a NaN is refused.
/// `inputs` and `device` go into the golden's record.
void approve_golden(const SceneHome& home, const Picture& picture, const ReadLog& inputs, const DeviceInfo& device,
                    FrameResult& result);

/// Why a picture cannot pass whatever it is compared with. Empty when it can.
std::string picture_problem(const Picture& picture);

}  // namespace squall
