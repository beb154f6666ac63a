#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "gdshader/parser.h"

namespace squall::gdshader {
namespace {

bool hint_fits(const std::string& hint, const Type& type, const std::string& shader_type) {
    const Type element = type.element();
    const bool is_colour = element.base == Base::kFloat && element.size >= 3;
    if (hint == "instance_index") return true;
    if (hint == "source_color") return is_colour || element.base == Base::kSampler;
    if (hint == "color_conversion_disabled") return is_colour;
    if (hint == "hint_range") return element == Type{Base::kFloat} || element == Type{Base::kInt};
    if (hint == "hint_enum") return element == Type{Base::kInt};
    if (hint == "hint_depth_texture" || hint == "hint_normal_roughness_texture")
        return element.base == Base::kSampler && shader_type == "spatial";
    return element.base == Base::kSampler;
}

}  // namespace

void Parser::parse_uniform() {
    Uniform uniform;
    if (accept("global")) {
        uniform.scope = Uniform::Scope::kGlobal;
    } else if (accept("instance")) {
        uniform.scope = Uniform::Scope::kInstance;
    }
    expect("uniform");
    Type& type = uniform.type = parse_type();
    const Token& name = take_name();
    uniform.name = name.text;
    uniform.at = name.at;
    parse_array_suffix(type);
    const bool too_large = uniform.scope == Uniform::Scope::kInstance && !type.is_plain();
    if (type.base == Base::kVoid || type.base == Base::kStruct || type.array == Type::kUnsized || too_large) {
        fail(name.at, fmt::format("this uniform cannot be a {}", type.spelling()));
    }
    if (accept(":")) {
        do {
            parse_hint(uniform);
        } while (accept(","));
    }
    if (accept("=")) {
        if (type.array != 0) fail(name.at, "a uniform array cannot have a default");
        Expression value = parse_expression();
        convert_literal(value, type);
        require_type(value, type);
        flatten_default(value, uniform.initial);
    }
    expect(";");
    declare(name, {Symbol::Role::kUniform, type, shader_.uniforms.size()});
    shader_.uniforms.push_back(std::move(uniform));
}

void Parser::parse_hint(Uniform& uniform) {
    static const std::vector<std::string> kHints = split(
        "source_color color_conversion_disabled hint_range hint_enum instance_index hint_normal hint_default_white"
        " hint_default_black hint_default_transparent hint_anisotropy hint_roughness_r hint_roughness_g "
        "hint_roughness_b"
        " hint_roughness_a hint_roughness_normal hint_roughness_gray hint_screen_texture hint_depth_texture"
        " hint_normal_roughness_texture filter_nearest filter_linear filter_nearest_mipmap filter_linear_mipmap"
        " filter_nearest_mipmap_anisotropic filter_linear_mipmap_anisotropic repeat_enable repeat_disable",
        " ");
    const Token& hint = take();
    if (std::find(kHints.begin(), kHints.end(), hint.text) == kHints.end()) {
        fail(hint.at, fmt::format("unknown hint \"{}\"; {}", hint.text, suggest(hint.text, kHints)));
    }
    if (!hint_fits(hint.text, uniform.type, shader_.type)) {
        fail(hint.at, fmt::format("\"{}\" does not apply to a {} in a {} shader", hint.text, uniform.type.spelling(),
                                  shader_.type));
    }
    for (const std::string& other : uniform.hints) {
        const auto family = [](const std::string& name) { return name.substr(0, name.find('_')); };
        if (family(other) == family(hint.text))
            fail(hint.at, fmt::format("this uniform already has the hint \"{}\"", other));
    }
    uniform.hints.insert(hint.text);
    if (!hint.is("hint_range") && !hint.is("hint_enum") && !hint.is("instance_index")) return;
    expect("(");
    do {
        if (!hint.is("hint_enum")) {
            if (const Expression bound = parse_expression(); !bound.constant) fail(bound.at, "a hint takes constants");
        } else if (take().kind != Token::Kind::kString) {
            fail(hint.at, "hint_enum takes names in quotes");
        }
    } while (accept(","));
    expect(")");
}

void Parser::flatten_default(const Expression& value, std::vector<double>& components) const {
    if (value.kind == Expression::Kind::kLiteral) {
        components.push_back(value.value.value_or(0));
        return;
    }
    std::vector<double> parts;
    if (value.kind == Expression::Kind::kConstruct) {
        for (const Expression& operand : value.operands) flatten_default(operand, parts);
    }
    const int count = value.type.components();
    if (parts.size() != 1 && std::ssize(parts) != count)
        fail(value.at, "a uniform's default must be a literal, or a constructor of literals");
    for (int i = 0; i < count; ++i) {
        const bool off_diagonal =
            parts.size() == 1 && value.type.base == Base::kMatrix && i % (value.type.size + 1) != 0;
        components.push_back(off_diagonal ? 0 : parts[i % parts.size()]);
    }
}

}  // namespace squall::gdshader
