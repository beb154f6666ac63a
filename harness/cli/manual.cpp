#include <fmt/core.h>

#include <map>

#include "base/text.h"
#include "cli/command_line.h"
#include "cli/synopsis.h"
#include "stream/stream_writer.h"

namespace squall {
namespace {

class ManualCommand final : public Command {
public:
    void declare(Arguments& arguments) override { arguments.required("form", form_, "man, bash, zsh or fish"); }

    Fault run(const Output& output) override {
        const std::map<std::string, decltype(&man_page)> writers{
            {"man", man_page}, {"bash", bash_completion}, {"zsh", zsh_completion}, {"fish", fish_completion}};
        if (!writers.contains(form_))
            throw InputError(fmt::format("unknown form \"{}\"; {}", form_, suggest(form_, names_in(writers))));
        const std::string text = writers.at(form_)(command_synopses());
        output.report(text, [&] { return fmt::format("{{\"text\": {}}}\n", json_string(text)); });
        return Fault::kNone;
    }

private:
    std::string form_;
};

const bool kManualAdded =
    add_command({"manual", "Print the man page, or a shell's completion", std::make_shared<ManualCommand>()});

}  // namespace
}  // namespace squall
