#include "suite/mutation.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/hash.h"
#include "base/paths.h"

namespace squall {
namespace {

using Fate = MutantResult::Fate;
using gdshader::Mutant;

std::set<std::string> shaders_to_mutate(const Results& survey, const MutationOptions& options) {
    std::set<std::string> paths(options.shaders.begin(), options.shaders.end());
    if (!paths.empty()) return paths;
    for (const SceneResult& scene : survey.scenes) {
        for (const auto& [path, hash] : scene.inputs) {
            if (!hash.empty() && is_shader_name(path) && !is_built_in(path, survey.root)) paths.insert(path);
        }
    }
    if (paths.empty()) throw InputError("these scenes read no shader of the project's own, so there is none to mutate");
    return paths;
}

/// The order depends on the seed and each mutant's id alone, so an edit elsewhere keeps a sample nearly as it was.
void choose(std::vector<Mutant>& mutants, const MutationOptions& options) {
    for (const std::string& id : options.ids) {
        if (std::none_of(mutants.begin(), mutants.end(), [&](const Mutant& one) { return one.id == id; }))
            throw InputError(fmt::format("no mutant has the id \"{}\"; has its line been edited?", id));
    }
    std::erase_if(mutants, [&](const Mutant& one) {
        return !options.ids.empty() && std::find(options.ids.begin(), options.ids.end(), one.id) == options.ids.end();
    });
    const auto rank = [&](const Mutant& one) { return name_seed(fmt::format("{} {}", options.seed, one.id)); };
    std::stable_sort(mutants.begin(), mutants.end(),
                     [&](const Mutant& a, const Mutant& b) { return rank(a) < rank(b); });
}

/// A line that holds no statement, such as a macro's, may count wherever its file does.
uint64_t times_run(const StepLines& step, const std::string& path, int line) {
    const auto file = step.counts.find(path);
    if (file == step.counts.end()) return 0;
    const auto count = file->second.find(line);
    return count == file->second.end() ? 1 : count->second;
}

class Trials {
public:
    Trials(Runner& runner, const std::vector<SceneHome>& scenes, const Results& survey)
        : runner_(runner), scenes_(scenes), survey_(survey) {}

    [[nodiscard]] bool can_reach(const Place& place) const {
        return !plan(absolute_path(place.path), place.line).empty();
    }

    MutantResult run(const Mutant& mutant, const std::string& text) {
        const std::string path = absolute_path(mutant.place.path);
        MutantResult result{mutant};
        Job job{.kind = Job::Kind::kTrial, .version = {"", {{path, mutant.applied_to(text)}}}};
        for (const Batch& batch : plan(path, mutant.place.line)) {
            job.home = scenes_[batch.scene];
            job.steps = batch.steps;
            const SceneResult tried = runner_.run(job);
            result.steps += tried.frames.size() + tried.measures.size();
            if (tried.fault() == Fault::kNone) {
                const bool moved = result.fate == Fate::kTolerated || moves_pixels(tried, survey_.scenes[batch.scene]);
                result.fate = moved ? Fate::kTolerated : Fate::kUnseen;
                continue;
            }
            // A worker that hung or died has not said what it read, and a run would fail there too.
            const bool stopped = tried.error_fault != Fault::kNone && !tried.inputs.empty();
            if (stopped && tried.error_fault == Fault::kMachine) throw MachineError(tried.error);
            if (!stopped) catches_.push_back({path, mutant.place.line, batch.scene});
            return {mutant, stopped ? Fate::kInvalid : Fate::kCaught, tried.name, tried.reason(), result.steps};
        }
        return result;
    }

private:
    /// The steps of one cost in one scene.
    struct Batch {
        size_t scene = 0;
        StepLines::Cost cost{};
        double promise = 0;
        std::vector<size_t> steps;
    };

    struct Catch {
        std::string path;
        int line = 0;
        size_t scene = 0;
    };

