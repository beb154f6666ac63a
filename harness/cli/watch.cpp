#include <fmt/core.h>

#include <thread>
#include <utility>

#include "base/paths.h"
#include "cli/scene_command.h"
#include "report/json.h"
#include "report/page.h"
#include "report/terminal.h"
#include "suite/watcher.h"

namespace squall {
namespace {

constexpr std::chrono::milliseconds kPollingPause(50);

class WatchCommand final : public SceneCommand {
public:
    void declare(Arguments& arguments) override {
        declare_scenes(arguments, paths_);
        arguments.optional("-o,--output", folder_,
                           "The folder of the page that is kept fresh (default: the project's reports/watch/)");
        declare_device(arguments);
    }

    Fault run(const Output& output) override {
        Watcher watcher(runner(), paths_);
        refresh(watcher, output);  // Bad usage ends the command. Later faults are waited out.
        for (std::string complaint;; std::this_thread::sleep_for(kPollingPause)) {
            try {
                refresh(watcher, output);
                complaint.clear();
            } catch (const InputError& error) {
                if (std::exchange(complaint, error.what()) != error.what())
                    fmt::print(stderr, "{}\n", printable(complaint));
            }
        }
    }

private:
    void refresh(Watcher& watcher, const Output& output) const {
        const std::optional<Results> fresh = watcher.refresh();
        if (!fresh) return;
        for (const SceneResult& scene : fresh->scenes) show_error(*fresh, scene);
        Results all = watcher.results();
        all.revision = describe_revision(all.root);
        const std::string folder = folder_.empty() ? display_path(path_join(all.root, "reports/watch")) : folder_;
        const std::string page = path_join(folder, "index.html");
        write_report(folder, all, {.live = true});
        output.report(fmt::format("{}{}\nwatching; {} reloads itself\n\n", results_text(*fresh), all.summary(), page),
                      [&] { return results_json(all, page); });
    }

    std::vector<std::string> paths_;
    std::string folder_;
};

const bool kWatchAdded = add_command(
    {"watch", "Rerun the scenes that a saved file affects, until interrupted", std::make_shared<WatchCommand>()});

}  // namespace
}  // namespace squall
