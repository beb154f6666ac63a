#include <algorithm>
#include <array>

#include "base/text.h"
#include "gdshader/builtins.h"

namespace squall::gdshader {
namespace {

// Each row is some names, then their overloads: a result and its parameters, with `&` before an output.
// F, I, U and B stand for scalars and vectors of one size, and f, i, u, b and m for vectors and matrices.
// A `g` before a type stands for nothing, `i` and `u` in turn.
constexpr std::pair<const char*, const char*> kFunctions[] = {
    {"radians degrees sin cos tan asin acos sinh cosh tanh asinh acosh atanh exp log exp2 log2 sqrt inversesqrt floor"
     " trunc round roundEven ceil fract dFdx dFdy fwidth dFdxCoarse dFdyCoarse fwidthCoarse dFdxFine dFdyFine "
     "fwidthFine",
     "F F"},
    {"normalize", "F F"},
    {"atan", "F F, F F F"},
    {"pow", "F F F"},
    {"reflect", "f f f"},
    {"abs sign", "F F, I I"},
    {"mod", "F F F, f f float"},
    {"modf", "F F &F"},
    {"min max", "F F F, f f float, I I I, i i int, U U U, u u uint"},
    {"clamp", "F F F F, f f float float, I I I I, i i int int, U U U U, u u uint uint"},
    {"mix", "F F F F, f f f float, f f f b"},
    {"step", "F F F, f float f"},
    {"smoothstep", "F F F F, f float float f"},
    {"fma", "F F F F"},
    {"faceforward", "f f f f"},
    {"refract", "f f f float"},
    {"isnan isinf", "B F"},
    {"floatBitsToInt", "I F"},
    {"floatBitsToUint", "U F"},
    {"intBitsToFloat", "F I"},
    {"uintBitsToFloat", "F U"},
    {"length", "float F"},
    {"distance dot", "float F F"},
    {"cross", "vec3 vec3 vec3"},
    {"matrixCompMult", "m m m"},
    {"outerProduct", "m f f"},
    {"transpose inverse", "m m"},
    {"determinant", "float m"},
    {"lessThan greaterThan lessThanEqual greaterThanEqual", "b f f, b i i, b u u"},
    {"equal notEqual", "b f f, b i i, b u u, b b b"},
    {"any all", "bool b"},
    {"not", "b b"},
    {"packHalf2x16 packUnorm2x16 packSnorm2x16", "uint vec2"},
    {"packUnorm4x8 packSnorm4x8", "uint vec4"},
    {"unpackHalf2x16 unpackUnorm2x16 unpackSnorm2x16", "vec2 uint"},
    {"unpackUnorm4x8 unpackSnorm4x8", "vec4 uint"},
    {"bitfieldExtract", "I I int int, U U int int"},
    {"bitfieldInsert", "I I I int int, U U U int int"},
    {"bitfieldReverse bitCount findLSB findMSB", "I I, U U"},
    {"umulExtended", "void U U &U &U"},
    {"imulExtended", "void I I &I &I"},
    {"uaddCarry usubBorrow", "U U U &U"},
    {"ldexp", "F F I"},
    {"frexp", "F F &I"},
    {"textureSize",
     "ivec2 gsampler2D int, ivec3 gsampler2DArray int, ivec3 gsampler3D int, ivec2 samplerCube int, ivec2 "
     "samplerCubeArray int"},
    {"textureQueryLevels", "int gsampler2D, int gsampler2DArray, int gsampler3D, int samplerCube"},
    {"textureQueryLod", "vec2 gsampler2D vec2, vec2 gsampler2DArray vec2, vec2 gsampler3D vec3, vec2 samplerCube vec3"},
    {"texture",
     "gvec4 gsampler2D vec2, gvec4 gsampler2DArray vec3, gvec4 gsampler3D vec3, vec4 samplerCube vec3,"
     " vec4 samplerCubeArray vec4, vec4 samplerExternalOES vec2, vec4 samplerExternalOES vec2 float"},
    {"texture textureLod",
     "gvec4 gsampler2D vec2 float, gvec4 gsampler2DArray vec3 float, gvec4 gsampler3D vec3 float,"
     " vec4 samplerCube vec3 float, vec4 samplerCubeArray vec4 float"},
    {"textureProj", "gvec4 gsampler2D vec3, gvec4 gsampler2D vec4, gvec4 gsampler3D vec4"},
    {"textureProj textureProjLod",
     "gvec4 gsampler2D vec3 float, gvec4 gsampler2D vec4 float, gvec4 gsampler3D vec4 float"},
    {"textureGrad",
     "gvec4 gsampler2D vec2 vec2 vec2, gvec4 gsampler2DArray vec3 vec2 vec2, gvec4 gsampler3D vec3 vec3 vec3,"
     " vec4 samplerCube vec3 vec3 vec3, vec4 samplerCubeArray vec4 vec3 vec3"},
    {"textureProjGrad",
     "gvec4 gsampler2D vec3 vec2 vec2, gvec4 gsampler2D vec4 vec2 vec2, gvec4 gsampler3D vec4 vec3 vec3"},
    {"texelFetch", "gvec4 gsampler2D ivec2 int, gvec4 gsampler2DArray ivec3 int, gvec4 gsampler3D ivec3 int"},
    {"textureGather",
     "gvec4 gsampler2D vec2, gvec4 gsampler2DArray vec3, vec4 samplerCube vec3, gvec4 gsampler2D vec2 int,"
     " gvec4 gsampler2DArray vec3 int, vec4 samplerCube vec3 int"},
    {"texture_sdf", "float vec2"},
    {"texture_sdf_normal sdf_to_screen_uv screen_uv_to_sdf", "vec2 vec2"},
    {"emit_subparticle", "bool mat4 vec3 vec4 vec4 uint"},
};

/// Empty when `word` has no type of that size.
std::optional<Type> instantiate(const std::string& word, int size, const std::string& prefix) {
    if (word.size() > 1) return builtin_type(word.starts_with('g') ? prefix + word.substr(1) : word);
    if (size == 1 && word == lower_case(word)) return std::nullopt;
    return Type{static_cast<Base>(std::string_view(" biufm").find(lower_case(word))), size};
}

void add_overloads(const std::string& overload, std::vector<Signature>& signatures) {
    const std::vector<std::string> words = split(overload, " ");
    const bool sized =
        std::any_of(words.begin(), words.end(), [](const std::string& word) { return word.size() == 1; });
    const std::vector<std::string> prefixes =
        contains(overload, "gsampler") ? std::vector<std::string>{"", "i", "u"} : std::vector<std::string>{""};
    for (int size = 1; size <= (sized ? 4 : 1); ++size) {
        for (const std::string& prefix : prefixes) {
            std::vector<Parameter> parts;
            for (const std::string& word : words) {
                const bool output = word.starts_with('&');
                if (const auto type = instantiate(word.substr(output ? 1 : 0), size, prefix))
                    parts.push_back({*type, "", output ? "out" : ""});
            }
            if (parts.size() == words.size()) signatures.push_back({parts[0].type, {parts.begin() + 1, parts.end()}});
        }
    }
}

bool folds(const std::string& name) {
    constexpr std::array kParts{"sinh", "cosh", "tanh", "determinant", "transpose", "matrixCompMult",
                                "Bits", "pack", "fma",  "bit",         "find"};
    return name != "inverse" &&
           std::none_of(kParts.begin(), kParts.end(), [&](const char* part) { return contains(name, part); });
}

}  // namespace

const BuiltinFunction* builtin_function(const std::string& name) {
    static const std::map<std::string, BuiltinFunction> kByName = [] {
        std::map<std::string, BuiltinFunction> functions;
        for (const auto& [names, overloads] : kFunctions) {
            std::vector<Signature> signatures;
            for (const std::string& overload : split(overloads, ",")) add_overloads(overload, signatures);
            for (const std::string& each : split(names, " ")) {
                BuiltinFunction& function = functions[each];
                function.overloads.insert(function.overloads.end(), signatures.begin(), signatures.end());
                if (contains(each, "sdf")) function.shader_type = "canvas_item";
                if (each == "emit_subparticle") function.shader_type = "particles";
                function.needs_fragment = each.starts_with("dFd") || each.starts_with("fwidth") ||
                                          each == "textureQueryLod" || function.shader_type == "canvas_item";
                function.folds = !function.needs_fragment && folds(each);
            }
        }
        return functions;
    }();
    const auto found = kByName.find(name);
    return found == kByName.end() ? nullptr : &found->second;
}

}  // namespace squall::gdshader
