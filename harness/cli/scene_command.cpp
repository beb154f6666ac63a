#include "cli/scene_command.h"

#include <fmt/core.h>
#include <unistd.h>

#include "report/json.h"
#include "report/terminal.h"

namespace squall {
namespace {

/// Rewrites one line of a terminal. A log gets nothing.
void show_progress(const std::string& line) {
    if (isatty(STDERR_FILENO) == 1) fmt::print(stderr, "\r\x1b[K{:.78}", printable(line));
}

}  // namespace

void SceneCommand::declare_device(Arguments& arguments) {
    arguments.optional("--device", device_.name,
                       "Draw on the Vulkan device with this in its name, or this index (default: lavapipe)");
    arguments.flag("--validate", device_.validate, "Run under the Vulkan validation layer, and fail on any message");
    arguments.flag("--no-cache", no_cache_, "Neither read nor write squall's cache");
}

Fault SceneCommand::run_scenes(const std::vector<SceneHome>& scenes, Job pattern, const Output& output) const {
    DiskSource disk;
    Worker worker({device_, !no_cache_});
    Results results;
    for (const SceneHome& home : scenes) {
        const Progress progress = [&](const std::string& step) {
            show_progress(fmt::format("[{}/{}] {} {}", results.scenes.size() + 1, scenes.size(), home.name, step));
        };
        const double timeout_seconds = load_project(disk, home.project_root).timeout_seconds;
        pattern.home = home;
        progress("");
        results.scenes.push_back(worker.run(pattern, timeout_seconds, progress));
        show_progress("");
        if (const std::string& error = results.scenes.back().error; !error.empty())
            fmt::print(stderr, "{}\n", printable(error));
    }
    output.report(results_text(results), [&] { return results_json(results); });
    return results.fault();
}

}  // namespace squall
