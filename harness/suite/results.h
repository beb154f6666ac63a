#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/stopwatch.h"
#include "gpu/device_choice.h"

namespace squall {

struct FrameResult {
    std::string name;
    double at_seconds = 0;
    bool passed = false;
    bool written = false;  ///< By `approve` or `render`.
    std::string reason;
    std::optional<double> flip_mean, flip_worst_tile;
    Timings passes;
    double compile_ms = 0;
    /// The measures that need no device, where they had something to measure.
    std::map<std::string, double> observed;
    /// By role: "actual", "golden", "heatmap", "output".
    std::map<std::string, std::string> files;
    std::string redraw_command;

    [[nodiscard]] double total_ms() const;
};

struct MeasureResult {
    std::string name;
    double at_seconds = 0;
    std::optional<double> value, min, max;
    bool passed = false;
    std::string reason;
};

struct SceneResult {
    std::string name;
    /// Why the scene stopped before its end, and whose fault that was.
    std::string error;
    Fault error_fault = Fault::kNone;
    std::vector<FrameResult> frames;
    std::vector<MeasureResult> measures;
    std::vector<std::string> notes;
    std::optional<DeviceInfo> device;  ///< Empty when the scene needed none.
    double ms = 0;

    [[nodiscard]] Fault fault() const;
    /// "pass", "fail" or "error".
    [[nodiscard]] const char* status() const;
    /// The error, or the reason of each frame and measure that failed, a line each.
    [[nodiscard]] std::string reason() const;
};

struct Results {
    std::vector<SceneResult> scenes;

    /// The gravest among the scenes.
    [[nodiscard]] Fault fault() const;
    [[nodiscard]] std::optional<DeviceInfo> device() const;
};

}  // namespace squall
