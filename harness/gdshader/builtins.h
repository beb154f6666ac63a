#pragma once

#include <map>
#include <string>
#include <vector>

#include "gdshader/types.h"

namespace squall::gdshader {

struct BuiltinVariable {
    Type type;
    bool writable = false;
};

using BuiltinVariables = std::map<std::string, BuiltinVariable>;

/// A shader may have one mode from each group.
using ModeGroups = std::vector<std::vector<std::string>>;

/// What Godot gives shaders of one `shader_type`.
struct ShaderKind {
    /// Visible in every function.
    BuiltinVariables globals;
    /// By processor: "vertex", "fragment", "light", "sky", "start", "process", "fog".
    std::map<std::string, BuiltinVariables> processors;
    ModeGroups render_modes;
    ModeGroups stencil_modes;
    /// How many vectors its varyings may fill: Vulkan's usual 32, less those that Godot keeps.
    int varying_slots = 0;
};

/// By name: "spatial", "sky", "canvas_item", "particles", "fog".
const std::map<std::string, ShaderKind>& shader_kinds();

struct Parameter {
    Type type;
    std::string name;
    std::string qualifier;  ///< "", "out" or "inout".
};

struct Signature {
    Type result;
    std::vector<Parameter> parameters;
};

struct BuiltinFunction {
    std::vector<Signature> overloads;  ///< Float ones first, as Godot tries them.
    bool needs_fragment = false;
    bool folds = true;        ///< Whether GLSL's compiler can work it out for a global constant.
    std::string shader_type;  ///< The only one that has it, if it is not GLSL's own.
};

/// Null when there is none of that name.
const BuiltinFunction* builtin_function(const std::string& name);

}  // namespace squall::gdshader
