#include <fmt/core.h>

#include "base/text.h"
#include "cli/synopsis.h"

// Each shell is offered the commands, then a command's options, and file names everywhere else.
namespace squall {
namespace {

/// A backslash before each of the `special` letters.
std::string escaped(std::string_view text, std::string_view special) {
    std::string result;
    for (const char letter : text) {
        if (special.find(letter) != std::string_view::npos) result += '\\';
        result += letter;
    }
    return result;
}

std::string fish_quote(std::string_view text) {
    return "'" + escaped(text, "\\'") + "'";
}

}  // namespace

std::string bash_completion(const std::vector<CommandSynopsis>& commands) {
    std::string names;
    std::string cases;
    for (const CommandSynopsis& command : commands) {
        names += command.name + ' ';
        std::vector<std::string> options;
        for (const ArgumentSynopsis& argument : command.arguments) {
            if (argument.is_option()) options.push_back(join(argument.names, " "));
        }
        cases += fmt::format("      {}) words='{}' ;;\n", command.name, join(options, " "));
    }
    return fmt::format(R"(# shellcheck shell=bash
_squall() {{
  local words=
  if ((COMP_CWORD == 1)); then
    words='{}--help --version'
  elif [[ $2 == -* ]]; then
    case ${{COMP_WORDS[1]}} in
{}    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _squall squall
)",
                       names, cases);
}

std::string zsh_completion(const std::vector<CommandSynopsis>& commands) {
    std::string names;
    std::string cases;
    for (const CommandSynopsis& command : commands) {
        names += fmt::format("    {}\n", shell_quote(command.name + ':' + command.summary));
        cases += fmt::format("  {}) _arguments", command.name);
        for (const ArgumentSynopsis& argument : command.arguments) {
            if (!argument.is_option()) continue;
            for (const std::string& name : argument.names) {
                cases += " \\\n    " + shell_quote(fmt::format("{}{}[{}]{}", argument.repeats ? "*" : "", name,
                                                               escaped(argument.help, "\\[]:"),
                                                               argument.takes_value ? ":value:_files" : ""));
            }
        }
        cases += " '*:file:_files' ;;\n";
    }
    return fmt::format(R"(#compdef squall
if ((CURRENT == 2)); then
  local -a names=(
{}  )
  _describe command names
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                       names, cases);
}

std::string fish_completion(const std::vector<CommandSynopsis>& commands) {
    std::string script;
    for (const CommandSynopsis& command : commands) {
        script += fmt::format("complete -c squall -n __fish_use_subcommand -f -a {} -d {}\n", command.name,
                              fish_quote(command.summary));
        for (const ArgumentSynopsis& argument : command.arguments) {
            if (!argument.is_option()) continue;
            script += fmt::format("complete -c squall -n '__fish_seen_subcommand_from {}'", command.name);
            for (const std::string& name : argument.names)
                script += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
            script += fmt::format("{} -d {}\n", argument.takes_value ? " -r" : "", fish_quote(argument.help));
        }
    }
    return script;
}

}  // namespace squall
