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
    Expression no = parse_value(yes.type);
    const Type type = yes.type;
    if (type.base == Base::kSampler || type.base == Base::kVoid)
        fail(op.at, fmt::format("?: cannot choose a {}", type.spelling()));
    return make(Kind::kChoice, type, op, list_of(std::move(left), std::move(yes), std::move(no)));
}

Expression Parser::parse_value(const Type& wanted) {
    const Position at = peek().at;
    const bool unsized = wanted.array == Type::kUnsized;
    if (unsized && peek(1).is("[") && type_named(peek()) && !peek(2).is("]"))
        fail(at, "give this array's length after its name, or nowhere");
    Expression value = wanted.array != 0 && accept("{") ? parse_list(wanted, at, "}") : parse_expression();
    if (!unsized || value.type.array == 0 || value.type.element() != wanted.element()) require_type(value, wanted);
    return value;
}

Expression Parser::parse_list(Type type, const Position& at, std::string_view closing) {
    std::vector<Expression> elements;
    do {
        elements.push_back(parse_value(type.element()));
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
        return literal(Base::kInt, type.array, name.at);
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
    if (token.kind != Token::Kind::kName) unexpected("a value");
    if (type_named(token)) return parse_construction();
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
    const Token& name = take();
    return make_call(name, parse_arguments());
}

Expression Parser::parse_variable() {
    const Token& name = take_name();
    if (const Symbol* symbol = find_symbol(name.text)) {
        if (symbol->role == Symbol::Role::kUniform) shader_.uniforms[symbol->index].used = true;
        return {Kind::kVariable, symbol->type, name.at, name.text, {}, symbol->value, symbol->constant};
    }
    if (const BuiltinVariable* builtin = find_builtin(name.text)) {
        shader_.builtins_used[function_.name].try_emplace(name.text, name.at);
        const std::optional<double> value = builtin_constant(name.text);
        return {Kind::kBuiltin, builtin->type, name.at, name.text, {}, value, value.has_value()};
    }
    std::vector<std::string> known;
    for (const auto& [processor, variables] : kind_->processors) {
        if (variables.contains(name.text))
            fail(name.at, fmt::format("\"{}\" belongs to {}() and cannot be seen from here", name.text, processor));
        for (const auto& variable : variables) known.push_back(variable.first);
    }
    for (const Scope& scope : scopes_) {
        for (const auto& symbol : scope) known.push_back(symbol.first);
    }
    const std::string hint = suggest(name.text, known);
    fail(name.at, fmt::format("unknown name \"{}\"{}", name.text, hint.ends_with('?') ? "; " + hint : ""));
}

}  // namespace squall::gdshader
