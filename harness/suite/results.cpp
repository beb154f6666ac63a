#include "suite/results.h"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "base/text.h"

namespace squall {
namespace {

template <typename Check>
size_t count_failed(const std::vector<Check>& checks) {
    return std::count_if(checks.begin(), checks.end(), [](const Check& one) { return !one.passed; });
}

size_t count_unwaived(const std::vector<ShaderFinding>& findings) {
    return std::count_if(findings.begin(), findings.end(), [](const ShaderFinding& one) { return one.waiver.empty(); });
}

}  // namespace

double FrameResult::total_ms() const {
    double total = 0;
    for (const auto& [pass, ms] : passes) total += ms;
    return total;
}

std::string MeasureResult::range() const {
    if (min && max) return fmt::format("{} to {}", *min, *max);
    if (min) return fmt::format("at least {}", *min);
    return max ? fmt::format("at most {}", *max) : "";
}

std::string ShaderFinding::text() const {
    return diagnostic(
        what.place,
        fmt::format("{} is undefined, and ran {}{}{}", what.problem, count_of(what.count, "time"),
                    step.empty() ? "" : ", first in \"" + step + '"', waiver.empty() ? "" : "; waived: " + waiver));
}

std::string utc_now() {
    const std::time_t now = std::time(nullptr);
    std::tm parts{};
    std::array<char, 32> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", gmtime_r(&now, &parts))};
}

Fault SceneResult::fault() const {
    const size_t failed = count_failed(frames) + count_failed(measures) + count_unwaived(findings);
    return std::max(error_fault, failed == 0 ? Fault::kNone : Fault::kCheck);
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
    for (const ShaderFinding& finding : findings) {
        if (finding.waiver.empty()) lines.push_back(finding.text());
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

std::string Results::summary() const {
    size_t failed = 0;
    std::array<size_t, 5> counts{};
    auto& [changed, unjudged, astray, undefined, broken] = counts;
    for (const SceneResult& scene : scenes) {
        failed += scene.fault() == Fault::kNone ? 0 : 1;
        broken += scene.error_fault == Fault::kNone ? 0 : 1;
        for (const FrameResult& frame : scene.frames)
            (frame.hashes.contains("golden") ? changed : unjudged) += frame.passed ? 0 : 1;
        astray += count_failed(scene.measures);
        undefined += count_unwaived(scene.findings);
    }
    if (scenes.empty()) return "No scene was run.";
    if (failed == 0 && scenes.size() == 1) return "The one scene looks and measures as it should.";
    if (failed == 0) return fmt::format("All {} scenes look and measure as they should.", scenes.size());
    std::vector<std::string> causes;
    const auto add = [&](size_t count, const char* noun, const char* one, const char* many) {
        if (count > 0) causes.push_back(fmt::format("{} {}", count_of(count, noun), count == 1 ? one : many));
    };
    add(changed, "picture", "has changed", "have changed");
    add(unjudged, "picture", "has nothing to be compared with", "have nothing to be compared with");
    add(astray, "measurement", "is out of range", "are out of range");
    add(undefined, "shader operation", "is undefined", "are undefined");
    add(broken, "scene", "could not be drawn", "could not be drawn");
    const std::string last = causes.back();
    causes.pop_back();
    return fmt::format("{} of {} {} a look: {}{}{}.", failed, count_of(scenes.size(), "scene"),
                       failed == 1 ? "needs" : "need", join(causes, ", "), causes.empty() ? "" : " and ", last);
}

}  // namespace squall
