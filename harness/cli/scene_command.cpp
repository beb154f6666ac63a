#include "cli/scene_command.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "base/paths.h"
#include "report/ci_formats.h"
#include "report/json.h"
#include "report/terminal.h"

namespace squall {
namespace {

/// Rewrites one line of a terminal. A log gets nothing.
void show_progress(const std::string& line) {
    if (isatty(STDERR_FILENO) == 1) fmt::print(stderr, "\r\x1b[K{:.78}", printable(line));
}

}  // namespace

void SceneCommand::declare_scenes(Arguments& arguments, std::vector<std::string>& paths) {
    arguments.list("scenes", paths, "Scenes, or folders of them (default: the project's scenes/)");
}

void SceneCommand::declare_device(Arguments& arguments) {
    arguments.optional("--device", device_.name,
                       "Draw on the Vulkan device with this in its name, or this index (default: lavapipe)");
    arguments.flag("--validate", device_.validate, "Run under the Vulkan validation layer, and fail on any message");
    arguments.flag("--no-cache", no_cache_, "Neither read nor write squall's cache");
}

Runner& SceneCommand::runner() {
    const auto show = [this](const std::string& line) { show_progress(line.empty() ? line : count_ + line); };
    return runner_ ? *runner_ : runner_.emplace(WorkerOptions{device_, !no_cache_}, show);
}

Results SceneCommand::collect(const std::vector<SceneHome>& scenes, const SceneWork& work) {
    Results results{.root = scenes.empty() ? current_project_root() : scenes[0].project_root};
    for (const SceneHome& home : scenes) {
        count_ = fmt::format("[{}/{}] ", results.scenes.size() + 1, scenes.size());
        show_error(results, results.scenes.emplace_back(work(home)));
    }
    count_.clear();
    return results;
}

Results SceneCommand::collect(const std::vector<SceneHome>& scenes, Job pattern) {
    return collect(scenes, [&](const SceneHome& home) {
        pattern.home = home;
        return runner().run(pattern);
    });
}

void show_error(const Results& results, const SceneResult& scene) {
    const auto is_same = [&](const SceneResult& other) { return other.error == scene.error; };
    if (!scene.error.empty() && std::none_of(results.scenes.data(), &scene, is_same))
        fmt::print(stderr, "{}\n", printable(scene.error));
}

Fault report_results(const Results& results, const Output& output) {
    output.report(results_text(results), [&] { return results_json(results); });
    return results.fault();
}

void CiOutputs::declare(Arguments& arguments) {
    arguments.optional("--junit", junit_path_, "Write the results as JUnit XML to this file");
    arguments.optional("--markdown", markdown_path_, "Write a summary in Markdown to this file");
    arguments.flag("--annotate", annotate_, "Print each failure as a GitHub annotation, at its line");
}

Results CiOutputs::write(const std::function<Results()>& produce, const Output& output) const {
    Results results;
    try {
        results = produce();
    } catch (const std::exception& error) {
        write_files({{{.name = "squall", .error = error.what(), .error_fault = fault_of(error), .path = kProjectFile}}},
                    output);
        throw;
    }
    write_files(results, output);
    return results;
}

void CiOutputs::write_files(const Results& results, const Output& output) const {
    if (!junit_path_.empty()) write_file(junit_path_, junit_xml(results));
    if (!markdown_path_.empty()) write_file(markdown_path_, markdown_summary(results));
    const char* workspace = std::getenv("GITHUB_WORKSPACE");
    if (annotate_) output.say(github_annotations(results, workspace != nullptr ? workspace : "."));
}

}  // namespace squall
