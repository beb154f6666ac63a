#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "gdshader/parser.h"

namespace squall::gdshader {
namespace {

constexpr int kInstanceSlots = 16;

const std::vector<std::string>& hints() {
    static const std::vector<std::string> kHints = split(
        "source_color color_conversion_disabled hint_range hint_enum instance_index hint_normal hint_default_white"
        " hint_default_black hint_default_transparent hint_anisotropy hint_roughness_r hint_roughness_g"
        " hint_roughness_b hint_roughness_a hint_roughness_normal hint_roughness_gray hint_screen_texture"
        " hint_depth_texture hint_normal_roughness_texture filter_nearest filter_linear filter_nearest_mipmap"
        " filter_linear_mipmap filter_nearest_mipmap_anisotropic filter_linear_mipmap_anisotropic repeat_enable"
        " repeat_disable",
        " ");
    return kHints;
}

bool hint_fits(const std::string& hint, const Type& type, const std::string& shader_type) {
    if (type.array != 0 && (hint.starts_with("hint_") || hint == "instance_index")) return false;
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

bool is_hint(const std::string& word) {
    return std::find(hints().begin(), hints().end(), word) != hints().end();
}

void Parser::parse_uniform() {
    Uniform uniform;
    if (accept("global")) {
        uniform.scope = Uniform::Scope::kGlobal;
    } else if (peek().is("instance")) {
        if (!has_varyings()) fail(peek().at, fmt::format("a {} shader has no instance uniforms", shader_.type));
        take();
        uniform.scope = Uniform::Scope::kInstance;
    }
    expect("uniform");
    Type& type = uniform.type = parse_type();
    const Token& name = take_name();
    uniform.name = name.text;
    uniform.at = name.at;
    parse_array_suffix(type);
    const bool too_large = (uniform.scope == Uniform::Scope::kInstance && !type.is_plain()) ||
                           (uniform.scope == Uniform::Scope::kGlobal && type.array != 0);
    if (type.base == Base::kVoid || type.base == Base::kStruct || type.array == Type::kUnsized || too_large) {
        fail(name.at, fmt::format("this uniform cannot be a {}", type.spelling()));
    }
    if (accept(":")) {
        do {
            parse_hint(uniform);
        } while (accept(","));
    }
    if (uniform.scope == Uniform::Scope::kInstance && !uniform.hints.contains("instance_index") &&
        ++instance_slots_ > kInstanceSlots)
        fail(name.at, "a shader can have at most 16 instance uniforms");
    if (accept("=")) {
        if (type.array != 0) fail(name.at, "a uniform array cannot have a default");
        Expression value = parse_expression();
        convert_literal(value, type);
        require_type(value, type);
        uniform.initial = literal_components(value);
        if (uniform.initial.empty())
            fail(value.at, "a uniform's default must be a literal, or a constructor of literals");
    }
    expect(";");
    declare(name, {Symbol::Role::kUniform, type, shader_.uniforms.size()});
    shader_.uniforms.push_back(std::move(uniform));
}

void Parser::parse_hint(Uniform& uniform) {
    if (peek().kind != Token::Kind::kName) unexpected("a hint");
    const Token& hint = take();
    if (!is_hint(hint.text)) {
        refuse_leftover(hint);
        fail(hint.at, fmt::format("unknown hint \"{}\"; {}", hint.text, suggest(hint.text, hints())));
    }
    if (hint.is("color_conversion_disabled") && !uniform.hints.contains("source_color"))
        fail(hint.at, "this hint must follow source_color");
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
    if (hint.is("hint_range") || hint.is("hint_enum") || hint.is("instance_index")) parse_hint_arguments(hint);
}

void Parser::parse_hint_arguments(const Token& hint) {
    expect("(");
    if (hint.is("instance_index")) {
        take_whole_literal(kInstanceSlots - 1);
    } else if (hint.is("hint_enum")) {
        do {
            if (take().kind != Token::Kind::kString) fail(hint.at, "hint_enum takes names in quotes");
        } while (accept(","));
    } else {
        int count = 0;
        do {
            const Expression bound = parse_expression();
            if (!bound.type.is_numeric() || !folded_value(bound))
                fail(bound.at,
                     "Godot cannot work this out in a hint: it folds no call, no minus before a name, and PI only in a "
                     "spatial shader; write a number");
            ++count;
        } while (accept(","));
        if (count < 2 || count > 3) fail(hint.at, "hint_range takes a least value, a greatest and an optional step");
    }
    expect(")");
}

}  // namespace squall::gdshader
