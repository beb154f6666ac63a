#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "gdshader/parser.h"

namespace squall::gdshader {

namespace {

using Kind = Statement::Kind;

constexpr int kMaxElseIfs = 1000;

/// Whether Godot takes `value` as the argument of a call that makes up a constant's whole value.
bool is_constant_argument(const Expression& value) {
    using Node = Expression::Kind;
    if (value.kind == Node::kConstruct) return !literal_components(value).empty();
    if (value.kind == Node::kSwizzle || value.kind == Node::kMember) return false;
    return std::all_of(value.operands.begin(), value.operands.end(), is_constant_argument);
}

}  // namespace

// Inside a switch, Godot leaves a block at a break or a return without reading its closing brace, and the blocks round
// it each end one brace early. The tree follows that, so that a shader means here what it means there.
bool Parser::ends_label(const Statement& statement) const {
    return switches_ > 0 && statement.kind == Kind::kJump && (statement.text == "break" || statement.text == "return");
}

Statement Parser::parse_block() {
    Statement block{Kind::kBlock, peek().at};
    expect("{");
    while (!accept("}")) {
        if (!ends_label(block.body.emplace_back(parse_statement()))) continue;
        jump_in_braces_ = block.body.back().at;
        break;
    }
    return block;
}

Statement Parser::parse_scoped_statement() {
    scopes_.emplace_back();
    Statement block =
        peek().is("{") ? parse_block() : Statement{Kind::kBlock, peek().at, "", {}, {}, list_of(parse_statement())};
    scopes_.pop_back();
    return block;
}

Statement Parser::parse_loop_body() {
    ++loops_;
    Statement body = parse_scoped_statement();
    --loops_;
    return body;
}

Expression Parser::parse_loop_condition() {
    expect("(");
    Expression condition = parse_expression();
    if (condition.type != Type{Base::kBool})
        fail_if_compiled(condition.at, "expected bool, not " + condition.type.spelling());
    expect(")");
    return condition;
}

Statement Parser::parse_statement() {
    const Nesting nesting(*this);
    const Token& first = peek();
    if (first.is("{")) return parse_scoped_statement();
    if (first.is("for")) return parse_for();
    if (first.is("switch")) return parse_switch();
    Statement statement{Kind::kIf, first.at};
    if (accept("if")) {
        expect("(");
        statement.expressions.push_back(parse_value({Base::kBool}));
        expect(")");
        statement.body.push_back(parse_scoped_statement());
        if (!accept("else")) return statement;
        // A chain of `else if` is nested in the tree but not to its author, so it has a limit of its own.
        const int chained = peek().is("if") ? 1 : 0;
        if (else_ifs_ == kMaxElseIfs) fail(peek().at, "this follows more than 1000 of `else if`");
        else_ifs_ += chained;
        depth_ -= chained;
        statement.body.push_back(parse_scoped_statement());
        depth_ += chained;
        else_ifs_ -= chained;
        return statement;
    }
    if (accept("while")) {
        statement.kind = Kind::kWhile;
        statement.expressions.push_back(parse_loop_condition());
        statement.body.push_back(parse_loop_body());
        return statement;
    }
    if (accept("do")) {
        statement.kind = Kind::kDoWhile;
        statement.body.push_back(parse_loop_body());
        expect("while");
        statement.expressions.push_back(parse_loop_condition());
    } else if (first.is("return") || first.is("break") || first.is("continue") || first.is("discard")) {
        statement = parse_jump();
    } else {
        statement = first.is("SQUALL_PROBE") ? parse_probe() : parse_simple_statement();
    }
    expect(";");
    return statement;
}

Statement Parser::parse_simple_statement() {
    if (peek().is("const") || at_precision() || type_named(peek())) return parse_variables();
    Statement statement{Kind::kExpression, peek().at};
    if (!peek().is(";")) statement.expressions.push_back(parse_expression());
    return statement;
}

Statement Parser::parse_variables() {
    Statement statement{Kind::kDeclaration, peek().at};
    const bool is_const = accept("const");
    const std::string precision = at_precision() ? peek().text : "";
    const Type shared = parse_type();
    if (shared.base == Base::kVoid || shared.base == Base::kSampler)
        fail(statement.at, fmt::format("a variable cannot be a {}", shared.spelling()));
    do {
        const Token& name = take_name();
        Variable variable{name.text, shared, name.at, is_const};
        parse_array_suffix(variable.type);
        Symbol symbol{is_const ? Symbol::Role::kConstant : Symbol::Role::kLocal, variable.type};
        symbol.is_local = scopes_.size() > 1;
        if (accept("=")) {
            in_constant_ = is_const;
            skips_folding_ = !is_const && variable.type.array == 0;
            const Expression& initial =
                variable.initial.emplace(variable.type.array != 0 ? parse_array_initialiser(variable.type, precision)
                                                                  : parse_value(variable.type));
            in_constant_ = false;
            symbol.type = variable.type = initial.type;
            if (is_const) {
                check_constant(initial);
                symbol.constant = initial.constant;
                symbol.value = initial.value;
                // Godot loses the value of a constant that only names another.
                const bool is_alias =
                    initial.kind == Expression::Kind::kVariable || initial.kind == Expression::Kind::kBuiltin;
                symbol.is_folded = !is_alias && folded_value(initial);
            }
        } else if (is_const || variable.type.array == Type::kUnsized) {
            unexpected("\"=\" and a value");
        }
        declare(name, symbol);
        statement.variables.push_back(std::move(variable));
    } while (accept(","));
    return statement;
}

Expression Parser::parse_array_initialiser(const Type& wanted, const std::string& precision) {
    const Token& first = peek();
    const bool is_local = scopes_.size() > 1;
    const bool by_type = at_precision() || (type_named(first) && !(is_local && structs_.contains(first.text)));
    if (by_type && wanted.array == Type::kUnsized)
        fail(first.at, "give this array its length, or its values in braces");
    if (by_type && (at_precision() ? take().text : "") != precision)
        fail(first.at, "an array and its constructor must have the same precision");
    if (!by_type && !first.is("{") && !(is_local && first.kind == Token::Kind::kName)) unexpected("the array's values");
    Expression value = by_type ? parse_construction() : parse_expression();
    if (wanted.array != Type::kUnsized || value.type.array == 0 || value.type.element() != wanted.element())
        require_type(value, wanted);
    return value;
}

void Parser::check_constant(const Expression& initial) const {
    for (const Expression& part : initial.operands) {
        if (initial.kind == Expression::Kind::kBuiltinCall && !is_constant_argument(part)) {
            fail(part.at,
                 "in a call that is a constant's whole value, Godot takes no component or field, and no "
                 "constructor but of literals");
        }
        if (initial.kind == Expression::Kind::kConstruct && initial.type.array != 0 &&
            part.kind == Expression::Kind::kBuiltinCall)
            fail(part.at, "an element of a constant array cannot be a call");
    }
}

Statement Parser::parse_for() {
    Statement loop{Kind::kFor, take().at};
    scopes_.emplace_back();
    expect("(");
    if (!loop.body.emplace_back(parse_simple_statement()).expressions.empty())
        fail(loop.body[0].at, "a for loop must start with a declaration, or with nothing");
    expect(";");
    while (!accept(";")) {
        if (!loop.expressions.empty()) expect(",");
        loop.expressions.push_back(parse_value({Base::kBool}));
    }
    Statement step{Kind::kExpression, peek().at};
    while (!accept(")")) {
        if (!step.expressions.empty()) expect(",");
        step.expressions.push_back(parse_expression());
    }
    loop.body.push_back(std::move(step));
    loop.body.push_back(parse_loop_body());
    scopes_.pop_back();
    return loop;
}

Statement Parser::parse_switch() {
    Statement choice{Kind::kSwitch, take().at};
    expect("(");
    const Type type = choice.expressions.emplace_back(parse_expression()).type;
    if (!type.is_whole() || !type.is_scalar())
        fail(choice.at, fmt::format("a switch takes an int or a uint, not a {}", type.spelling()));
    expect(")");
    expect("{");
    size_t end = next_;  // Just past its closing brace.
    for (int open = 1; open > 0 && end + 1 < tokens_.size(); ++end)
        open += static_cast<int>(tokens_[end].is("{")) - static_cast<int>(tokens_[end].is("}"));
    ++switches_;
    const int loops_outside = std::exchange(loops_, 0);
    const std::optional<Position> jump_outside = std::exchange(jump_in_braces_, std::nullopt);
    std::set<std::optional<double>> labels;
    do {
        choice.body.push_back(parse_label(type, labels));
    } while (next_ < end && (peek().is("case") || peek().is("default")));
    // Godot drops the token after the last label, taking it for the closing brace.
    if (next_ + 1 != end && !(next_ == end && peek().is(";"))) {
        if (next_ >= end) fail(choice.body.back().at, "the last label of a switch must end with break or return");
        if (!jump_in_braces_) fail(peek().at, "only a label can follow a break or a return in a switch");
        fail(*jump_in_braces_,
             "Godot ends the label at this jump in braces, and cannot read what follows it; leave the braces out");
    }
    take();
    --switches_;
    loops_ = loops_outside;
    jump_in_braces_ = jump_outside;
    return choice;
}

Statement Parser::parse_label(const Type& type, std::set<std::optional<double>>& labels) {
    Statement label{Kind::kLabel, peek().at};
    const bool is_default = accept("default");
    std::optional<double> value;
    if (!is_default) {
        expect("case");
        const Token& sign = peek();
        const bool is_negated = accept("-");
        const bool is_word = peek().kind != Token::Kind::kSymbol && !type_named(peek());
        Expression matched = parse_primary();
        // Godot drops the sign of anything but an int literal.
        if (is_negated && matched.kind == Expression::Kind::kLiteral && type.base == Base::kInt)
            matched = make_unary(Expression::Kind::kPrefix, sign, std::move(matched));
        value = matched.value;
        if (!is_word || matched.type != type || !value || !peek().is(":"))
            fail(matched.at, fmt::format("a case must be one literal or constant of the type {}", type.spelling()));
        label.expressions.push_back(std::move(matched));
    }
    if (!labels.insert(value).second) fail(label.at, "this switch already has that label");
    expect(":");
    scopes_.emplace_back();
    while (!accept("}")) {
        if (peek().is("case") || peek().is("default")) {
            if (is_default) fail(label.at, "a default that is not the last label must end with break or return");
            break;
        }
        if (ends_label(label.body.emplace_back(parse_statement()))) break;
    }
    scopes_.pop_back();
    return label;
}

Statement Parser::parse_jump() {
    const Token& word = take();
    Statement jump{Kind::kJump, word.at, word.text};
    if (word.is("return")) {
        if (kind_->processors.contains(function_.name))
            fail(word.at, fmt::format("Godot allows no return in {}()", function_.name));
        facts_.returns = true;
        if (function_.signature.result != Type{})
            require_type(jump.expressions.emplace_back(parse_expression()), function_.signature.result);
    } else if (word.is("discard")) {
        if (!kind_->processors.contains("fragment"))
            fail(word.at, fmt::format("a {} shader cannot discard", shader_.type));
        function_.needs_fragment = word.at;
        shader_.discards = true;
    } else if (loops_ == 0 && switches_ == 0) {
        fail(word.at, fmt::format("there is no loop for this {}", word.text));
    } else if (loops_ == 0 && word.is("continue")) {
        fail(word.at, "Godot allows no continue from inside a switch");
    }
    return jump;
}

Statement Parser::parse_probe() {
    Statement probe{Kind::kProbe, take().at};
    expect("(");
    probe.text = take_name().text;
    expect(",");
    const Expression& value = probe.expressions.emplace_back(parse_expression());
    if (!value.type.is_plain())
        fail(value.at, fmt::format("a probe takes a scalar or a vector, not a {}", value.type.spelling()));
    expect(")");
    shader_.probes.insert(probe.text);
    return probe;
}

}  // namespace squall::gdshader
