#pragma once

#include <stdexcept>
#include <string>

namespace squall {

/// Whose fault a failure is. The values are the exit codes of the command line.
enum class Fault { kNone = 0, kCheck = 1, kInput = 2, kMachine = 3 };

/// A place in a file. Lines and columns count from 1; a binary file's fault is at 1:1.
struct Place {
    std::string path;
    int line = 1;
    int column = 1;
};

/// `path:line:column: message`, the form that editors and CI systems link to.
std::string diagnostic(const Place& place, const std::string& message);

class Error : public std::runtime_error {
public:
    Error(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}
    [[nodiscard]] Fault fault() const { return fault_; }

private:
    Fault fault_;
};

/// Bad usage, or a file that cannot be read as what it should be.
struct InputError : Error {
    explicit InputError(const std::string& message) : Error(Fault::kInput, message) {}
    InputError(const Place& place, const std::string& message) : InputError(diagnostic(place, message)) {}
};

/// A shader that does not compile, or does not fit the slot it was put in.
struct ShaderError : Error {
    ShaderError(const Place& place, const std::string& message) : Error(Fault::kCheck, diagnostic(place, message)) {}
};

/// No usable device, a full disk, a driver that failed.
struct MachineError : Error {
    explicit MachineError(const std::string& message) : Error(Fault::kMachine, message) {}
};

/// An exception that is not ours, such as running out of memory, is the machine's fault.
Fault fault_of(const std::exception& error);

}  // namespace squall
