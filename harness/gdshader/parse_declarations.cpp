#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "gdshader/constants.h"
#include "gdshader/parser.h"

namespace squall::gdshader {
namespace {

constexpr size_t kMaxFields = 256;
constexpr size_t kMaxOverloads = 256;

}  // namespace

void Parser::parse_file() {
    expect("shader_type");
    const Token& type = take_name();
    const auto kind = shader_kinds().find(type.text);
    if (kind == shader_kinds().end())
        fail(type.at,
             fmt::format("unknown shader type \"{}\"; {}", type.text, suggest(type.text, names_in(shader_kinds()))));
    kind_ = &kind->second;
    shader_.type = type.text;
    expect(";");

    while (peek().kind != Token::Kind::kEnd) {
        if (accept("render_mode")) {
            do {
                parse_mode(kind_->render_modes, shader_.render_modes, "render");
            } while (accept(","));
            expect(";");
        } else if (accept("stencil_mode")) {
            parse_stencil_mode();
        } else if (peek().is("group_uniforms")) {
            parse_group();
        } else if (accept("struct")) {
            parse_struct();
        } else if (accept("varying")) {
            parse_varying();
        } else if (peek().is("uniform") || peek().is("global") || peek().is("instance")) {
            parse_uniform();
        } else if (peek().is("const")) {
            for (Variable& constant : parse_variables().variables) shader_.constants.push_back(std::move(constant));
            expect(";");
        } else {
            parse_function();
        }
    }
    for (const Varying& varying : shader_.varyings) {
        if (needs_flat_.contains(varying.name) && varying.writer != "fragment")
            fail(needs_flat_.at(varying.name), "a varying of whole numbers must be flat, unless fragment() writes it");
    }
}

void Parser::parse_mode(const ModeGroups& groups, std::map<std::string, Position>& chosen, const char* what) {
    const Token& mode = take_name();
    std::vector<std::string> known;
    bool is_known = false;
    for (const std::vector<std::string>& group : groups) {
        known.insert(known.end(), group.begin(), group.end());
        // Godot lets any ending pass on a mode that has no alternatives, and the mode then does nothing.
        const bool matches = group.size() == 1 ? mode.text.starts_with(group[0])
                                               : std::find(group.begin(), group.end(), mode.text) != group.end();
        is_known = is_known || matches;
        for (const std::string& rival : group.size() == 1 ? std::vector{mode.text} : group) {
            if (matches && chosen.contains(rival))
                fail(mode.at, fmt::format("the {} mode \"{}\" is already set", what, rival));
        }
    }
    if (!is_known) {
        refuse_leftover(mode);
        if (known.empty()) fail(mode.at, fmt::format("a {} shader has no {} modes", shader_.type, what));
        fail(mode.at, fmt::format("unknown {} mode \"{}\"; {}", what, mode.text, suggest(mode.text, known)));
    }
    chosen[mode.text] = mode.at;
}

void Parser::parse_stencil_mode() {
    do {
        if (peek().kind != Token::Kind::kNumber) {
            parse_mode(kind_->stencil_modes, shader_.stencil_modes, "stencil");
            continue;
        }
        if (shader_.stencil_reference) fail(peek().at, "the stencil's reference value is already set");
        shader_.stencil_reference = take_whole_literal(255);
    } while (accept(","));
    expect(";");
}

int Parser::take_whole_literal(int max) {
    const std::optional<Literal> number =
        peek().kind == Token::Kind::kNumber ? parse_number(peek().text) : std::nullopt;
    if (!number || number->base == Base::kFloat || number->value < 0 || number->value > max)
        unexpected(fmt::format("a whole number from 0 to {}", max));
    take();
    return static_cast<int>(number->value);
}

// Groups only arrange Godot's inspector.
void Parser::parse_group() {
    const Token& word = take();
    const bool opens = !peek().is(";");
    if (!opens && !in_group_) fail(word.at, "no group of uniforms is open here");
    in_group_ = opens;
    if (opens) take_name();
    if (opens && accept(".")) take_name();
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
            if (made.fields.size() == kMaxFields) fail(field.at, "this struct has more than 256 fields");
            made.fields.push_back({field.text, type, field.at});
        } while (accept(","));
        expect(";");
    } while (!accept("}"));
    expect(";");
    structs_[name.text] = shader_.structs.size();
    shader_.structs.push_back(std::move(made));
}

void Parser::parse_varying() {
    if (!has_varyings()) fail(peek().at, fmt::format("a {} shader has no varyings", shader_.type));
    const bool flat = accept("flat");
    const bool is_interpolated = flat || accept("smooth");
    Type type = parse_type();
    const Token& name = take_name();
    parse_array_suffix(type);
    if (type.base == Base::kVoid || type.base > Base::kMatrix || type.array == Type::kUnsized)
        fail(name.at, fmt::format("a varying cannot be a {}", type.spelling()));
    if (type.base == Base::kBool && is_interpolated) fail(name.at, "a varying of booleans cannot be flat or smooth");
    if (type.element().is_whole() && !flat) needs_flat_[name.text] = name.at;
    varying_slots_ += std::max(type.array, 1) * (type.base == Base::kMatrix ? type.size : 1);
    if (varying_slots_ > kind_->varying_slots)
        fail(name.at, fmt::format("the varyings fill {} vectors, and Godot has room for {}", varying_slots_,
                                  kind_->varying_slots));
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
    declare(name, {is_const || is_sampler ? Symbol::Role::kConstant : Symbol::Role::kLocal, parameter.type,
                   facts_.parameters.size()});
    facts_.parameters.push_back({is_const});
    return parameter;
}

void Parser::parse_function() {
    const Type result = parse_type();
    const Token& name = take_name();
    if (!peek().is("(")) fail(name.at, "a global variable must be a const, a uniform or a varying");
    if (find_builtin_function(name.text) != nullptr)
        fail(name.at, fmt::format("\"{}\" is a built-in function", name.text));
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
    check_signature(name);
    function_.body = parse_block();
    scopes_.pop_back();
    if (result != Type{} && !facts_.returns)
        fail(name.at, fmt::format("{}() never returns its {}", name.text, result.spelling()));
    if (function_.needs_fragment && function_.name == "vertex" && has_varyings())
        fail(*function_.needs_fragment, "vertex() reaches this, which needs a pixel");
    if (facts_.fault && kind_->processors.contains(name.text)) fail(facts_.fault->first, facts_.fault->second);
    functions_.emplace(name.text, shader_.functions.size());
    shader_.functions.push_back(std::exchange(function_, {}));
    all_facts_.push_back(std::exchange(facts_, {}));
}

void Parser::check_signature(const Token& name) const {
    const std::vector<Parameter>& parameters = function_.signature.parameters;
    if (kind_->processors.contains(name.text) && (function_.signature.result != Type{} || !parameters.empty()))
        fail(name.at, fmt::format("this must be declared as void {}()", name.text));
    if (functions_.count(name.text) == kMaxOverloads) fail(name.at, "this function has more than 256 overloads");
    for (auto [other, last] = functions_.equal_range(name.text); other != last; ++other) {
        const std::vector<Parameter>& theirs = shader_.functions[other->second].signature.parameters;
        if (std::equal(theirs.begin(), theirs.end(), parameters.begin(), parameters.end(),
                       [](const Parameter& a, const Parameter& b) { return a.type == b.type; })) {
            fail(name.at, fmt::format("\"{}\" is already defined with these parameters", name.text));
        }
    }
}

}  // namespace squall::gdshader
