#include "cli/command_line.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include <map>

#include "base/paths.h"
#include "base/text.h"
#include "cli/synopsis.h"
#include "report/json.h"
#include "report/terminal.h"

namespace squall {
namespace {

std::map<std::string, CommandEntry>& commands() {
    static std::map<std::string, CommandEntry> entries;
    return entries;
}

CLI::App& declare_command(CLI::App& app, const CommandEntry& entry, Output& output) {
    CLI::App& command = *app.add_subcommand(entry.name, entry.summary);
    Arguments arguments(command);
    entry.command->declare(arguments);
    arguments.optional("--json", output.json_path,
                       "Write the report as JSON to this file, or with - to standard output");
    return command;
}

ArgumentSynopsis synopsis_of(const CLI::Option& option) {
    ArgumentSynopsis synopsis{{},
                              option.get_description(),
                              option.get_items_expected_max() > 0,
                              option.get_required(),
                              option.get_expected_max() > 1};
    for (const std::string& name : option.get_snames()) synopsis.names.push_back("-" + name);
    for (const std::string& name : option.get_lnames()) synopsis.names.push_back("--" + name);
    if (synopsis.names.empty()) synopsis.names.push_back(option.get_name(true));
    return synopsis;
}

void complain(const std::string& message) {
    fmt::print(stderr, "{}\n", printable(message));
}

Fault run_reporting_errors(Command& command, const Output& output) {
    try {
        return command.run(output);
    } catch (const std::exception& error) {
        complain(error.what());
        // An earlier run's report must not be left standing as this one's.
        output.report("", [&] { return error_json(error.what()); });
        return fault_of(error);
    }
}

}  // namespace

void Arguments::required(const std::string& name, std::string& value, const std::string& help) {
    app_.add_option(name, value, help)->required();
}

void Arguments::optional(const std::string& name, std::string& value, const std::string& help) {
    app_.add_option(name, value, help);
}

void Arguments::number(const std::string& name, std::optional<double>& value, double min, double max,
                       const std::string& help) {
    const auto store = [&value, name, min, max](double given) {
        if (!(given >= min && given <= max))
            throw CLI::ValidationError(name, fmt::format("must be from {} to {}", min, max));
        value = given;
    };
    app_.add_option_function<double>(name, store, help);
}

void Arguments::count(const std::string& name, int& value, int max, const std::string& help) {
    app_.add_option(name, value, help)->check(CLI::Range(1, max));
}

void Arguments::list(const std::string& name, std::vector<std::string>& values, const std::string& help) {
    app_.add_option(name, values, help)->allow_extra_args(!name.starts_with('-'));
}

void Arguments::flag(const std::string& name, bool& value, const std::string& help) {
    app_.add_flag(name, value, help);
}

void Output::say(const std::string& text) const {
    // With `--json -`, standard output holds nothing else.
    fmt::print(json_path == "-" ? stderr : stdout, "{}", printable(text));
}

void Output::report(const std::string& text, const std::function<std::string()>& json) const {
    say(text);
    if (json_path == "-") fmt::print("{}", json());
    if (std::fflush(stdout) != 0) throw MachineError("standard output cannot be written");
    if (!json_path.empty() && json_path != "-") write_file(json_path, json());
}

bool add_command(CommandEntry entry) {
    const std::string name = entry.name;
    return commands().emplace(name, std::move(entry)).second;
}

std::vector<CommandSynopsis> command_synopses() {
    CLI::App app;
    Output unused;
    std::vector<CommandSynopsis> synopses;
    for (const auto& [name, entry] : commands()) {
        synopses.push_back({name, entry.summary});
        for (const CLI::Option* option : declare_command(app, entry, unused).get_options())
            synopses.back().arguments.push_back(synopsis_of(*option));
    }
    return synopses;
}

Fault dispatch(int argc, char** argv) try {
    CLI::App app("Draws Luanti weather without a GPU, and checks it against golden frames.", "squall");
    app.set_version_flag("--version", "squall " SQUALL_VERSION);
    app.require_subcommand(0, 1);
    Output output;
    if (argc > 1 && argv[1][0] != '-' && !commands().contains(argv[1]))
        throw InputError(fmt::format("unknown command \"{}\"; {}", argv[1], suggest(argv[1], names_in(commands()))));
    for (const auto& [name, entry] : commands()) declare_command(app, entry, output);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Fault::kNone : Fault::kInput;
    }
    for (const auto& [name, entry] : commands()) {
        if (app.got_subcommand(name)) return run_reporting_errors(*entry.command, output);
    }
    complain(app.help());
    return Fault::kInput;
} catch (const std::exception& error) {
    complain(error.what());
    return fault_of(error);
}

}  // namespace squall
