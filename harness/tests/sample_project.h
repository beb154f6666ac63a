#pragma once

#include "base/text.h"
#include "tests/support.h"

namespace squall::test {

/// A copy of the small project in fixtures/version-1.
struct SampleProject : Folder {
    static constexpr const char* kScene = "scenes/every-key.toml";
    static constexpr const char* kGolden = "golden/every-key/wet.png";
    static constexpr const char* kRecord = "golden/every-key/wet.json";

    SampleProject() { REQUIRE(run("cp -r " + shell_quote(source_path("fixtures/version-1")) + "/. .").code == 0); }

    void edit(const std::string& path, const std::string& from, const std::string& to) const {
        write(path, replaced(read(path), from, to));
    }

    /// Requires that `command` exits with `code`, and that it prints `words`.
    void expect(const std::string& command, int code, const std::string& words = "") const {
        const Outcome outcome = run(command);
        INFO(command + "\n" + outcome.out + outcome.err + "\nwanted: " + words);
        CHECK(outcome.code == code);
        CHECK(contains(outcome.out + outcome.err, words));
    }
};

}  // namespace squall::test
