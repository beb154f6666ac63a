#include <fmt/core.h>

#include <array>

#include "base/file_source.h"
#include "base/paths.h"
#include "base/text.h"
#include "cli/command_line.h"
#include "godot/project_paths.h"
#include "godot/starter.h"
#include "report/json_values.h"

namespace squall {
namespace {

using godot::StarterFile;

constexpr std::array kStatuses{"written", "kept", "skipped"};

std::string init_text(const std::vector<StarterFile>& files) {
    std::string text;
    std::array<size_t, kStatuses.size()> scenes{};
    for (const StarterFile& file : files) {
        const auto status = static_cast<size_t>(file.status);
        if (!file.material.empty()) ++scenes[status];
        text += fmt::format("{:8}{}\n", kStatuses[status], file.path.empty() ? file.material : file.path);
        if (!file.unset_samplers.empty()) text += "        unset samplers: " + join(file.unset_samplers, ", ") + "\n";
        for (const std::string& note : file.notes) text += "        " + join(split(note, "\n"), "\n        ") + "\n";
    }
    return text + fmt::format("{} written, {} kept, {} skipped{}\n", count_of(scenes[0], "scene"), scenes[1], scenes[2],
                              scenes[0] > 0 ? "; `squall approve` draws them into golden/, for you to look at" : "");
}

Json file_json(const StarterFile& file) {
    return {{"status", kStatuses[static_cast<size_t>(file.status)]},
            {"path", file.path},
            {"material", file.material},
            {"unset_samplers", file.unset_samplers},
            {"notes", file.notes}};
}

class InitCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.optional("folder", folder_,
                           "The project; by default, the nearest folder with a project.godot, or the current one");
    }

    Fault run(const Output& output) override {
        DiskSource disk;
        if (folder_.empty()) folder_ = godot::nearest_folder_with(disk, ".", godot::kGodotProjectFile).value_or(".");
        const std::vector<StarterFile> files = godot::start_project(absolute_path(folder_));
        output.report(init_text(files), [&] {
            return text_of({{"format", "squall-init"}, {"version", 1}, {"files", list_json(files, file_json)}});
        });
        return Fault::kNone;
    }

private:
    std::string folder_;
};

const bool kInitAdded = add_command(
    {"init", "Write a starter scene for each material of a Godot project", std::make_shared<InitCommand>()});

}  // namespace
}  // namespace squall
