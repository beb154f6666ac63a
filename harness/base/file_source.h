#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"

namespace squall {

constexpr size_t kMaxFileBytes = size_t{1} << 30U;

/// Content hashes by absolute path. A file that was looked for and not found has an empty hash. One that
/// could not be read, or that changed between two reads, has a word there, which equals no hash.
using ReadLog = std::map<std::string, std::string>;

/// Where every input comes from. It remembers what was read, so a result can say what it depends on.
/// Not for use by two threads at once.
class FileSource {
public:
    FileSource() = default;
    FileSource(const FileSource&) = delete;
    FileSource& operator=(const FileSource&) = delete;
    virtual ~FileSource() = default;

    /// The file's bytes, or empty when there is none. Throws InputError when it is there but unreadable.
    std::optional<std::string> find(const std::string& path);
    /// The same, but a missing file is an InputError, at `named_at` when another file asked for it.
    std::string read(const std::string& path, const std::optional<Place>& named_at = std::nullopt);
    /// What has been read since the last call.
    ReadLog take_log();

private:
    virtual std::optional<std::string> load(const std::string& absolute) = 0;

    ReadLog log_;
};

class DiskSource final : public FileSource {
    std::optional<std::string> load(const std::string& absolute) override;
};

/// Files held in memory in front of another source, which must outlive it. With none behind it, it is
/// a whole file system for a test.
class OverlaySource final : public FileSource {
public:
    explicit OverlaySource(FileSource* behind = nullptr) : behind_(behind) {}
    void put(const std::string& path, std::string bytes);
    /// Makes a file of the source behind look absent.
    void hide(const std::string& path);

private:
    std::optional<std::string> load(const std::string& absolute) override;

    FileSource* behind_;
    std::map<std::string, std::optional<std::string>> files_;
};

/// Tells whether a source still holds what a log says. It reads each file once, and does not see later changes.
class InputChecker {
public:
    /// `files` must outlive the checker.
    explicit InputChecker(FileSource& files) : files_(files) {}

    /// The paths of `log` that now differ.
    std::vector<std::string> changed(const ReadLog& log);
    void forget() { hashes_.clear(); }

private:
    FileSource& files_;
    ReadLog hashes_;
};

/// A file's size and time of change, following links. Empty when there is no such file.
std::string file_stamp(const std::string& path);

/// The git repository that holds `folder`, as it was at `revision`. Nothing is checked out. Files outside
/// the repository come from disk. Throws InputError when there is no such repository or revision.
std::unique_ptr<FileSource> open_git_revision(const std::string& folder, const std::string& revision);

}  // namespace squall
