#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace squall {

struct ProgramOutcome {
    int code = -1;
    std::string out, err;
};

/// A child process whose standard input and output are one socket that we hold. No shell is involved.
/// Destroying it kills the child.
class Process {
public:
    /// `arguments[0]` is looked up on PATH. Throws MachineError when it cannot be started. The child's standard
    /// error is the descriptor `errors`, or ours.
    explicit Process(const std::vector<std::string>& arguments, int errors = -1);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// A child that has gone is not an error here: the next read reports it.
    void write(std::string_view bytes) const;
    /// The next line without its end. Empty when the child closed its output or the time ran out.
    std::optional<std::string> read_line(double timeout_seconds);
    /// The next `count` bytes, likewise.
    std::optional<std::string> read(size_t count, double timeout_seconds);
    /// Whether the last read that gave nothing did so because the time ran out.
    [[nodiscard]] bool timed_out() const { return timed_out_; }
    /// Kills the child if it still runs, and says how it ended: "exit code 1", "signal 11 (...)".
    std::string stop();

    /// Reads until the child closes its output, and waits for it. The code is -1 when it was killed or ran out of time.
    ProgramOutcome finish(double timeout_seconds);

private:
    bool fill(double timeout_seconds);

    pid_t id_ = -1;
    int socket_ = -1;
    bool timed_out_ = false;
    std::string pending_;
};

/// Runs a program to its end with no input, and keeps what it prints. Throws MachineError when it cannot be started.
ProgramOutcome run_program(const std::vector<std::string>& arguments, double timeout_seconds);

}  // namespace squall
