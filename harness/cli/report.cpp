#include <algorithm>

#include "base/paths.h"
#include "cli/scene_command.h"
#include "report/archive.h"
#include "report/json.h"
#include "report/results_file.h"
#include "report/terminal.h"

namespace squall {
namespace {

bool names_results(const std::string& path) {
    return extension_of(path) == ".json" || !file_stamp(path_join(path, "results.json")).empty();
}

class ReportCommand final : public SceneCommand {
public:
    void declare(Arguments& arguments) override {
        arguments.list(
            "results", paths_,
            "The JSON of a run or of each of its shards; or scenes to run now (default: the project's scenes/)");
        arguments.optional("-o,--output", folder_, "The folder of reports (default: the project's reports/)");
        arguments.optional("--since", since_,
                           "Show goldens changed and checks loosened since this commit or YYYY-MM-DD");
        arguments.count("--keep", keep_, 1000000, "Remove all but the newest this many reports");
        arguments.flag("--no-clips", no_clips_, "Leave out the clips and plots, which need the scenes and a device");
        ci_.declare(arguments);
        declare_device(arguments);
    }

    Fault run(const Output& output) override {
        Results results = ci_.write([&] { return gather(); }, output);
        const std::optional<Approvals> approvals =
            since_.empty() ? std::nullopt : std::optional(approvals_since(results.root, since_));
        Results shown = results;
        if (!no_clips_)
            std::for_each(shown.scenes.begin(), shown.scenes.end(),
                          [&](SceneResult& scene) { add_illustration(scene); });
        const Filing filing = file_report(folder_.empty() ? display_path(path_join(results.root, "reports")) : folder_,
                                          shown, approvals, keep_);
        std::string text = approvals ? approvals_text(*approvals) : "";
        for (const std::string& note : filing.notes) text += "note: " + note + '\n';
        output.report(text + results.summary() + '\n' + filing.page + '\n',
                      [&] { return results_json(results, filing.page); });
        return results.fault();
    }

private:
    Results gather() {
        if (std::none_of(paths_.begin(), paths_.end(), names_results)) {
            Results results = collect(find_scenes(paths_), {Job::Kind::kRun});
            results.revision = describe_revision(results.root);
            return results;
        }
        std::vector<ResultsFile> parts(paths_.size());
        std::transform(paths_.begin(), paths_.end(), parts.begin(), read_results);
        return merge_results(parts);
    }

    /// Clips are drawn now, so they are shown only when the scene's files are still the ones that were run.
    void add_illustration(SceneResult& scene) {
        if (!scene.error.empty()) return;
        std::string problem = machine_problem_;
        if (scene.inputs.empty() || !checker_.changed(scene.inputs).empty())
            problem = "the scene's files are not those that were run";
        if (problem.empty()) {
            Job job{Job::Kind::kIllustrate, home_of(scene.path)};
            for (const FrameResult& frame : scene.frames) {
                if (find_picture(scene, frame, frame.passed ? "golden" : "actual").empty())
                    job.stills.push_back(frame.name);
            }
            SceneResult drawn = runner().run(job);
            scene.illustration = std::move(drawn.illustration);
            problem = drawn.error;
            if (drawn.error_fault == Fault::kMachine && !drawn.device) machine_problem_ = problem;
        }
        if (!problem.empty()) scene.notes.push_back("no clip or plot: " + problem);
    }

    std::vector<std::string> paths_;
    std::string folder_;
    std::string since_;
    int keep_ = 0;
    bool no_clips_ = false;
    CiOutputs ci_;
    DiskSource disk_;
    InputChecker checker_{disk_};
    std::string machine_problem_;
};

const bool kReportAdded =
    add_command({"report", "Turn a run, or its shards, into a dated page", std::make_shared<ReportCommand>()});

}  // namespace
}  // namespace squall
