#pragma once

#include "scene/project.h"
#include "suite/results.h"

namespace squall {

/// Reads `I/N`. Throws InputError.
Shard parse_shard(const std::string& text);

/// The scenes that fall to a shard, in their order. Shards get about equal work, which is estimated from the scene
/// files alone, so every machine deals alike. A new scene moves few others.
std::vector<SceneHome> scenes_of_shard(const std::vector<SceneHome>& scenes, const Shard& shard);

struct ResultsFile {
    std::string path;
    Results results;
};

/// One run from its parts. Throws InputError when a shard is missing or repeated, or when the parts are not of one run.
Results merge_results(const std::vector<ResultsFile>& parts);

}  // namespace squall
