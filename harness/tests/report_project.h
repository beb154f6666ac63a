#pragma once

#include <fmt/core.h>

#include "base/text.h"
#include "tests/support.h"

namespace squall::test {

constexpr const char* kSkyShader = "shaders/sky.gdshader";
constexpr const char* kSkyScene = "scenes/sky.toml";

/// A sky of one colour. Line 4 holds `red`, and lines 2 and 8 are comments that hold `remark`.
inline std::string sky_shader(const std::string& red, const std::string& remark = "") {
    return fmt::format(
        "shader_type sky;\n// {1}\n\nconst float RED = {0};\n\nvoid sky() {{\n\tCOLOR = vec3(RED, 0.3, 0.5);\n"
        "\t// {1}\n}}\n",
        red, remark);
}

/// A small scene of the lake with one frame, "noon", and then `more`.
inline std::string lake_scene(const std::string& look_at, const std::string& more = "") {
    return fmt::format(
        "world = \"../lake\"\nsize = [64, 36]\nblank = true\n[camera]\nposition = [-400, 3.125, 1903]\nlook_at = {}\n"
        "[[frame]]\nname = \"noon\"\nat = 1\n{}",
        look_at, more);
}

/// It sees the sky and no water.
inline std::string sky_scene(const std::string& more = "") {
    return lake_scene("[-400, 90, 1903]", more);
}

inline std::string wetness_check(const std::string& limits) {
    return "[[expect]]\nmeasure = \"ground.wetness\"\nat = 1\n" + limits + "\n";
}

/// A project with its own sky shader, the scene "sky", an empty git repository and a cache of its own.
class Project : public Folder {
public:
    Project() {
        write("squall.toml", "");
        write(".gitignore", "reports\n");
        write(kSkyShader, sky_shader("0.1"));
        write(kSkyScene, sky_scene());
        must(fmt::format("cp -r {} lake && git init -q -b main", shell_quote(source_path("fixtures/worlds/mtg-lake"))));
    }

    /// Runs a command that none of the user's git settings or cached results can reach.
    Outcome shell(const std::string& command) const {  // NOLINT(modernize-use-nodiscard)
        // Mesa's cache is shared between tests, which saves compiling the same shaders in each.
        return run(fmt::format(
            "export MESA_SHADER_CACHE_DIR=\"${{MESA_SHADER_CACHE_DIR:-${{XDG_CACHE_HOME:-$HOME/.cache}}}}\"\n"
            "export XDG_CACHE_HOME={0}/cache TMPDIR={0} GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null "
            "GIT_AUTHOR_NAME=test GIT_COMMITTER_NAME=test EMAIL=test@example.invalid\nunset GITHUB_WORKSPACE\n{1}",
            shell_quote(path("..")), command));
    }

    /// Requires the command to end with `code`.
    Outcome must(const std::string& command, int code = 0) const {  // NOLINT(modernize-use-nodiscard)
        Outcome outcome = shell(command);
        INFO(command << '\n' << outcome.out << outcome.err);
        REQUIRE(outcome.code == code);
        return outcome;
    }

    /// The first line that a command prints.
    [[nodiscard]] std::string line(const std::string& command) const { return split(must(command).out, "\n").at(0); }

    /// Commits everything, and gives the hash.
    std::string commit(const std::string& subject) const {  // NOLINT(modernize-use-nodiscard)
        return line(
            fmt::format("git add -A && git commit -q --allow-empty -m {} && git rev-parse HEAD", shell_quote(subject)));
    }

    /// Commits a new sky shader.
    // NOLINTNEXTLINE(modernize-use-nodiscard)
    std::string commit_sky(const std::string& red, const std::string& remark = "") const {
        write(kSkyShader, sky_shader(red, remark));
        return commit("Edit the sky");
    }
};

/// The item at a path of keys and indices, such as "scenes/0/name".
inline Item at(const Item& root, const std::string& path) {
    const Item* item = &root;
    for (const std::string& step : split(path, "/"))
        item = item->kind == Item::Kind::kList ? &item->items.at(std::stoul(step)) : &entry(*item, step);
    return *item;
}

}  // namespace squall::test
