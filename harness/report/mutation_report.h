#pragma once

#include "suite/mutation.h"

// What `mutate` found, for a person and as JSON. docs/mutation.md describes the JSON.
namespace squall {

/// One line, for the mutant that was tried last.
std::string mutation_progress(const Mutation& mutation);
/// The lines that no scene runs, the survivors by file and line, and then the score.
std::string mutation_text(const Mutation& mutation);
std::string mutation_json(const Mutation& mutation, bool passed);
/// The scene that caught each mutant in such a file, by id. Throws InputError.
std::map<std::string, std::string> read_caught_mutants(const std::string& path);

}  // namespace squall
