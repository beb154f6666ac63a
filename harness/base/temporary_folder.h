#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include "base/error.h"

namespace squall {

/// Makes an empty folder among the system's temporary files. Throws MachineError.
inline std::string make_temporary_folder(const std::string& prefix) {
    std::string path = std::filesystem::absolute(std::filesystem::temp_directory_path() / (prefix + "-XXXXXX"));
    if (mkdtemp(path.data()) == nullptr) throw MachineError("cannot make the temporary folder " + path);
    return path;
}

/// A folder that goes away, with all that it holds, when this object does.
class TemporaryFolder {
public:
    TemporaryFolder() = default;
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] std::string path(const std::string& name) const { return path_ + "/" + name; }

private:
    std::string path_ = make_temporary_folder("squall");
};

}  // namespace squall
