#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "gdshader/parser.h"

namespace squall::gdshader {

void Parser::parse_file() {
    expect("shader_type");
    const Token& type = take_name();
    const auto kind = shader_kinds().find(type.text);
    if (kind == shader_kinds().end()) fail(type.at, "squall reads spatial, sky and canvas_item shaders");
    kind_ = &kind->second;
    shader_.type = type.text;
    expect(";");

    while (peek().kind != Token::Kind::kEnd) {
        if (accept("render_mode")) {
            parse_render_modes();
        } else if (accept("group_uniforms")) {
            // Groups only arrange Godot's inspector.
            if (!peek().is(";")) take_name();
            if (accept(".")) take_name();
            expect(";");
        } else if (accept("struct")) {
            parse_struct();
        } else if (accept("varying")) {
            parse_varying();
        } else if (peek().is("uniform") || peek().is("global") || peek().is("instance")) {
            parse_uniform();
        } else if (peek().is("const")) {
            for (Variable& constant : parse_variables().variables) {
                if (!constant.initial || !constant.initial->constant)
                    fail(constant.at, "a global constant needs a constant value");
                shader_.constants.push_back(std::move(constant));
            }
            expect(";");
        } else {
            parse_function();
        }
    }
}

void Parser::parse_render_modes() {
    do {
        const Token& mode = take_name();
        std::vector<std::string> known;
        for (const std::vector<std::string>& group : kind_->render_modes) {
            known.insert(known.end(), group.begin(), group.end());
            if (std::find(group.begin(), group.end(), mode.text) == group.end()) continue;
            for (const std::string& rival : group) {
                if (shader_.has_mode(rival)) fail(mode.at, fmt::format("the render mode \"{}\" is already set", rival));
            }
        }
        if (std::find(known.begin(), known.end(), mode.text) == known.end()) {
            fail(mode.at, fmt::format("unknown render mode \"{}\"; {}", mode.text, suggest(mode.text, known)));
        }
        shader_.render_modes[mode.text] = mode.at;
    } while (accept(","));
    expect(";");
}

void Parser::parse_struct() {
    const Token& name = take_name();
    check_new_name(name, true);
    Struct made{name.text};
    expect("{");
    do {
        const Type shared = parse_type();
        do {
            const Token& field = take_name();
            Type type = shared;
            parse_array_suffix(type);
            if (type.base == Base::kVoid || type.base == Base::kSampler || type.array == Type::kUnsized) {
                fail(field.at, fmt::format("a struct cannot hold a {}", type.spelling()));
            }
            if (std::any_of(made.fields.begin(), made.fields.end(),
                            [&](const Variable& other) { return other.name == field.text; })) {
                fail(field.at, fmt::format("\"{}\" is already defined", field.text));
            }
            made.fields.push_back({field.text, type, field.at});
        } while (accept(","));
        expect(";");
    } while (!accept("}"));
    expect(";");
    shader_.structs.push_back(std::move(made));
}

void Parser::parse_varying() {
    if (!kind_->processors.contains("vertex"))
        fail(peek().at, fmt::format("a {} shader has no varyings", shader_.type));
    const bool flat = accept("flat");
    if (!flat) accept("smooth");
    Type type = parse_type();
    const Token& name = take_name();
    parse_array_suffix(type);
    if (!type.element().is_numeric() || type.array == Type::kUnsized)
        fail(name.at, fmt::format("a varying cannot be a {}", type.spelling()));
    if (type.element().is_whole() && !flat) fail(name.at, "a varying of whole numbers must be flat");
    declare(name, {Symbol::Role::kVarying, type, shader_.varyings.size()});
    shader_.varyings.push_back({name.text, type, flat});
    expect(";");
}

Parameter Parser::parse_parameter() {
    const bool is_const = accept("const");
    Parameter parameter;
    if (!accept("in") && !is_const && (peek().is("out") || peek().is("inout"))) parameter.qualifier = take().text;
    parameter.type = parse_type();
    const Token& name = take_name();
    parameter.name = name.text;
    parse_array_suffix(parameter.type);
    const bool is_sampler = parameter.type.base == Base::kSampler;
    if (parameter.type.base == Base::kVoid || parameter.type.array == Type::kUnsized ||
        (is_sampler && !parameter.qualifier.empty())) {
        fail(name.at, fmt::format("this parameter cannot be a {}", parameter.type.spelling()));
    }
    check_new_name(name, true);
    declare(name, {is_const || is_sampler ? Symbol::Role::kConstant : Symbol::Role::kLocal, parameter.type});
    return parameter;
}

void Parser::parse_function() {
    const Type result = parse_type();
    const Token& name = take_name();
    if (!peek().is("(")) fail(name.at, "a global variable must be a const, a uniform or a varying");
    if (builtin_function(name.text) != nullptr) fail(name.at, fmt::format("\"{}\" is a built-in function", name.text));
    if (result.base == Base::kSampler || result.array == Type::kUnsized)
        fail(name.at, fmt::format("a function cannot return a {}", result.spelling()));
    check_new_name(name, true);
    function_ = {name.text, name.at, {result}};
    std::vector<Parameter>& parameters = function_.signature.parameters;
    scopes_.emplace_back();
    expect("(");
    while (!accept(")")) {
        parameters.push_back(parse_parameter());
        if (!peek().is(")")) expect(",");
    }
    if (kind_->processors.contains(name.text) && (result != Type{} || !parameters.empty())) {
        fail(name.at, fmt::format("this must be declared as void {}()", name.text));
    }
    for (const Function& other : shader_.functions) {
        const std::vector<Parameter>& theirs = other.signature.parameters;
        const bool alike = std::equal(theirs.begin(), theirs.end(), parameters.begin(), parameters.end(),
                                      [](const Parameter& a, const Parameter& b) { return a.type == b.type; });
        if (other.name == name.text && alike)
            fail(name.at, fmt::format("\"{}\" is already defined with these parameters", name.text));
    }
    function_.body = parse_block();
    scopes_.pop_back();
    if (function_.needs_fragment && function_.name == "vertex")
        fail(*function_.needs_fragment, "vertex() reaches this, which needs a pixel");
    shader_.functions.push_back(std::exchange(function_, {}));
}

}  // namespace squall::gdshader
