#pragma once

#include "suite/shards.h"

namespace squall {

/// Reads what `run --json` wrote, here or on another machine; a report's folder stands for its results.json. Scenes and
/// inputs get their paths in the current project. A picture that is found, by its hash, beside the file or in the
/// project gets its path here, and one that is not loses its path. Throws InputError.
ResultsFile read_results(const std::string& path);

}  // namespace squall
