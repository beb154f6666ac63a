#pragma once

#include "cli/command_line.h"
#include "suite/runner.h"

namespace squall {

/// What the commands that draw scenes share: the choice of device, the runner, progress and the report.
class SceneCommand : public Command {
protected:
    using SceneWork = std::function<SceneResult(const SceneHome&)>;

    static void declare_scenes(Arguments& arguments, std::vector<std::string>& paths);
    void declare_device(Arguments& arguments);
    /// As if `--no-cache` had been given.
    void forgo_cache() { no_cache_ = true; }
    /// Made on first use, with the options that were given.
    Runner& runner();
    /// Does `work` for each scene, and shows progress and errors as it goes.
    Results collect(const std::vector<SceneHome>& scenes, const SceneWork& work);
    /// Does a job like `pattern` for each scene.
    Results collect(const std::vector<SceneHome>& scenes, Job pattern);

private:
    DeviceChoice device_;
    bool no_cache_ = false;
    std::optional<Runner> runner_;
    std::string count_;
};

/// Prints the error of one of the scenes of `results` in full, unless an earlier one had the same.
void show_error(const Results& results, const SceneResult& scene);

/// Reports results as tables and as JSON, and gives their fault.
Fault report_results(const Results& results, const Output& output);

/// The options that put results in the forms that CI systems read.
class CiOutputs {
public:
    void declare(Arguments& arguments);
    /// Writes the results that `produce` gives. When it throws, the error is written in their place, so that an earlier
    /// run's files are not left standing as this one's.
    Results write(const std::function<Results()>& produce, const Output& output) const;

private:
    void write_files(const Results& results, const Output& output) const;

    std::string junit_path_;
    std::string markdown_path_;
    bool annotate_ = false;
};

}  // namespace squall
