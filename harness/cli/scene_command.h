#pragma once

#include "cli/command_line.h"
#include "suite/worker.h"

namespace squall {

/// What the commands that draw scenes share: the choice of device, the worker, progress and the report.
class SceneCommand : public Command {
protected:
    void declare_device(Arguments& arguments);
    /// Does a job like `pattern` for each scene.
    [[nodiscard]] Fault run_scenes(const std::vector<SceneHome>& scenes, Job pattern, const Output& output) const;

private:
    DeviceChoice device_;
    bool no_cache_ = false;
};

}  // namespace squall
