#include "base/file_source.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <utility>

#include "base/hash.h"
#include "base/paths.h"

namespace squall {
namespace {

constexpr const char* kUnreadable = "unreadable";

}  // namespace

std::optional<std::string> FileSource::find(const std::string& path) {
    const std::string absolute = absolute_path(path);
    const auto [entry, is_new] = log_.try_emplace(absolute, kUnreadable);
    std::optional<std::string> bytes = load(absolute);
    const std::string hash = bytes ? content_hash(*bytes) : "";
    entry->second = is_new || entry->second == hash ? hash : "unsteady";
    return bytes;
}

std::string FileSource::read(const std::string& path, const std::optional<Place>& named_at) {
    std::optional<std::string> bytes = find(path);
    if (bytes) return std::move(*bytes);
    if (named_at) throw InputError(*named_at, "there is no file " + path);
    throw InputError({path}, "there is no such file");
}

ReadLog FileSource::take_log() {
    return std::exchange(log_, {});
}

std::optional<std::string> DiskSource::load(const std::string& absolute) {
    namespace fs = std::filesystem;
    const auto refuse = [&](const std::string& why) { return InputError({display_path(absolute)}, why); };
    std::error_code error;
    const fs::file_status status = fs::status(absolute, error);
    if (status.type() == fs::file_type::not_found) return std::nullopt;
    if (error) throw refuse("cannot be read: " + error.message());
    if (!fs::is_regular_file(status))
        throw refuse(fs::is_directory(status) ? "is a folder, not a file" : "is not a plain file");
    const size_t size = fs::file_size(absolute);
    if (size > kMaxFileBytes) throw refuse(fmt::format("has {} bytes; the limit is {}", size, kMaxFileBytes));
    std::string bytes(size, '\0');
    if (!std::ifstream(absolute, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw refuse(fmt::format("cannot be read: {}", std::strerror(errno)));
    }
    return bytes;
}

void OverlaySource::put(const std::string& path, std::string bytes) {
    files_[absolute_path(path)] = std::move(bytes);
}

void OverlaySource::hide(const std::string& path) {
    files_[absolute_path(path)] = std::nullopt;
}

std::optional<std::string> OverlaySource::load(const std::string& absolute) {
    if (const auto held = files_.find(absolute); held != files_.end()) return held->second;
    return behind_ != nullptr ? behind_->find(absolute) : std::nullopt;
}

std::vector<std::string> InputChecker::changed(const ReadLog& log) {
    std::vector<std::string> paths;
    for (const auto& [path, hash] : log) {
        const auto [known, is_new] = hashes_.try_emplace(path);
        try {
            if (const auto bytes = is_new ? files_.find(path) : std::nullopt) known->second = content_hash(*bytes);
        } catch (const InputError&) {
            known->second = kUnreadable;
        }
        if (known->second != hash) paths.push_back(path);
    }
    return paths;
}

std::string file_stamp(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) return "";
    return fmt::format("{} {}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

}  // namespace squall
