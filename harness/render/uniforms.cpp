// Finds the value of each uniform of a draw.
#include <fmt/core.h>

#include "base/text.h"
#include "render/canvas.h"

namespace squall {
namespace {

using gdshader::Shader;
using gdshader::Uniform;

const Value* find(const Values& values, const std::string& name) {
    const auto found = values.find(name);
    return found == values.end() ? nullptr : &found->second;
}

const Formula* binding_of(const Shot& shot, const Draw& draw, const std::string& name) {
    const auto slot = shot.slots.find(draw.slot);
    if (draw.object != nullptr || slot == shot.slots.end()) return nullptr;
    const auto found = slot->second.uniforms.find(name);
    return found == slot->second.uniforms.end() ? nullptr : &found->second;
}

Value stored_value(const Shot& shot, const Draw& draw, const Shader& shader, const Uniform& uniform) {
    if (const Value* forced = find(shot.uniforms, uniform.name)) return *forced;
    if (const Formula* formula = binding_of(shot, draw, uniform.name)) {
        if (formula->terms.empty()) return default_value(uniform);
        Value value = evaluate(*formula, {&shot.uniforms, &shot.frame.signals, &draw.inputs});
        if (const std::string problem = misfit(value, uniform); !problem.empty())
            throw InputError(formula->at, problem);
        return value;
    }
    const bool in_slot = draw.object == nullptr;
    const bool is_global = uniform.scope == Uniform::Scope::kGlobal;
    if (const Value* own = in_slot ? nullptr : find(draw.object->uniforms, uniform.name)) return *own;
    if (const Value* given = find(is_global ? shot.frame.signals : draw.inputs, uniform.name)) return *given;
    if (in_slot && is_global) {
        shader.sources.fail(
            uniform.at,
            fmt::format(
                "nothing binds the global \"{0}\", and at 0 it could turn the weather off unseen. Under [bind], "
                "write {0} = \"$SIGNAL\", or {0} = {{ unbound = true }}. It is no signal; {1}",
                uniform.name, suggest(uniform.name, names_in(shot.frame.signals))));
    }
    return default_value(uniform);
}

}  // namespace

Value uniform_value(const Shot& shot, const Draw& draw, const Shader& shader, const Uniform& uniform) {
    Value value = stored_value(shot, draw, shader, uniform);
    if (const std::string problem = misfit(value, uniform); !problem.empty()) shader.sources.fail(uniform.at, problem);
    // Godot makes an instance's colour linear even in 2D, and a global one never.
    const bool wants_linear = shader.type != "canvas_item" || uniform.scope == Uniform::Scope::kInstance;
    if (value.is_colour && wants_linear && uniform.scope != Uniform::Scope::kGlobal) {
        for (size_t i = 0; i < value.numbers.size(); ++i) {
            if (i % uniform.type.size < 3) value.numbers[i] = srgb_to_linear(value.numbers[i]);
        }
    }
    value.is_colour = false;
    if (uniform.type.base != gdshader::Base::kSampler) return value;
    value.textures.resize(std::max(uniform.type.array, 1));
    for (TexturePtr& texture : value.textures) {
        if (!texture) texture = default_value(uniform).textures[0];
    }
    return value;
}

}  // namespace squall
