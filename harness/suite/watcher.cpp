#include "suite/watcher.h"

#include <algorithm>
#include <filesystem>
#include <thread>

#include "base/paths.h"

namespace squall {
namespace {

constexpr std::chrono::milliseconds kSettling(20);  // An editor may save in more than one write.

/// What a scene may have read, when its worker was killed before it could say.
ReadLog likely_inputs(const SceneHome& home, const ReadLog& earlier) {
    std::vector<std::string> paths{home.path, path_join(home.project_root, kProjectFile)};
    for (const auto& [path, hash] : earlier) paths.push_back(path);
    std::error_code ignored;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(path_join(home.project_root, "shaders"), ignored)) {
        if (entry.is_regular_file(ignored)) paths.push_back(entry.path());
    }
    DiskSource disk;
    for (const std::string& path : paths) disk.find(path);
    return disk.take_log();
}

}  // namespace

Watcher::Stamps Watcher::stamps_of(const std::vector<SceneHome>& scenes) const {
    Stamps stamps;
    const auto add = [&](const std::string& path) {
        if (!stamps.contains(path)) stamps[path] = file_stamp(path);
    };
    for (const SceneHome& home : scenes) {
        add(home.path);
        if (!watched_.contains(home.path)) continue;
        for (const auto& [path, hash] : watched_.at(home.path)) add(path);
    }
    return stamps;
}

SceneResult Watcher::run(const SceneHome& home) {
    // Taken first, so that a fix which is saved while the scene hangs is seen as a change.
    ReadLog likely;
    try {
        likely = likely_inputs(home, watched_[home.path]);
    } catch (const InputError&) {
        likely = {{home.path, ""}};  // The run says which file cannot be read.
    }
    SceneResult result = runner_.run({Job::Kind::kRun, home});
    ReadLog& watched = watched_[home.path] = result.inputs.empty() ? likely : result.inputs;
    watched.insert(result.references.begin(), result.references.end());
    return result;
}

std::optional<Results> Watcher::refresh() {
    const std::vector<SceneHome> scenes = find_scenes(paths_);
    // Stamps are taken before contents are read, so a save at any moment is seen now or next time.
    Stamps stamps = stamps_of(scenes);
    if (stamps == stamps_) return std::nullopt;
    std::this_thread::sleep_for(kSettling);
    runner_.forget_files();
    DiskSource disk;
    InputChecker checker(disk);
    Results fresh{.root = scenes[0].project_root};
    Results all = fresh;
    const std::map<std::string, ReadLog> before = watched_;
    try {
        for (const SceneHome& home : scenes) {
            const auto known = std::find_if(results_.scenes.begin(), results_.scenes.end(),
                                            [&](const SceneResult& scene) { return scene.path == home.path; });
            const bool current = known != results_.scenes.end() && checker.changed(watched_[home.path]).empty();
            all.scenes.push_back(current ? *known : fresh.scenes.emplace_back(run(home)));
        }
    } catch (const InputError&) {
        watched_ = before;
        throw;
    }
    stamps_ = std::move(stamps);
    if (fresh.scenes.empty() && all.scenes.size() == results_.scenes.size()) return std::nullopt;
    results_ = std::move(all);
    return fresh;
}

}  // namespace squall
