#pragma once

#include <optional>
#include <set>

#include "base/document.h"
#include "render/slots.h"
#include "scene/tolerance.h"

// What a scene asks to be judged by. docs/expectations.md describes the keys.
namespace squall {

/// How the values of a channel or a function become one number.
struct Summary {
    enum class Statistic : uint8_t { kRange, kMean, kMin, kMax, kShare, kStep };

    Statistic statistic = Statistic::kRange;
    std::vector<int> components{0, 1, 2};
    std::optional<double> above, below;  ///< What a share counts.
};

/// Where a seam is looked for, across one axis. Line `n` lies between pixels `n - 1` and `n`, and 0 is the wrap.
struct SeamLines {
    bool all = false;
    std::vector<int> listed;
};

/// Evenly spaced values, with both ends among them.
struct GridAxis {
    double from = 0, to = 0;
    int steps = 1;
};

struct FunctionGrid {
    std::string include;                          ///< As written, from the file that holds the expectation.
    std::array<std::optional<GridAxis>, 2> axes;  ///< Of `x` and `y`.
    std::optional<Item> uniforms;
};

struct Expectation {
    enum class Kind : uint8_t { kMeasure, kEqual, kDifferent, kNoSeam, kNoFlicker, kChannel, kFunction };

    Kind kind = Kind::kMeasure;
    std::string name;     ///< In results: "water.slope", "no seam in dusk".
    std::string subject;  ///< The measure, the channel, or the function's call.
    Place named_at;
    std::vector<size_t> frames;  ///< The scene's frames that it looks at. With none, it looks as the scene does.
    double at_seconds = 0;
    std::optional<double> min, max;  ///< Of its value. At least one is set, but for kEqual and kDifferent.
    std::optional<Rect> region;
    std::string expected_failure;  ///< Why it is known to fail, or empty.

    bool exact = false;              ///< For kEqual.
    std::array<SeamLines, 2> seams;  ///< Columns, then rows.
    int ticks = 8;                   ///< For kNoFlicker, with `levels`.
    double levels = 3;
    Summary summary;
    FunctionGrid grid;
};

struct FrameChecks {
    bool has_golden = true;
    bool may_be_blank = false;
    std::string channel;  ///< Empty for the picture as shown.
    std::set<Slot> only;  ///< Empty for all.
    ToleranceChanges tolerance;
    std::string expected_failure;
};

struct SceneChecks {
    FrameChecks of_frames;  ///< What each frame starts from.
    std::vector<Expectation> expectations;
};

/// Each takes its own keys from a scene's or a frame's table. Throws InputError.
SceneChecks read_scene_checks(Fields& fields);
FrameChecks read_frame_checks(Fields& fields, const SceneChecks& scene);

}  // namespace squall
