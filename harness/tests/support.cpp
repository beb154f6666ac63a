#include "tests/support.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>

#include "base/file_source.h"
#include "base/paths.h"
#include "base/text.h"

namespace squall::test {

std::string source_path(const std::string& relative) {
    return path_join(SQUALL_SOURCE_DIR, relative);
}

std::string read_file(const std::string& path) {
    return DiskSource().read(path);
}

std::string error_of(const std::function<void()>& action) try {
    action();
    return "nothing was thrown";
} catch (const Error& error) {
    return error.what();
}

bool near(double value, double wanted, double tolerance) {
    UNSCOPED_INFO(fmt::format("{} against {}, within {}", value, wanted, tolerance));
    return std::abs(value - wanted) <= tolerance;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

const Item& entry(const Item& table, std::string_view key) {
    return Fields(table).require(key);
}

Item Outcome::json() const {
    return parse_json(out, std::make_shared<const std::string>("standard output"));
}

Folder::Folder() : root_(std::filesystem::temp_directory_path() / "squall-test-XXXXXX") {
    if (mkdtemp(root_.data()) == nullptr) throw MachineError("cannot make a temporary folder");
    std::filesystem::create_directory(path());
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
}

std::string Folder::path(const std::string& relative) const {
    return path_join(root_ + "/work", relative);
}

void Folder::write(const std::string& relative, const std::string& bytes) const {
    write_file(path(relative), bytes);
}

bool Folder::has(const std::string& relative) const {
    return std::filesystem::exists(path(relative));
}

Outcome Folder::run(const std::string& command) const {
    const std::string script = fmt::format("cd {} && export PATH={}:\"$PATH\" && ({}\n) </dev/null >../out 2>../err",
                                           shell_quote(path()), shell_quote(parent_of(executable_path())), command);
    const int status = std::system(script.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("../out"), read("../err")};
}

}  // namespace squall::test
