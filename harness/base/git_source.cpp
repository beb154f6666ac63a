#include <fmt/core.h>

#include "base/file_source.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/text.h"

namespace squall {
namespace {

constexpr double kGitTimeoutSeconds = 60;

class GitSource final : public FileSource {
public:
    GitSource(std::string top, std::string commit)
        : top_(std::move(top)),
          commit_(std::move(commit)),
          git_({"git", "-C", top_, "cat-file", "--batch=%(objecttype) %(objectsize)", "--follow-symlinks"}) {}

private:
    std::optional<std::string> load(const std::string& absolute) override {
        const std::string inside = path_inside(top_, absolute);
        if (inside.empty()) return disk_.find(absolute);
        if (contains(inside, "\n")) throw InputError({inside}, "git cannot be asked for a name with a line break");
        git_.write(fmt::format("{}:{}\n", commit_, inside));
        const std::string header = answer(git_.read_line(kGitTimeoutSeconds));
        if (header.ends_with(" missing")) return std::nullopt;
        const size_t size = std::stoull(header.substr(header.rfind(' ')));
        if (size > kMaxFileBytes)
            throw InputError({inside}, fmt::format("has {} bytes; the limit is {}", size, kMaxFileBytes));
        std::string bytes = answer(git_.read(size + 1, kGitTimeoutSeconds));
        bytes.pop_back();
        if (!header.starts_with("blob ")) throw InputError({inside}, "is not a file in commit " + commit_);
        return bytes;
    }

    static std::string answer(std::optional<std::string> reply) {
        if (!reply) throw MachineError("git cat-file stopped answering");
        return std::move(*reply);
    }

    std::string top_;
    std::string commit_;
    Process git_;
    DiskSource disk_;
};

}  // namespace

std::unique_ptr<FileSource> open_git_revision(const std::string& folder, const std::string& revision) {
    Process git({"git", "-C", folder, "rev-parse", "--show-cdup", "--verify", "--quiet", "--end-of-options",
                 revision + "^{commit}"});
    const std::optional<std::string> up = git.read_line(kGitTimeoutSeconds);
    if (!up) throw InputError(fmt::format("{} is not in a git repository", folder));
    const std::optional<std::string> commit = git.read_line(kGitTimeoutSeconds);
    if (!commit) throw InputError(fmt::format("git knows no commit \"{}\"", revision));
    return std::make_unique<GitSource>(absolute_path(path_join(folder, *up)), *commit);
}

}  // namespace squall