    static bool moves_pixels(const SceneResult& tried, const SceneResult& before) {
        return std::any_of(tried.frames.begin(), tried.frames.end(), [&](const FrameResult& frame) {
            const auto same = [&](const FrameResult& other) { return other.pixels_hash == frame.pixels_hash; };
            return frame.flip_mean != 0.0 && std::none_of(before.frames.begin(), before.frames.end(), same);
        });
    }

    /// A scene that caught a mutant is likely to catch its neighbours.
    [[nodiscard]] double record_near(size_t scene, const std::string& path, int line) const {
        double record = 0;
        for (const Catch& one : catches_) {
            if (one.scene == scene && one.path == path) record += 1.0 / (1 + std::abs(one.line - line));
        }
        return record;
    }

    [[nodiscard]] std::vector<Batch> plan(const std::string& path, int line) const {
        std::vector<Batch> batches;
        for (size_t scene = 0; scene < scenes_.size(); ++scene) {
            const std::vector<StepLines>& steps = survey_.scenes[scene].lines;
            std::map<StepLines::Cost, Batch> by_cost;
            for (size_t step = 0; step < steps.size(); ++step) {
                const uint64_t count = times_run(steps[step], path, line);
                if (count == 0) continue;
                Batch& batch = by_cost.try_emplace(steps[step].cost, Batch{scene, steps[step].cost}).first->second;
                batch.steps.push_back(step);
                batch.promise = std::max(batch.promise, static_cast<double>(count));
            }
            for (auto& [cost, batch] : by_cost) {
                batch.promise = std::log2(batch.promise) + 20 * record_near(scene, path, line);
                batches.push_back(std::move(batch));
            }
        }
        std::stable_sort(batches.begin(), batches.end(), [](const Batch& a, const Batch& b) {
            return std::tie(a.cost, b.promise) < std::tie(b.cost, a.promise);
        });
        return batches;
    }

    Runner& runner_;
    const std::vector<SceneHome>& scenes_;
    const Results& survey_;
    std::vector<Catch> catches_;
};

}  // namespace

bool is_shader_name(const std::string& path) {
    return extension_of(path) == ".gdshader" || extension_of(path) == ".gdshaderinc";
}

size_t Mutation::count(Fate fate) const {
    return std::count_if(results.begin(), results.end(), [&](const MutantResult& one) { return one.fate == fate; });
}

double Mutation::caught_percent() const {
    return tried() == 0 ? 0 : 100.0 * static_cast<double>(count(Fate::kCaught)) / static_cast<double>(tried());
}

Mutation mutate(Runner& runner, const std::vector<SceneHome>& scenes, const Results& survey,
                const MutationOptions& options, const std::function<void(const Mutation&)>& tell) {
    std::map<std::string, std::string> texts;
    std::vector<Mutant> mutants;
    for (const std::string& path : shaders_to_mutate(survey, options)) {
        const std::string shown = display_path(path);
        const std::vector<Mutant> own =
            gdshader::mutants_of({shown, texts[shown] = DiskSource().read(shown)}, portable_path(path, survey.root));
        mutants.insert(mutants.end(), own.begin(), own.end());
    }
    if (mutants.empty()) throw InputError("those shaders hold no constant, operator or statement to change");
    Mutation mutation{.population = mutants.size(), .seed = options.seed};
    Trials trials(runner, scenes, survey);
    for (const Mutant& mutant : mutants) {
        if (!trials.can_reach(mutant.place)) mutation.unrun[mutant.place.path].insert(mutant.place.line);
    }
    choose(mutants, options);
    mutation.wanted = options.ids.empty() ? std::min(options.sample, mutants.size()) : mutants.size();
    for (size_t next = 0; next < mutants.size() && mutation.tried() < mutation.wanted; ++next) {
        const Mutant& mutant = mutants[next];
        const auto earlier = options.caught.find(mutant.id);
        mutation.results.push_back(earlier == options.caught.end()
                                       ? trials.run(mutant, texts[mutant.place.path])
                                       : MutantResult{mutant, Fate::kCaught, earlier->second, "in an earlier run"});
        tell(mutation);
    }
    return mutation;
}

}  // namespace squall
