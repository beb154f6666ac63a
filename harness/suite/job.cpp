#include "suite/job.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "suite/goldens.h"
#include "suite/illustration.h"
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

FrameResult run_frame(const Job& job, Playback& playback, const FrameSpec& spec, FileSource& files,
                      SceneResult& result) {
    const Moment moment = playback.at(spec.at_seconds, spec.look);
    const auto draw = [&] { return moment.studio.renderer().draw(moment.shot); };
    auto [frame, picture] = draw_timed(spec, moment, job.render.repeat, draw);
    DiskSource goldens;
    if (job.kind == Job::Kind::kApprove) {
        result.inputs.merge(files.take_log());
        approve_golden(job.home, picture, result.inputs, moment.studio.renderer().device_info(), frame);
    } else if (job.kind == Job::Kind::kRecord) {
        record_frame(job.home, picture, frame);
    } else if (job.kind == Job::Kind::kRun) {
        check_golden(job.home, goldens, picture, frame);
    }
    result.references.merge(goldens.take_log());
    if (!frame.passed) {
        frame.redraw_command =
            fmt::format("squall render {} --frame={} -o {}", shell_quote(path_join(".", playback.scene().path)),
                        shell_quote(spec.name), shell_quote(spec.name + ".png"));
    }
    return frame;
}

void run_checks(const Job& job, Playback& playback, FileSource& files, const Progress& progress, SceneResult& result) {
    const Scene& scene = playback.scene();
    for (const FrameSpec& spec : scene.frames) {
        progress(spec.name);
        result.frames.push_back(run_frame(job, playback, spec, files, result));
    }
    if (job.kind != Job::Kind::kRun && job.kind != Job::Kind::kRecord) return;
    for (const Expectation& expectation : scene.checks.expectations) {
        progress(expectation.measure);
        result.measures.push_back(check_expectation(expectation, playback.at(expectation.at_seconds, scene.look)));
    }
}

void do_job(Studio& studio, const Job& job, FileSource& files, const Progress& progress, SceneResult& result) {
    Scene scene = load_scene(files, display_path(job.home.path));
    result.description = scene.description;
    for (const Expectation& expectation : scene.checks.expectations)
        find_measure(expectation.measure, expectation.named_at);
    if (job.kind != Job::Kind::kRender && scene.frames.empty() && scene.checks.expectations.empty()) {
        throw InputError({scene.path},
                         "the scene checks nothing: give it a [[frame]] or an [[expect]], or start its name with _ if "
                         "it is only extended");
    }
    Playback playback(studio, files, std::move(scene), job.home.project_root);
    if (job.kind == Job::Kind::kRender) {
        result.frames = render_to_files(playback, job.render, progress);
    } else if (job.kind == Job::Kind::kIllustrate) {
        result.illustration = illustrate(playback, job.stills, progress);
    } else {
        run_checks(job, playback, files, progress, result);
    }
    result.notes = playback.notes();
}

}  // namespace

VersionFiles::VersionFiles(const std::string& folder, const Version& version)
    : behind_(version.revision.empty() ? std::make_unique<DiskSource>() : open_git_revision(folder, version.revision)),
      overlay_(behind_.get()) {
    for (const auto& [path, bytes] : version.overlay) {
        if (bytes) {
            overlay_.put(path, *bytes);
        } else {
            overlay_.hide(path);
        }
    }
}

SceneResult run_job(Studio& studio, const Job& job, const Progress& progress) {
    const Stopwatch stopwatch;
    SceneResult result{job.home.name};
    result.path = job.home.path;
    result.date = utc_now();
    std::optional<VersionFiles> files;
    try {
        DiskSource disk;
        disk.find(path_join(job.home.project_root, kProjectFile));
        result.references = disk.take_log();
        do_job(studio, job, *files.emplace(parent_of(job.home.path), job.version), progress, result);
    } catch (const std::exception& error) {
        result.error = error.what();
        result.error_fault = fault_of(error);
    }
    if (files) result.inputs.merge((*files)->take_log());
    result.device = studio.device_info();
    result.ms = stopwatch.ms();
    return result;
}

}  // namespace squall
