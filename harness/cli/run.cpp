#include "cli/scene_command.h"

namespace squall {
namespace {

/// `run` and `approve` take the same scenes, and differ in what the worker does with a frame.
class SuiteCommand final : public SceneCommand {
public:
    explicit SuiteCommand(Job::Kind kind) : kind_(kind) {}

    void declare(Arguments& arguments) override {
        arguments.list("scenes", paths_, "Scenes, or folders of them (default: the project's scenes/)");
        declare_device(arguments);
    }

    Fault run(const Output& output) override { return run_scenes(find_scenes(paths_), {kind_}, output); }

private:
    Job::Kind kind_;
    std::vector<std::string> paths_;
};

const bool kRunAdded = add_command({"run", "Compare scenes with their goldens and check their expectations",
                                    std::make_shared<SuiteCommand>(Job::Kind::kRun)});

const bool kApproveAdded = add_command(
    {"approve", "Write the goldens that are missing or failing", std::make_shared<SuiteCommand>(Job::Kind::kApprove)});

}  // namespace
}  // namespace squall
