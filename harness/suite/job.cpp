#include "suite/job.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "suite/goldens.h"
#include "suite/measures.h"
#include "suite/render_job.h"

namespace squall {
namespace {

MeasureResult check_expectation(const Expectation& expectation, const Moment& moment) {
    const Measure& measure = find_measure(expectation.measure, expectation.named_at);
    MeasureResult result{measure.name, expectation.at_seconds, measure.take(moment), expectation.min, expectation.max};
    std::string problem = fmt::format("has nothing to measure: {}", measure.when_empty);
    if (const std::optional<double> value = result.value) {
        const bool high_enough = *value >= result.min.value_or(*value);
        result.passed = high_enough && *value <= result.max.value_or(*value);
        problem = fmt::format("is {:.6g}, {} of {}", *value, high_enough ? "above the maximum" : "below the minimum",
                              (high_enough ? result.max : result.min).value_or(0));
    }
    if (!result.passed)
        result.reason = diagnostic(expectation.named_at,
                                   fmt::format("{} at {} s {}", measure.name, expectation.at_seconds, problem));
    return result;
}

void run_frames(const Job& job, Playback& playback, FileSource& files, const Progress& progress, SceneResult& result) {
    ReadLog inputs;
    for (const FrameSpec& spec : playback.scene().frames) {
        progress(spec.name);
        const Moment moment = playback.at(spec.at_seconds, spec.look);
        const Picture picture = moment.studio.renderer().draw(moment.shot);
        FrameResult frame = describe_frame(spec.name, spec.at_seconds, moment, picture);
        if (job.kind == Job::Kind::kApprove) {
            inputs.merge(files.take_log());
            approve_golden(job.home, picture, inputs, moment.studio.renderer().device_info(), frame);
        } else {
            check_golden(job.home, picture, frame);
        }
        if (!frame.passed) {
            frame.redraw_command =
                fmt::format("squall render {} --frame={} -o {}", shell_quote(path_join(".", playback.scene().path)),
                            shell_quote(spec.name), shell_quote(spec.name + ".png"));
        }
        result.frames.push_back(std::move(frame));
    }
}

void do_job(Studio& studio, const Job& job, const Progress& progress, SceneResult& result) {
    const std::unique_ptr<FileSource> files = job.render.revision.empty()
                                                  ? std::make_unique<DiskSource>()
                                                  : open_git_revision(parent_of(job.home.path), job.render.revision);
    Scene scene = load_scene(*files, display_path(job.home.path));
    for (const Expectation& expectation : scene.expectations) find_measure(expectation.measure, expectation.named_at);
    if (job.kind != Job::Kind::kRender && scene.frames.empty() && scene.expectations.empty()) {
        throw InputError({scene.path},
                         "the scene checks nothing: give it a [[frame]] or an [[expect]], or start its name with _ if "
                         "it is only extended");
    }
    Playback playback(studio, *files, std::move(scene), job.home.project_root);
    if (job.kind == Job::Kind::kRender) {
        result.frames.push_back(render_to_file(playback, job.render, progress));
    } else {
        run_frames(job, playback, *files, progress, result);
    }
    for (size_t i = 0; job.kind == Job::Kind::kRun && i < playback.scene().expectations.size(); ++i) {
        const Expectation& expectation = playback.scene().expectations[i];
        progress(expectation.measure);
        result.measures.push_back(
            check_expectation(expectation, playback.at(expectation.at_seconds, playback.scene().look)));
    }
    result.notes = playback.notes();
}

}  // namespace

SceneResult run_job(Studio& studio, const Job& job, const Progress& progress) {
    const Stopwatch stopwatch;
    SceneResult result{job.home.name};
    try {
        do_job(studio, job, progress, result);
    } catch (const std::exception& error) {
        result.error = error.what();
        result.error_fault = fault_of(error);
    }
    result.device = studio.device_info();
    result.ms = stopwatch.ms();
    return result;
}

}  // namespace squall
