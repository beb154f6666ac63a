#pragma once

#include <string>
#include <vector>

namespace squall {

struct ArgumentSynopsis {
    std::vector<std::string> names;  ///< "-o" and "--output", or one name with no dash for a positional argument.
    std::string help;
    bool takes_value = false;
    bool required = false;
    bool repeats = false;

    [[nodiscard]] bool is_option() const { return names.front().starts_with('-'); }
};

struct CommandSynopsis {
    std::string name, summary;
    std::vector<ArgumentSynopsis> arguments;
};

/// What the commands declare, in the order of their names.
std::vector<CommandSynopsis> command_synopses();

std::string man_page(const std::vector<CommandSynopsis>& commands);
std::string bash_completion(const std::vector<CommandSynopsis>& commands);
std::string zsh_completion(const std::vector<CommandSynopsis>& commands);
std::string fish_completion(const std::vector<CommandSynopsis>& commands);

}  // namespace squall
