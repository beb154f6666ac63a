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

/// What Godot gives shaders of one `shader_type`.
struct ShaderKind {
    /// Visible in every function.
    BuiltinVariables globals;
    /// By processor: "vertex", "fragment", "light", "sky".
    std::map<std::string, BuiltinVariables> processors;
    /// A shader may have one mode from each group.
    std::vector<std::vector<std::string>> render_modes;
};

/// By name: "spatial", "sky", "canvas_item".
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
};

/// Null when there is none of that name.
const BuiltinFunction* builtin_function(const std::string& name);

}  // namespace squall::gdshader
