#include <algorithm>

#include "base/git.h"
#include "base/paths.h"
#include "cli/scene_command.h"
#include "report/results_file.h"
#include "suite/adoption.h"

namespace squall {
namespace {

class RunCommand final : public SceneCommand {
public:
    void declare(Arguments& arguments) override {
        declare_scenes(arguments, paths_);
        arguments.optional("--against", against_, "Compare with what this git commit draws, in place of the goldens");
        arguments.optional("--shard", shard_, "Run only part I of N, given as I/N");
        ci_.declare(arguments);
        declare_device(arguments);
    }

    Fault run(const Output& output) override {
        Results results = ci_.write([&] { return run_suite(); }, output);
        if (!output.json_path.empty()) results.revision = describe_revision(results.root);
        return report_results(results, output);
    }

private:
    Results run_suite() {
        std::optional<Shard> shard = shard_.empty() ? std::nullopt : std::optional(parse_shard(shard_));
        const std::vector<SceneHome> all = find_scenes(paths_);
        const std::string commit = against_.empty() ? "" : Repository(parent_of(all[0].path)).resolve(against_);
        Results results = collect(shard ? scenes_of_shard(all, *shard) : all, [&](const SceneHome& home) {
            return commit.empty() ? runner().run({Job::Kind::kRun, home}) : runner().run_against(home, commit);
        });
        for (size_t i = 0; shard && i < all.size(); ++i) shard->suite.push_back(all[i].name);
        results.root = all[0].project_root;
        results.shard = shard;
        results.against = commit;
        return results;
    }

    std::vector<std::string> paths_;
    std::string against_;
    std::string shard_;
    CiOutputs ci_;
};

class ApproveCommand final : public SceneCommand {
public:
    void declare(Arguments& arguments) override {
        declare_scenes(arguments, paths_);
        arguments.list("--from", from_, "Take the frames that another run drew, from its JSON or its report's folder");
        declare_device(arguments);
    }

    Fault run(const Output& output) override {
        return report_results(from_.empty() ? collect(find_scenes(paths_), {Job::Kind::kApprove}) : adopt(), output);
    }

private:
    Results adopt() {
        std::map<std::string, SceneResult> drawn;
        std::vector<SceneHome> scenes;
        for (const std::string& path : from_) {
            const ResultsFile file = read_results(path);
            for (const SceneResult& scene : file.results.scenes) {
                if (drawn.emplace(scene.path, scene).second) scenes.push_back(home_of(scene.path));
            }
        }
        if (!paths_.empty()) scenes = find_scenes(paths_);
        std::erase_if(scenes, [&](const SceneHome& home) { return !drawn.contains(home.path); });
        if (scenes.empty()) throw InputError({from_[0]}, "holds none of the scenes to approve");
        return collect(scenes, [&](const SceneHome& home) { return adopt_frames(drawn.at(home.path)); });
    }

    std::vector<std::string> paths_;
    std::vector<std::string> from_;
};

const bool kRunAdded = add_command(
    {"run", "Compare scenes with their goldens and check their expectations", std::make_shared<RunCommand>()});

const bool kApproveAdded =
    add_command({"approve", "Write the goldens that are missing or failing", std::make_shared<ApproveCommand>()});

}  // namespace
}  // namespace squall
