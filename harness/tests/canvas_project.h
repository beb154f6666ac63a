#pragma once

#include "base/text.h"
#include "tests/support.h"

namespace squall::test {

constexpr const char* kOneFrame = "[[frame]]\nname = 'a'\nat = 0\n";

/// A project whose scene, "flat", is one small canvas shader.
struct CanvasProject : Folder {
    explicit CanvasProject(const std::string& fragment = "COLOR.rgb = vec3(UV, 0.5);",
                           const std::string& tables = kOneFrame) {
        write("squall.toml", "");
        write_shader(fragment);
        write_scene(tables);
    }

    /// `fragment` starts on line 4.
    void write_shader(const std::string& fragment, const std::string& declarations = "uniform float k = 0.0;") const {
        write("shaders/flat.gdshader",
              "shader_type canvas_item;\n" + declarations + "\nvoid fragment() {\n" + fragment + "\n}\n");
    }

    /// `tables` start on line 3.
    void write_scene(const std::string& tables, const std::string& name = "flat") const {
        write("scenes/" + name + ".toml", "shader = '../shaders/flat.gdshader'\nsize = [64, 48]\n" + tables);
    }

    /// Checks that a command ends with `code` and says each of `phrases`.
    // NOLINTNEXTLINE(modernize-use-nodiscard)
    Outcome says(const std::string& command, int code, const std::vector<std::string>& phrases = {}) const {
        Outcome outcome = run(command);
        INFO(command + "\n" + outcome.out + outcome.err);
        CHECK(outcome.code == code);
        for (const std::string& phrase : phrases) {
            INFO(phrase);
            CHECK(contains(outcome.out + outcome.err, phrase));
        }
        return outcome;
    }
};

}  // namespace squall::test
