#include <fmt/core.h>

#include "base/text.h"
#include "cli/synopsis.h"

namespace squall {
namespace {

constexpr const char* kOpening = R"(.TH SQUALL 1 "" "squall )" SQUALL_VERSION R"(" "User Commands"
.SH NAME
squall \- draw weather shaders without a GPU, and check them against golden frames
.SH SYNOPSIS
.B squall
.I command
.RI [ argument ...]
.SH DESCRIPTION
squall draws Godot shaders and captured Luanti weather on software Vulkan.
It compares the frames with golden images, and checks what it measured.
A project is the nearest folder that holds
.IR squall.toml ,
or else the current one.
.SH COMMANDS
)";

constexpr const char* kClosing = R"(.SH EXIT STATUS
.TP
.B 0
All passed.
.TP
.B 1
A comparison, an expectation or a shader failed, or a golden is missing.
.TP
.B 2
Bad usage, or input that cannot be read.
.TP
.B 3
No usable device, or another fault of the machine.
.SH ENVIRONMENT
.TP
.B XDG_CACHE_HOME
Compiled shaders and results are kept in its folder
.IR squall .
The default is
.IR ~/.cache .
.TP
.B SQUALL_PASSWORD
The password with which
.B capture
joins a server.
.SH SEE ALSO
The manual, in
.I share/doc/squall
under the install's prefix.
)";

/// Text that roff prints as it is, even at the start of a line.
std::string roff(std::string_view text) {
    std::string escaped = text.starts_with('.') || text.starts_with('\'') ? "\\&" : "";
    for (const char letter : text) escaped += letter == '\\' ? "\\e" : letter == '-' ? "\\-" : std::string(1, letter);
    return escaped;
}

std::string spelling(const ArgumentSynopsis& argument) {
    const std::string names = roff(join(argument.names, ", "));
    if (!argument.is_option()) return fmt::format("\\fI{}\\fR{}", names, argument.repeats ? "..." : "");
    return fmt::format("\\fB{}\\fR{}", names, argument.takes_value ? " \\fIvalue\\fR" : "");
}

}  // namespace

std::string man_page(const std::vector<CommandSynopsis>& commands) {
    std::string page = kOpening;
    for (const CommandSynopsis& command : commands) {
        page += fmt::format(".SS squall {}\n{}.\n", roff(command.name), roff(command.summary));
        for (const ArgumentSynopsis& argument : command.arguments) {
            page += fmt::format(".TP\n{}{}\n{}\n", spelling(argument), argument.required ? " (required)" : "",
                                roff(argument.help));
        }
    }
    return page + kClosing;
}

}  // namespace squall
