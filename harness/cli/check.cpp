#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "cli/command_line.h"
#include "godot/shader_check.h"
#include "report/json_values.h"

namespace squall {
namespace {

using godot::CheckedShader;

std::string check_text(const std::vector<CheckedShader>& shaders) {
    std::string text;
    std::set<std::string> said;  // What is wrong in an include is found once for each shader that has it.
    size_t failed = 0;
    size_t warnings = 0;
    for (const CheckedShader& shader : shaders) {
        for (const std::string& warning : shader.warnings) {
            if (!said.insert(warning).second) continue;
            text += warning + "\n";
            ++warnings;
        }
        if (shader.fault == Fault::kNone) continue;
        ++failed;
        if (said.insert(shader.reason).second) text += shader.reason + "\n";
        if (!shader.reason.starts_with(shader.path + ":"))
            text += fmt::format("    included from {}{}\n", shader.path, shader.id.empty() ? "" : ", in " + shader.id);
    }
    return text + fmt::format("{}: {} passed, {} failed{}\n", count_of(shaders.size(), "shader"),
                              shaders.size() - failed, failed,
                              warnings > 0 ? ", " + count_of(warnings, "warning") : "");
}

Json shader_json(const CheckedShader& shader) {
    const char* unwell = shader.fault == Fault::kCheck ? "fail" : "error";
    return {{"path", shader.path},     {"id", shader.id},
            {"type", shader.type},     {"status", shader.fault == Fault::kNone ? "pass" : unwell},
            {"reason", shader.reason}, {"warnings", shader.warnings}};
}

class CheckCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.list("shaders", paths_,
                       "Shaders, scenes, resources or folders of them; by default, the current folder");
    }

    Fault run(const Output& output) override {
        const std::vector<CheckedShader> shaders =
            godot::check_shaders(paths_.empty() ? std::vector<std::string>{"."} : paths_);
        output.report(check_text(shaders), [&] {
            return text_of({{"format", "squall-check"}, {"version", 1}, {"shaders", list_json(shaders, shader_json)}});
        });
        Fault worst = Fault::kNone;
        for (const CheckedShader& shader : shaders) worst = std::max(worst, shader.fault);
        return worst;
    }

private:
    std::vector<std::string> paths_;
};

const bool kCheckAdded =
    add_command({"check", "Say whether Godot accepts each shader; needs no device", std::make_shared<CheckCommand>()});

}  // namespace
}  // namespace squall
