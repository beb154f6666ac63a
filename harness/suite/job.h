#pragma once

#include <array>
#include <functional>

#include "scene/project.h"
#include "suite/results.h"

namespace squall {

class Studio;

/// What `render` asks for beyond the scene.
struct RenderOptions {
    std::string output;
    std::string frame;  ///< Empty for the scene's own look.
    std::optional<double> at_seconds;
    std::optional<std::array<int, 2>> size;
    std::string channel;
    std::vector<std::string> settings;  ///< Each `NAME=VALUE`.
    std::string revision;               ///< Empty for the files on disk.
    int repeat = 1;
};

/// One scene's work, as a value that can be sent to a worker.
struct Job {
    enum class Kind : uint8_t { kRun, kApprove, kRender };

    Kind kind = Kind::kRun;
    SceneHome home;
    RenderOptions render;
};

/// Told what is about to be worked on: a frame's or a measure's name.
using Progress = std::function<void(const std::string& step)>;

/// Does a job in this process. What goes wrong is in the result, not thrown.
SceneResult run_job(Studio& studio, const Job& job, const Progress& progress);

}  // namespace squall
