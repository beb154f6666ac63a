#include "suite/results.h"

#include <algorithm>

#include "base/text.h"

namespace squall {

double FrameResult::total_ms() const {
    double total = 0;
    for (const auto& [pass, ms] : passes) total += ms;
    return total;
}

Fault SceneResult::fault() const {
    const auto all_pass = [](const auto& list) {
        return std::all_of(list.begin(), list.end(), [](const auto& one) { return one.passed; });
    };
    return std::max(error_fault, all_pass(frames) && all_pass(measures) ? Fault::kNone : Fault::kCheck);
}

const char* SceneResult::status() const {
    if (error_fault != Fault::kNone) return "error";
    return fault() == Fault::kNone ? "pass" : "fail";
}

std::string SceneResult::reason() const {
    std::vector<std::string> lines;
    if (!error.empty()) lines.push_back(error);
    for (const FrameResult& frame : frames) {
        if (!frame.passed) lines.push_back(frame.name + ": " + frame.reason);
    }
    for (const MeasureResult& measure : measures) {
        if (!measure.passed) lines.push_back(measure.reason);
    }
    return join(lines, "\n");
}

Fault Results::fault() const {
    Fault gravest = Fault::kNone;
    for (const SceneResult& scene : scenes) gravest = std::max(gravest, scene.fault());
    return gravest;
}

std::optional<DeviceInfo> Results::device() const {
    const auto drew =
        std::find_if(scenes.begin(), scenes.end(), [](const SceneResult& scene) { return scene.device.has_value(); });
    return drew == scenes.end() ? std::nullopt : drew->device;
}

}  // namespace squall
