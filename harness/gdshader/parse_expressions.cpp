#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "base/text.h"
#include "gdshader/constants.h"
#include "gdshader/parser.h"

namespace squall::gdshader {
namespace {

using Kind = Expression::Kind;

Expression literal(Base base, double value, const Position& at) {
    return {Kind::kLiteral, {base}, at, "", {}, value, true};
}

bool is_assignment(const Token& token) {
    return token.kind == Token::Kind::kSymbol && token.text.ends_with('=') && binding_power(token) == 0;
}

std::optional<double> builtin_constant(const std::string& name) {
    if (name == "PI") return std::numbers::pi;
    if (name == "TAU") return 2 * std::numbers::pi;
    return name == "E" ? std::optional(std::numbers::e) : std::nullopt;
}

}  // namespace

Expression Parser::parse_expression() {
    const Nesting nesting(*this);
    const bool was_after_length = after_length_;
    Expression value = parse_assignment();
    after_length_ = was_after_length;
    if (value.kind == Kind::kLiteral)
        value.text.clear();  // Only now does Godot make one literal of a minus and a number.
    skips_folding_ = false;
    return value;
}

Expression Parser::parse_assignment() {
    Expression left = parse_binary(1);
    const Token& op = peek();
    if (is_assignment(op)) {
        take();
        Expression value = op.is("=") ? parse_value(left.type) : parse_expression();
        return make_assignment(op, std::move(left), std::move(value));
    }
    if (!accept("?")) return left;
    require_type(left, {Base::kBool});
    Expression yes = parse_expression();
    expect(":");
    Expression no = parse_expression();
    require_type(no, yes.type);
    const Type type = yes.type;
    if (type.base == Base::kSampler || type.base == Base::kVoid)
        fail(op.at, fmt::format("?: cannot choose a {}", type.spelling()));
    return make(Kind::kChoice, type, op, list_of(std::move(left), std::move(yes), std::move(no)));
}

Expression Parser::parse_value(const Type& wanted) {
    Expression value = wanted.array != 0 && structs_.contains(peek().text) ? parse_construction() : parse_expression();
    require_type(value, wanted);
    return value;
}

Expression Parser::parse_list(Type type, const Position& at, std::string_view closing) {
    std::vector<Expression> elements;
    do {
        const Expression& element = elements.emplace_back(parse_expression());
        if (type.base == Base::kVoid) type = {element.type.base, element.type.size, element.type.name, Type::kUnsized};
        if (type.base == Base::kVoid || type.base == Base::kSampler)
            fail(element.at, fmt::format("an array cannot be made of a {}", element.type.spelling()));
        require_type(element, type.element());
    } while (accept(","));
    expect(closing);
    if (type.array != Type::kUnsized && type.array != std::ssize(elements)) {
        fail(at, fmt::format("a {} needs {} values, not {}", type.spelling(), type.array, elements.size()));
    }
    type.array = static_cast<int>(elements.size());
    return make(Kind::kConstruct, type, {.at = at}, std::move(elements));
}

Expression Parser::parse_binary(int weakest) {
    Expression left = parse_unary();
    while (binding_power(peek()) >= weakest) {
        const Token& op = take();
        left = make_binary(op, std::move(left), parse_binary(binding_power(op) + 1));
    }
    return left;
}

Expression Parser::parse_unary() {
    const Token& op = peek();
    if (!op.is("-") && !op.is("+") && !op.is("!") && !op.is("~") && !op.is("++") && !op.is("--"))
        return parse_postfix();
    const Nesting nesting(*this);
    take();
    return make_unary(Kind::kPrefix, op, parse_unary());
}

Expression Parser::parse_postfix() {
    Expression value = parse_primary();
    while (true) {
        const Token& op = peek();
        if (accept(".")) {
            value = parse_member(std::move(value));
        } else if (accept("[")) {
            value = make_index(op, std::move(value), parse_expression());
            expect("]");
        } else if (accept("++") || accept("--")) {
            value = make_unary(Kind::kPostfix, op, std::move(value));
        } else {
            return value;
        }
    }
}

Expression Parser::parse_member(Expression object) {
    const Token& name = take_name();
    const Type type = object.type;
    if (type.array != 0 && name.is("length")) {
        expect("(");
        expect(")");
        after_length_ = true;
        // Under a plus it is no literal, and so does not convert as one.
        Expression length = make(Kind::kPrefix, {Base::kInt}, {.text = "+", .at = name.at},
                                 list_of(literal(Base::kInt, type.array, name.at)));
        length.value = type.array;
        return length;
    }
    if (type.base == Base::kStruct && type.array == 0) {
        for (const Variable& field : find_struct(type.name)->fields) {
            if (field.name == name.text) return make(Kind::kMember, field.type, name, list_of(std::move(object)));
        }
    }
    for (const std::string_view letters : {"xyzw", "rgba", "stpq"}) {
        const bool fits =
            name.text.size() <= 4 && name.text.find_first_not_of(letters.substr(0, type.size)) == std::string::npos;
        if (fits && type.is_plain() && !type.is_scalar()) {
            return make(Kind::kSwizzle, {type.base, static_cast<int>(name.text.size())}, name,
                        list_of(std::move(object)));
        }
    }
    fail(name.at, fmt::format("a {} has no member \"{}\"", type.spelling(), name.text));
}

Expression Parser::parse_primary() {
    const Token& token = peek();
    if (accept("true") || accept("false")) return literal(Base::kBool, token.is("true") ? 1 : 0, token.at);
    if (accept("(")) {
        Expression inner = parse_expression();
        expect(")");
        return inner;
    }
    if (token.kind == Token::Kind::kNumber) {
        const std::optional<Literal> number = parse_number(take().text);
        if (!number) fail(token.at, fmt::format("\"{}\" is not a number in Godot's language", token.text));
        return literal(number->base, number->value, token.at);
    }
    if (accept("{")) return parse_list({}, token.at, "}");
    if (token.kind != Token::Kind::kName) unexpected("a value");
    if (structs_.contains(token.text) && peek(1).is("[")) fail(token.at, "write this array of structs in braces");
    if (builtin_type(token.text) || (structs_.contains(token.text) && peek(1).is("("))) return parse_construction();
    return peek(1).is("(") ? parse_call() : parse_variable();
}

std::vector<Expression> Parser::parse_arguments() {
    std::vector<Expression> arguments;
    expect("(");
    if (accept(")")) return arguments;
    do {
        arguments.push_back(parse_expression());
    } while (accept(","));
    expect(")");
    return arguments;
}

Expression Parser::parse_construction() {
    const Token& name = peek();
    if (name.is("void")) unexpected("a value");
    const Type type = parse_type();
    if (type.array == 0 && type.base != Base::kStruct) return make_construction(name, type, parse_arguments());
    expect("(");
    if (type.array != 0) return parse_list(type, name.at, ")");
    std::vector<Expression> parts;
    for (const Variable& field : find_struct(type.name)->fields) {
        if (!parts.empty()) expect(",");
        parts.push_back(parse_value(field.type));
    }
    expect(")");
    return make(Kind::kConstruct, type, name, std::move(parts));
}

Expression Parser::parse_call() {
    const Token& name = take_name();
    return make_call(name, parse_arguments());
}

Expression Parser::parse_variable() {
    const Token& name = take_name();
    if (after_length_)
        fail(name.at, "Godot sees no variable after length() in one expression; put brackets round the length");
    if (const Symbol* symbol = find_symbol(name.text)) {
        if (in_constant_ && symbol->role != Symbol::Role::kConstant)
            fail(name.at, fmt::format("\"{}\" is not a constant", name.text));
        if (symbol->role == Symbol::Role::kUniform) shader_.uniforms[symbol->index].used = true;
        if (symbol->role == Symbol::Role::kVarying) note_varying(symbol->index, name.at);
        return {Kind::kVariable, symbol->type, name.at, name.text, {}, symbol->value, symbol->constant};
    }
    const BuiltinVariable* builtin = find_builtin(name.text);
    if (builtin == nullptr) refuse_unknown(name);
    const std::optional<double> value = builtin_constant(name.text);
    const bool is_fixed = value || name.is("OUTPUT_IS_SRGB") || name.is("CLIP_SPACE_FAR") || name.is("IS_MULTIVIEW");
    if (in_constant_ && (function_.name.empty() ? !is_fixed : builtin->writable))
        fail(name.at, fmt::format("\"{}\" is not a constant", name.text));
    // In Forward+ with one view, each of the others is zero.
    if (function_.name.empty() && in_constant_ && !value) return literal(builtin->type.base, 0, name.at);
    shader_.builtins_used[function_.name].try_emplace(name.text, name.at);
    return {Kind::kBuiltin, builtin->type, name.at, name.text, {}, value, value.has_value()};
}

void Parser::note_varying(size_t index, const Position& at) {
    if (!facts_.first_varying) {
        facts_.first_varying = {index, at};
        facts_.varyings_reached.try_emplace(index, at);
    }
    // Godot looks this far ahead, and so counts the varying as assigned while it reads the value.
    if (is_assignment(peek(peek().is("[") ? 3 : 0))) note_varying_write(index, at);
    const Varying& varying = shader_.varyings[index];
    if (varying.type.base == Base::kBool && varying.writer.empty())
        fail(at, "fragment() must assign to a varying of booleans before it is used");
}

void Parser::refuse_unknown(const Token& name) const {
    refuse_leftover(name);
    if (functions_.contains(name.text))
        fail(name.at, fmt::format("\"{}\" is a function, and must be called", name.text));
    std::vector<std::string> known;
    std::vector<std::string> owners;
    for (const auto& [processor, variables] : kind_->processors) {
        if (variables.contains(name.text)) owners.push_back(processor + "()");
        for (const auto& variable : variables) known.push_back(variable.first);
    }
    if (!owners.empty()) {
        refuse_leftover({.text = function_.name, .at = function_.at});
        fail(name.at,
             fmt::format("\"{}\" belongs to {} and cannot be seen from here", name.text, join(owners, " and ")));
    }
    for (const Scope& scope : scopes_) {
        for (const auto& symbol : scope) known.push_back(symbol.first);
    }
    const std::string hint = suggest(name.text, known);
    fail(name.at, fmt::format("unknown name \"{}\"{}", name.text, hint.ends_with('?') ? "; " + hint : ""));
}

}  // namespace squall::gdshader
