#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <functional>
#include <string>
#include <vector>

#include "base/document.h"

namespace squall::test {

/// A path in the source tree.
std::string source_path(const std::string& relative);
std::string read_file(const std::string& path);

/// The message of the Error that `action` throws, or "nothing was thrown".
std::string error_of(const std::function<void()>& action);

bool near(double value, double wanted, double tolerance);

/// `text` with the first `from` changed to `to`. Throws when there is none.
std::string replaced(std::string text, const std::string& from, const std::string& to);

/// The entry `key` of a parsed table. Throws when there is none.
const Item& entry(const Item& table, std::string_view key);

/// How a command ended.
struct Outcome {
    int code = -1;
    std::string out, err;

    [[nodiscard]] Item json() const;
};

/// An empty temporary folder that goes away with this object.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    [[nodiscard]] std::string path(const std::string& relative = ".") const;
    void write(const std::string& relative, const std::string& bytes) const;
    [[nodiscard]] std::string read(const std::string& relative) const { return read_file(path(relative)); }
    [[nodiscard]] bool has(const std::string& relative) const;
    /// Runs a shell command in the folder, with the program under test on PATH as `squall`.
    Outcome run(const std::string& command) const;  // NOLINT(modernize-use-nodiscard)

private:
    std::string root_;
};

}  // namespace squall::test
