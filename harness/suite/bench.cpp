#include "suite/bench.h"

#include <cmath>

#include "base/git.h"
#include "base/paths.h"

namespace squall {
namespace {

constexpr int kDrawsPerRound = 3;

/// Student's t for a two-sided 95% interval.
double student_t(size_t degrees) {
    constexpr std::array kTable{12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228};
    return degrees <= kTable.size() ? kTable.at(degrees - 1) : 1.96 + 2.7 / static_cast<double>(degrees);
}

using Samples = std::map<std::string, std::vector<double>>;

SceneResult time_once(Runner& runner, const SceneHome& home, const std::string& commit, Samples& samples) {
    SceneResult result = runner.run({Job::Kind::kTime, home, {.repeat = kDrawsPerRound}, {commit}});
    if (result.error_fault != Fault::kNone)
        throw Error(result.error_fault,
                    result.error + (commit.empty() ? "" : " (at commit " + short_hash(commit) + ")"));
    for (const FrameResult& frame : result.frames) samples[frame.name].push_back(frame.total_ms());
    return result;
}

}  // namespace

Estimate estimate(const std::vector<double>& samples) {
    const auto count = static_cast<double>(samples.size());
    double mean = 0;
    for (const double sample : samples) mean += std::log(sample) / count;
    double squares = 0;
    for (const double sample : samples) squares += std::pow(std::log(sample) - mean, 2);
    const double margin = student_t(samples.size() - 1) * std::sqrt(squares / (count - 1) / count);
    return {std::exp(mean), std::exp(mean - margin), std::exp(mean + margin)};
}

std::vector<BenchFrame> bench_scene(Runner& runner, const SceneHome& home, const BenchOptions& options) {
    const bool has_base =
        !options.commit.empty() && open_git_revision(parent_of(home.path), options.commit)->find(home.path);
    Samples warm_up;
    const SceneResult scene = time_once(runner, home, "", warm_up);
    if (scene.frames.empty()) return {};
    if (has_base) time_once(runner, home, options.commit, warm_up);

    Samples now;
    Samples then;
    for (int round = 0; round < options.rounds; ++round) {
        // The order alternates, so that a machine that warms or cools favours neither.
        if (has_base && round % 2 == 0) time_once(runner, home, options.commit, then);
        time_once(runner, home, "", now);
        if (has_base && round % 2 == 1) time_once(runner, home, options.commit, then);
    }
    std::vector<BenchFrame> frames;
    for (const FrameResult& drawn : scene.frames) {
        std::vector<double> ratios = now[drawn.name];
        if (std::ssize(ratios) != options.rounds)
            throw InputError({display_path(home.path)}, "changed while it was being timed");
        BenchFrame& frame = frames.emplace_back(BenchFrame{home.name, drawn.name, estimate(ratios)});
        if (!then.contains(drawn.name)) continue;
        for (size_t i = 0; i < ratios.size(); ++i) ratios[i] /= then[drawn.name].at(i);
        frame.base_ms = estimate(then[drawn.name]);
        frame.ratio = estimate(ratios);
        frame.slower = !(frame.ratio->low <= options.max_ratio);
    }
    return frames;
}

}  // namespace squall
