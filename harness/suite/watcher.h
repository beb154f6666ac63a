#pragma once

#include "suite/runner.h"

namespace squall {

/// Keeps a suite's results in step with its files. It polls, so it sees a file that an editor replaces, one that
/// appears where none was, and one on a network share.
class Watcher {
public:
    /// `paths` are as for `find_scenes`. `runner` must outlive it.
    Watcher(Runner& runner, std::vector<std::string> paths) : runner_(runner), paths_(std::move(paths)) {}

    /// Runs the scenes that are new or whose files have changed, and gives their results. Empty when the suite is as it
    /// was. Throws InputError when the scenes or the project's settings cannot be read, and may be called again.
    std::optional<Results> refresh();
    /// The latest result of every scene.
    [[nodiscard]] const Results& results() const { return results_; }

private:
    using Stamps = std::map<std::string, std::string>;

    [[nodiscard]] Stamps stamps_of(const std::vector<SceneHome>& scenes) const;
    SceneResult run(const SceneHome& home);

    Runner& runner_;
    std::vector<std::string> paths_;
    Results results_;
    std::map<std::string, ReadLog> watched_;  ///< By scene.
    Stamps stamps_;
};

}  // namespace squall
