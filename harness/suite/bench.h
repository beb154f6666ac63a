#pragma once

#include "suite/runner.h"

namespace squall {

struct BenchOptions {
    std::string commit;  ///< To measure against. Empty to time the files on disk alone.
    int rounds = 7;      ///< At least 2.
    double max_ratio = 1.1;
};

/// A geometric mean, and the interval that holds the true one 95 times in 100.
struct Estimate {
    double value = 0, low = 0, high = 0;

    /// Half the interval, as a share of the value.
    [[nodiscard]] double noise() const { return (high - low) / 2 / value; }
};

/// Needs at least two samples, all above 0.
Estimate estimate(const std::vector<double>& samples);

struct BenchFrame {
    std::string scene, frame;
    Estimate ms;
    /// Empty when there is no commit, or it lacks the frame.
    std::optional<Estimate> base_ms, ratio;
    bool slower = false;  ///< The whole interval of the ratio lies above the limit.
};

/// Times each frame of a scene. The two versions take turns in one worker, so that what else the machine does falls on
/// both. Throws Error when either cannot be drawn.
std::vector<BenchFrame> bench_scene(Runner& runner, const SceneHome& home, const BenchOptions& options);

}  // namespace squall
