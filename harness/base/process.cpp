#include "base/process.h"

#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>
#include <utility>

#include "base/error.h"

namespace squall {

Process::Process(const std::vector<std::string>& arguments, int errors) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw MachineError(fmt::format("cannot make a socket pair: {}", std::strerror(errno)));
    }
    std::vector<std::string> words = arguments;
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    if (errors >= 0) posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    const int error = posix_spawnp(&id_, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
        throw MachineError(fmt::format("cannot start {}: {}", arguments[0], std::strerror(error)));
    }
    socket_ = ends[0];
}

Process::~Process() {
    if (id_ > 0) {
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }
    close(socket_);
}

void Process::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const ssize_t sent = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent <= 0) return;
        bytes.remove_prefix(sent);
    }
}

bool Process::fill(double timeout_seconds) {
    pollfd wanted{socket_, POLLIN, 0};
    timed_out_ = TEMP_FAILURE_RETRY(poll(&wanted, 1, static_cast<int>(timeout_seconds * 1000))) == 0;
    if (timed_out_) return false;
    std::array<char, 65536> buffer{};
    const ssize_t count = recv(socket_, buffer.data(), buffer.size(), 0);
    if (count > 0) pending_.append(buffer.data(), count);
    return count > 0;
}

std::optional<std::string> Process::read(size_t count, double timeout_seconds) {
    while (pending_.size() < count) {
        if (!fill(timeout_seconds)) return std::nullopt;
    }
    std::string bytes = pending_.substr(0, count);
    pending_.erase(0, count);
    return bytes;
}

std::optional<std::string> Process::read_line(double timeout_seconds) {
    while (pending_.find('\n') == std::string::npos) {
        if (!fill(timeout_seconds)) return std::nullopt;
    }
    std::string line = pending_.substr(0, pending_.find('\n'));
    pending_.erase(0, line.size() + 1);
    return line;
}

std::string Process::stop() {
    int status = 0;
    kill(id_, SIGKILL);  // A child that is already dying keeps the status it is dying with.
    waitpid(id_, &status, 0);
    id_ = -1;
    if (WIFSIGNALED(status)) return fmt::format("signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
    return fmt::format("exit code {}", WEXITSTATUS(status));
}

ProgramOutcome Process::finish(double timeout_seconds) {
    shutdown(socket_, SHUT_WR);
    while (fill(timeout_seconds)) {
    }
    if (timed_out_) kill(id_, SIGKILL);
    int status = 0;
    waitpid(std::exchange(id_, -1), &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, std::exchange(pending_, {})};
}

ProgramOutcome run_program(const std::vector<std::string>& arguments, double timeout_seconds) {
    const std::unique_ptr<FILE, int (*)(FILE*)> errors(std::tmpfile(), std::fclose);
    if (!errors) throw MachineError(fmt::format("cannot make a temporary file: {}", std::strerror(errno)));
    ProgramOutcome outcome = Process(arguments, fileno(errors.get())).finish(timeout_seconds);
    std::rewind(errors.get());
    outcome.err.resize(4096);
    outcome.err.resize(std::fread(outcome.err.data(), 1, outcome.err.size(), errors.get()));
    return outcome;
}

}  // namespace squall
