#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace squall {

/// Declares a subcommand's arguments. It keeps CLI11, which is slow to compile, in one file.
/// A name that starts with a dash is an option, and any other is positional.
class Arguments {
public:
    explicit Arguments(CLI::App& app) : app_(app) {}

    void required(const std::string& name, std::string& value, const std::string& help);
    void optional(const std::string& name, std::string& value, const std::string& help);
    void number(const std::string& name, std::optional<double>& value, double min, double max, const std::string& help);
    void count(const std::string& name, int& value, int max, const std::string& help);
    void list(const std::string& name, std::vector<std::string>& values, const std::string& help);
    void flag(const std::string& name, bool& value, const std::string& help);

private:
    CLI::App& app_;
};

/// Where a command's report goes: text to standard output, and JSON where `--json` says.
struct Output {
    std::string json_path;

    /// Text alone, ahead of the report.
    void say(const std::string& text) const;
    void report(const std::string& text, const std::function<std::string()>& json) const;
};

class Command {
public:
    Command() = default;
    Command(const Command&) = delete;
    Command& operator=(const Command&) = delete;
    virtual ~Command() = default;

    virtual void declare(Arguments& arguments) = 0;
    /// Throws Error when it cannot get as far as a report.
    virtual Fault run(const Output& output) = 0;
};

struct CommandEntry {
    const char* name;
    const char* summary;
    std::shared_ptr<Command> command;
};

/// Each command's file adds it while the program starts: `const bool kAdded = add_command({...});`
bool add_command(CommandEntry entry);

/// Parses the command line and runs the command that it names.
Fault dispatch(int argc, char** argv);

}  // namespace squall
