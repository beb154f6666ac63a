#include "base/git.h"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>

#include "base/error.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/text.h"

namespace squall {
namespace {

ProgramOutcome run_git(const std::string& folder, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"git", "-C", folder, "--no-optional-locks", "--literal-pathspecs"});
    return run_program(arguments, kGitTimeoutSeconds);
}

std::string first_line(const std::string& text) {
    return text.substr(0, text.find('\n'));
}

}  // namespace

std::string short_hash(const std::string& hash) {
    return hash.substr(0, 10);
}

Repository::Repository(const std::string& folder) {
    // A hook is given GIT_DIR alone, and git would then take whichever folder it runs in for the top.
    if (std::getenv("GIT_WORK_TREE") == nullptr) unsetenv("GIT_DIR");
    std::string start = absolute_path(folder);
    std::error_code error;
    while (start != "/" && !std::filesystem::is_directory(start, error)) start = parent_of(start);
    // The way up, and not the top's own name, so that paths keep any link that the user came through.
    const ProgramOutcome up = run_git(start, {"rev-parse", "--show-cdup"});
    if (up.code != 0) throw InputError(fmt::format("{} is not in a git repository: {}", folder, first_line(up.err)));
    top_ = path_join(start, first_line(up.out));
}

std::string Repository::ask(const std::vector<std::string>& arguments) const {
    ProgramOutcome outcome = run_git(top_, arguments);
    if (outcome.code != 0) throw InputError(fmt::format("git {} failed: {}", arguments[0], first_line(outcome.err)));
    return std::move(outcome.out);
}

std::string Repository::ask_line(const std::vector<std::string>& arguments) const {
    const ProgramOutcome outcome = run_git(top_, arguments);
    return outcome.code == 0 ? first_line(outcome.out) : "";
}

std::string Repository::find_commit(const std::string& revision) const {
    const std::string hash = ask_line({"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
    return hash.starts_with('^') ? "" : hash;
}

std::string Repository::resolve(const std::string& revision) const {
    std::string hash = find_commit(revision);
    if (hash.empty()) throw InputError(fmt::format("git knows no commit \"{}\"{}", revision, shallow_advice()));
    return hash;
}

std::vector<Commit> Repository::commits(const std::vector<std::string>& arguments) const {
    std::vector<std::string> words{"rev-list", "--no-commit-header", "--format=%H%x00 %an%x00 %cI%x00 %s"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    std::vector<Commit> found;
    for (const std::string& line : split(ask(words), "\n")) {
        // The space that starts each field keeps an empty one from being dropped.
        const std::vector<std::string> fields = split(line, std::string_view("\0", 1));
        found.push_back({fields.at(0), fields.at(1).substr(1), fields.at(2).substr(1), fields.at(3).substr(1)});
    }
    return found;
}

std::string Repository::shallow_advice() const {
    return ask_line({"rev-parse", "--is-shallow-repository"}) == "true"
               ? "; this clone is shallow, so run `git fetch --unshallow`"
               : "";
}

}  // namespace squall
