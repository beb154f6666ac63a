#include <fmt/core.h>

#include "gdshader/parser.h"

namespace squall::gdshader {

using Kind = Statement::Kind;

Statement Parser::parse_block() {
    Statement block{Kind::kBlock, peek().at};
    expect("{");
    while (!accept("}")) block.body.push_back(parse_statement());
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

Expression Parser::parse_condition() {
    expect("(");
    Expression condition = parse_value({Base::kBool});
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
        statement.expressions.push_back(parse_condition());
        statement.body.push_back(parse_scoped_statement());
        if (accept("else")) statement.body.push_back(parse_scoped_statement());
        return statement;
    }
    if (accept("while")) {
        statement.kind = Kind::kWhile;
        statement.expressions.push_back(parse_condition());
        statement.body.push_back(parse_loop_body());
        return statement;
    }
    if (accept("do")) {
        statement.kind = Kind::kDoWhile;
        statement.body.push_back(parse_loop_body());
        expect("while");
        statement.expressions.push_back(parse_condition());
    } else if (first.is("return") || first.is("break") || first.is("continue") || first.is("discard")) {
        statement = parse_jump();
    } else {
        statement = first.is("SQUALL_PROBE") ? parse_probe() : parse_simple_statement();
    }
    expect(";");
    return statement;
}

Statement Parser::parse_simple_statement() {
    if (peek().is("const") || at_precision() || (type_named(peek()) && !peek(1).is("("))) return parse_variables();
    Statement statement{Kind::kExpression, peek().at};
    if (!peek().is(";")) statement.expressions.push_back(parse_expression());
    return statement;
}

Statement Parser::parse_variables() {
    Statement statement{Kind::kDeclaration, peek().at};
    const bool is_const = accept("const");
    const Type shared = parse_type();
    if (shared.base == Base::kVoid || shared.base == Base::kSampler)
        fail(statement.at, fmt::format("a variable cannot be a {}", shared.spelling()));
    do {
        const Token& name = take_name();
        Variable variable{name.text, shared, name.at, is_const};
        parse_array_suffix(variable.type);
        Symbol symbol{is_const ? Symbol::Role::kConstant : Symbol::Role::kLocal, variable.type};
        if (accept("=")) {
            const Expression& initial = variable.initial.emplace(parse_value(variable.type));
            symbol.type = variable.type = initial.type;
            symbol.constant = is_const && initial.constant;
            if (is_const) symbol.value = initial.value;
        } else if (is_const || variable.type.array == Type::kUnsized) {
            unexpected("\"=\" and a value");
        }
        declare(name, symbol);
        statement.variables.push_back(std::move(variable));
    } while (accept(","));
    return statement;
}

Statement Parser::parse_for() {
    Statement loop{Kind::kFor, take().at};
    scopes_.emplace_back();
    expect("(");
    loop.body.push_back(parse_simple_statement());
    expect(";");
    if (!peek().is(";")) loop.expressions.push_back(parse_value({Base::kBool}));
    expect(";");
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
    ++switches_;
    std::set<std::optional<double>> labels;
    while (!accept("}")) {
        Statement label{Kind::kLabel, peek().at};
        std::optional<double> value;
        if (!accept("default")) {
            expect("case");
            Expression& matched = label.expressions.emplace_back(parse_binary(1));
            value = matched.value;
            if (!convert_literal(matched, type) || !value)
                fail(matched.at, fmt::format("a case must be a constant {}", type.spelling()));
        }
        if (!labels.insert(value).second) fail(label.at, "this switch already has that label");
        expect(":");
        if (peek().is("}")) fail(label.at, "the last label of a switch needs a statement");
        scopes_.emplace_back();
        while (!peek().is("case") && !peek().is("default") && !peek().is("}")) label.body.push_back(parse_statement());
        scopes_.pop_back();
        choice.body.push_back(std::move(label));
    }
    --switches_;
    return choice;
}

Statement Parser::parse_jump() {
    const Token& word = take();
    Statement jump{Kind::kJump, word.at, word.text};
    if (word.is("return")) {
        if (kind_->processors.contains(function_.name))
            fail(word.at, fmt::format("Godot allows no return in {}()", function_.name));
        if (function_.signature.result != Type{}) jump.expressions.push_back(parse_value(function_.signature.result));
    } else if (word.is("discard")) {
        if (!kind_->processors.contains("fragment"))
            fail(word.at, fmt::format("a {} shader cannot discard", shader_.type));
        function_.needs_fragment = word.at;
        shader_.discards = true;
    } else if (loops_ == 0 && (word.is("continue") || switches_ == 0)) {
        fail(word.at, fmt::format("there is no loop for this {}", word.text));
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
