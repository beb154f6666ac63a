#pragma once

#include <optional>

#include "base/document.h"

// What a scene asks to be judged by.
namespace squall {

struct Expectation {
    std::string measure;
    Place named_at;
    double at_seconds = 0;
    std::optional<double> min, max;  ///< At least one is set.
};

struct FrameChecks {};

struct SceneChecks {
    FrameChecks of_frames;  ///< What each frame starts from.
    std::vector<Expectation> expectations;
};

/// Each takes its own keys from a scene's or a frame's table. Throws InputError.
SceneChecks read_scene_checks(Fields& fields);
FrameChecks read_frame_checks(Fields& fields, const SceneChecks& scene);

}  // namespace squall
