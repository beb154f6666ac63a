#include "suite/shards.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <sstream>

#include "base/hash.h"
#include "base/paths.h"
#include "base/text.h"
#include "scene/scene.h"

namespace squall {
namespace {

constexpr int kMaxShards = 1000;

/// In pixels drawn, with a share for loading. Whole numbers, so that no machine rounds differently.
int64_t estimate_work(const SceneHome& home) {
    constexpr int64_t kLoading = 400'000;
    constexpr int64_t kPerCheck = 100'000;
    try {
        DiskSource disk;
        const Scene scene = load_scene(disk, home.path);
        int64_t work = kLoading + kPerCheck * std::ssize(scene.checks.expectations);
        for (const FrameSpec& frame : scene.frames)
            work += kPerCheck + int64_t{frame.look.framing.crop.size.x} * frame.look.framing.crop.size.y;
        return work;
    } catch (const InputError&) {
        return kLoading;  // The shard that gets it reports the fault.
    }
}

/// Rendezvous hashing: the shard that the name likes best among those with room, or else the emptiest.
size_t choose_shard(const std::string& name, int64_t room, const std::vector<int64_t>& loads) {
    size_t chosen = std::min_element(loads.begin(), loads.end()) - loads.begin();
    double best = -1;
    for (size_t shard = 0; shard < loads.size(); ++shard) {
        const double liking = keyed_random(name_seed(name), static_cast<int>(shard));
        if (loads[shard] > room || liking <= best) continue;
        best = liking;
        chosen = shard;
    }
    return chosen;
}

void require_same_run(const ResultsFile& part, const ResultsFile& first) {
    const auto require = [&](bool same, const char* what) {
        if (!same)
            throw InputError({part.path}, fmt::format("is not of the same run as {}: {} differs", first.path, what));
    };
    const Shard own = part.results.shard.value_or(Shard{});
    const Shard other = first.results.shard.value_or(Shard{});
    require(own.count == other.count, "the number of shards");
    require(own.suite == other.suite, "the list of scenes");
    require(part.results.revision.commit == first.results.revision.commit, "the commit");
    require(part.results.against == first.results.against, "--against");
}

/// Checks that every shard and scene is there, and puts the scenes in the order of one run.
void complete(Results& merged, const Shard& shard, const std::set<int>& indices) {
    std::vector<std::string> missing;
    for (int index = 1; index <= shard.count; ++index) {
        if (!indices.contains(index)) missing.push_back(fmt::format("{}/{}", index, shard.count));
    }
    if (!missing.empty()) throw InputError(fmt::format("the results of shard {} are missing", join(missing, ", ")));
    auto next = merged.scenes.begin();
    for (const std::string& name : shard.suite) {
        const auto found =
            std::find_if(next, merged.scenes.end(), [&](const SceneResult& scene) { return scene.name == name; });
        if (found == merged.scenes.end())
            throw InputError(fmt::format("no shard has the result of the scene {}", name));
        std::iter_swap(next++, found);
    }
}

}  // namespace

Shard parse_shard(const std::string& text) {
    std::istringstream words(text);
    Shard shard;
    char slash = 0;
    words >> shard.index >> slash >> shard.count;
    if (words.fail() || !words.eof() || slash != '/' || shard.index < 1 || shard.index > shard.count ||
        shard.count > kMaxShards)
        throw InputError(
            fmt::format("--shard takes I/N, with I from 1 to N and N up to {}, not \"{}\"", kMaxShards, text));
    return shard;
}

std::vector<SceneHome> scenes_of_shard(const std::vector<SceneHome>& scenes, const Shard& shard) {
    std::vector<int64_t> work(scenes.size());
    std::transform(scenes.begin(), scenes.end(), work.begin(), estimate_work);
    std::vector<size_t> order(scenes.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](size_t a, size_t b) {
        return std::tie(work[b], scenes[a].name) < std::tie(work[a], scenes[b].name);
    });
    const int64_t fair_share = std::accumulate(work.begin(), work.end(), int64_t{0}) / shard.count;
    std::vector<int64_t> loads(shard.count);
    std::set<size_t> own;
    for (const size_t scene : order) {
        const size_t chosen = choose_shard(scenes[scene].name, fair_share - work[scene], loads);
        loads[chosen] += work[scene];
        if (static_cast<int>(chosen) + 1 == shard.index) own.insert(scene);
    }
    std::vector<SceneHome> dealt(own.size());
    std::transform(own.begin(), own.end(), dealt.begin(), [&](size_t scene) { return scenes[scene]; });
    return dealt;
}

Results merge_results(const std::vector<ResultsFile>& parts) {
    Results merged = parts.at(0).results;
    merged.scenes.clear();
    merged.shard.reset();
    std::set<int> indices;
    std::set<std::string> paths;
    ReadLog inputs;
    for (const ResultsFile& part : parts) {
        require_same_run(part, parts[0]);
        const std::optional<Shard>& shard = part.results.shard;
        if (shard && !indices.insert(shard->index).second)
            throw InputError({part.path}, fmt::format("shard {}/{} is given twice", shard->index, shard->count));
        for (const SceneResult& scene : part.results.scenes) {
            if (!paths.insert(scene.path + '\n' + scene.name).second)
                throw InputError({part.path}, fmt::format("the scene {} is given twice", scene.name));
            merged.scenes.push_back(scene);
            for (const auto& [path, hash] : scene.inputs) {
                if (inputs.emplace(path, hash).first->second != hash)
                    throw InputError(
                        {part.path},
                        fmt::format("its scenes and earlier ones read different versions of {}", display_path(path)));
            }
        }
        merged.date = std::max(merged.date, part.results.date);
        merged.revision.dirty = merged.revision.dirty || part.results.revision.dirty;
    }
    if (const std::optional<Shard>& shard = parts[0].results.shard) complete(merged, *shard, indices);
    if (merged.scenes.empty()) throw InputError({parts[0].path}, "holds no scene");
    return merged;
}

}  // namespace squall
