#pragma once

#include <set>

#include "gdshader/mutants.h"
#include "suite/runner.h"

namespace squall {

struct MutationOptions {
    std::vector<std::string> shaders;  ///< Absolute. Empty for all of the project's own that its scenes read.
    size_t sample = 50;
    uint32_t seed = 1;
    std::vector<std::string> ids;               ///< Unless it is empty, these are tried in place of a sample.
    std::map<std::string, std::string> caught;  ///< By id, the scene that caught it before. It is not tried again.
};

struct MutantResult {
    enum class Fate : uint8_t {
        kCaught,
        kTolerated,  ///< It changes a frame, by less than the tolerance.
        kUnseen,     ///< Its line runs, and it changes no pixel of any frame.
        kNotRun,     ///< No scene runs its line.
        kInvalid,    ///< It does not compile, so it is not counted.
    };

    gdshader::Mutant mutant;
    Fate fate = Fate::kNotRun;
    std::string scene, reason;  ///< What caught it.
    size_t steps = 0;           ///< The frames and expectations that were tried.
};

struct Mutation {
    size_t population = 0;  ///< All the mutants that the sample was drawn from.
    size_t wanted = 0;
    uint32_t seed = 0;
    std::vector<MutantResult> results;
    /// By file, the lines that have mutants, in the sample or not, and that no scene runs.
    std::map<std::string, std::set<int>> unrun;

    [[nodiscard]] size_t count(MutantResult::Fate fate) const;
    /// Those that compile.
    [[nodiscard]] size_t tried() const { return results.size() - count(MutantResult::Fate::kInvalid); }
    [[nodiscard]] double caught_percent() const;
};

/// Tries mutants until the sample is full, and tells `tell` of each. `survey` holds a sanitized trial of each of
/// `scenes`, all passed. A mutant meets only the frames and expectations that ran its line, likeliest first, and stops
/// at the first that fails. Throws InputError when there is nothing to mutate.
Mutation mutate(Runner& runner, const std::vector<SceneHome>& scenes, const Results& survey,
                const MutationOptions& options, const std::function<void(const Mutation&)>& tell);

bool is_shader_name(const std::string& path);

}  // namespace squall
