#pragma once

#include <optional>
#include <string>
#include <vector>

namespace squall {

constexpr double kGitTimeoutSeconds = 60;

struct Commit {
    std::string hash, author, date, subject;
};

/// The first ten digits of a commit's hash.
std::string short_hash(const std::string& hash);

/// Asks git about a repository. It changes no commit, branch or file there.
class Repository {
public:
    /// The one that holds `folder`, which need not exist. Throws InputError when there is none.
    explicit Repository(const std::string& folder);

    /// The top of the work tree, absolute.
    [[nodiscard]] const std::string& top() const { return top_; }
    /// What git prints, run at the top with paths taken literally. Throws InputError with git's words when it fails.
    [[nodiscard]] std::string ask(const std::vector<std::string>& arguments) const;
    /// The first line that git prints. Empty when it fails.
    [[nodiscard]] std::string ask_line(const std::vector<std::string>& arguments) const;

    /// The full hash of the commit that `revision` names, or empty.
    [[nodiscard]] std::string find_commit(const std::string& revision) const;
    /// The same, but an unknown revision is an InputError.
    [[nodiscard]] std::string resolve(const std::string& revision) const;
    /// The commits that `git rev-list` gives for these arguments.
    [[nodiscard]] std::vector<Commit> commits(const std::vector<std::string>& arguments) const;
    /// The end of a message about missing history: how to fetch it in a shallow clone, and otherwise nothing.
    [[nodiscard]] std::string shallow_advice() const;

private:
    std::string top_;
};

}  // namespace squall
