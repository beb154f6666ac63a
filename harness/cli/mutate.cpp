#include <fmt/core.h>

#include <filesystem>

#include "base/paths.h"
#include "cli/scene_command.h"
#include "report/mutation_report.h"
#include "report/terminal.h"

namespace squall {
namespace fs = std::filesystem;
namespace {

class MutateCommand final : public SceneCommand {
public:
    void declare(Arguments& arguments) override {
        arguments.list("paths", paths_,
                       "Shaders to change and scenes to run, or folders of them (default: the project's scenes/, and "
                       "its own shaders that they read)");
        arguments.count("--sample", sample_, 1'000'000, "Try this many mutants (default: 50)");
        arguments.number("--seed", seed_, 0, 4e9, "Draw another sample (default: 1)");
        arguments.list("--mutant", options_.ids, "Try the mutant with this id, in place of a sample");
        arguments.optional("--after", earlier_,
                           "Count as caught what this earlier --json file says was, and try the rest");
        arguments.number("--min-caught", min_percent_, 0, 100, "Fail when less than this percentage is caught");
        declare_device(arguments);
    }

    Fault run(const Output& output) override {
        forgo_cache();  // No mutant is compiled twice.
        options_.sample = sample_;
        if (!earlier_.empty()) options_.caught = read_caught_mutants(earlier_);
        options_.seed = static_cast<uint32_t>(seed_.value_or(options_.seed));
        const std::vector<SceneHome> scenes = find_scenes(sort_paths());
        const Results survey = collect(scenes, {.kind = Job::Kind::kTrial, .sanitize = true});
        if (survey.fault() != Fault::kNone) {
            const Fault fault = report_results(survey, output);
            output.say("no mutant was tried, since the scenes must pass as they are\n");
            return fault;
        }
        const Mutation mutation = mutate(runner(), scenes, survey, options_, [](const Mutation& so_far) {
            fmt::print(stderr, "{}", printable(mutation_progress(so_far)));
        });
        const bool passed = mutation.caught_percent() >= min_percent_.value_or(0);
        output.report(mutation_text(mutation), [&] { return mutation_json(mutation, passed); });
        return passed ? Fault::kNone : Fault::kCheck;
    }

private:
    /// Takes the shaders among the paths, and gives those that name scenes.
    std::vector<std::string> sort_paths() {
        std::vector<std::string> scenes;
        for (const std::string& path : paths_) {
            std::vector<std::string> files{path};
            std::error_code error;
            for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path, error))
                files.push_back(entry.path());
            const size_t known = options_.shaders.size();
            bool has_scenes = false;
            for (const std::string& file : files) {
                has_scenes = has_scenes || is_scene_name(file);
                if (is_shader_name(file)) options_.shaders.push_back(absolute_path(file));
            }
            // The shaders that lie among scenes are their fixtures.
            if (has_scenes) options_.shaders.resize(known);
            if (options_.shaders.size() == known) scenes.push_back(path);
        }
        for (const std::string& shader : options_.shaders) DiskSource().read(display_path(shader));
        return scenes;
    }

    std::vector<std::string> paths_;
    std::string earlier_;
    MutationOptions options_;
    int sample_ = static_cast<int>(options_.sample);
    std::optional<double> seed_;
    std::optional<double> min_percent_;
};

const bool kMutateAdded = add_command(
    {"mutate", "Change shaders a little at a time, and list what no scene notices", std::make_shared<MutateCommand>()});

}  // namespace
}  // namespace squall
