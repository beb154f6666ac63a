#include <fmt/core.h>

#include "base/file_source.h"
#include "base/git.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/text.h"

namespace squall {
namespace {

/// The object that a Git LFS pointer names. Empty for any other file.
std::string lfs_object(std::string_view bytes) {
    constexpr std::string_view kKey = "\noid sha256:";
    constexpr size_t kDigits = 64;
    if (bytes.size() > 1024 || !bytes.starts_with("version https://git-lfs") || !contains(bytes, kKey)) return "";
    const std::string id(bytes.substr(bytes.find(kKey) + kKey.size(), kDigits));
    return id.size() == kDigits && id.find_first_not_of("0123456789abcdef") == std::string::npos ? id : "";
}

class GitSource final : public FileSource {
public:
    GitSource(Repository repository, const std::string& revision)
        : repository_(std::move(repository)),
          commit_(repository_.resolve(revision)),
          git_({"git", "-C", repository_.top(), "cat-file", "--batch=%(objecttype) %(objectsize)",
                "--follow-symlinks"}) {
        // A copy of squall that is installed inside the work tree is no part of the history.
        const std::string built_in = installed_path("share/squall/shaders");
        const std::string inside = path_inside(repository_.top(), built_in);
        if (!inside.empty() && fetch(inside).type != "tree") untracked_ = built_in;
    }

private:
    struct Object {
        std::string type, bytes;
    };

    std::optional<std::string> load(const std::string& absolute) override {
        const std::string inside = path_inside(repository_.top(), absolute);
        if (inside.empty() || (!untracked_.empty() && !path_inside(untracked_, absolute).empty()))
            return disk_.find(absolute);
        Object object = fetch(inside);
        if (object.type == "missing" || object.type == "dangling" || object.type == "notdir") return std::nullopt;
        // A link that leaves the repository. Git gives what remains of the path, from the top.
        if (object.type == "symlink") return disk_.find(path_join(repository_.top(), object.bytes));
        if (object.type != "blob") throw InputError({inside}, "is not a file in commit " + commit_);
        const std::string id = lfs_object(object.bytes);
        return id.empty() ? std::move(object.bytes) : load_large_file(id, inside);
    }

    Object fetch(const std::string& inside) {
        if (contains(inside, "\n")) throw InputError({inside}, "git cannot be asked for a name with a line break");
        if (stuck_) throw MachineError("git cat-file is still sending a file that is too large");
        git_.write(fmt::format("{}:{}\n", commit_, inside));
        const std::string header = answer(git_.read_line(kGitTimeoutSeconds));
        if (header.ends_with(" missing")) return {"missing"};
        const size_t size = std::stoull(header.substr(header.rfind(' ')));
        stuck_ = size > kMaxFileBytes;
        if (stuck_) {
            throw InputError({inside}, fmt::format("has {} bytes; the limit is {}", size, kMaxFileBytes));
        }
        Object object{header.substr(0, header.find(' ')), answer(git_.read(size + 1, kGitTimeoutSeconds))};
        object.bytes.pop_back();
        return object;
    }

    std::string load_large_file(const std::string& id, const std::string& inside) {
        if (lfs_folder_.empty()) {
            const std::string storage = repository_.ask_line({"config", "lfs.storage"});
            lfs_folder_ =
                path_join(path_join(repository_.top(), repository_.ask_line({"rev-parse", "--git-common-dir"})),
                          storage.empty() ? "lfs" : storage);
        }
        std::optional<std::string> bytes =
            disk_.find(fmt::format("{}/objects/{}/{}/{}", lfs_folder_, id.substr(0, 2), id.substr(2, 2), id));
        if (!bytes) {
            throw InputError({inside}, fmt::format("is kept in Git LFS and has not been fetched; run `git lfs fetch "
                                                   "origin {}`",
                                                   commit_));
        }
        return std::move(*bytes);
    }

    static std::string answer(std::optional<std::string> reply) {
        if (!reply) throw MachineError("git cat-file stopped answering");
        return std::move(*reply);
    }

    Repository repository_;
    std::string commit_;
    Process git_;
    bool stuck_ = false;
    DiskSource disk_;
    std::string untracked_;
    std::string lfs_folder_;
};

}  // namespace

std::unique_ptr<FileSource> open_git_revision(const std::string& folder, const std::string& revision) {
    return std::make_unique<GitSource>(Repository(folder), revision);
}

}  // namespace squall
