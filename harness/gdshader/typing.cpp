// Godot's rules for which operations apply to which types. They are stricter than GLSL's: nothing converts by itself.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "gdshader/constants.h"
#include "gdshader/parser.h"

namespace squall::gdshader {
namespace {

using Kind = Expression::Kind;

constexpr int kMaxHeight = 1000;

bool literal_converts(const Expression& value, const Type& wanted) {
    if (value.kind != Kind::kLiteral || !value.type.is_whole() || !wanted.is_scalar()) return false;
    return wanted.base == Base::kFloat || wanted.base == Base::kInt || (wanted.base == Base::kUint && value.value >= 0);
}

std::optional<Type> arithmetic_type(const std::string& op, const Type& a, const Type& b) {
    if (!a.is_numeric() || !b.is_numeric()) return std::nullopt;
    const auto scales = [](const Type& scalar, const Type& other) {
        return scalar.is_scalar() &&
               (scalar.base == other.base || (scalar.base == Base::kFloat && other.base == Base::kMatrix));
    };
    if (a == b || scales(b, a)) return a;
    if (scales(a, b)) return b;
    const Type column{Base::kFloat, a.size};
    const Type matrix{Base::kMatrix, a.size};
    if (op == "*" && ((a == matrix && b == column) || (a == column && b == matrix))) return column;
    return std::nullopt;
}

std::optional<Type> binary_type(const std::string& op, const Type& a, const Type& b, bool assigns = false) {
    const Type boolean{Base::kBool};
    const auto when = [](bool applies, const Type& type) { return applies ? std::optional(type) : std::nullopt; };
    if (op == "&&" || op == "||") return when(a == boolean && b == boolean, boolean);
    if (op == "==" || op == "!=") return when(a == b && a.base != Base::kSampler && a.base != Base::kVoid, boolean);
    if (op == "<" || op == ">" || op == "<=" || op == ">=")
        return when(a == b && a.is_scalar() && a.is_numeric(), boolean);
    if (contains("+-*/", op)) return arithmetic_type(op, a, b);
    if (!a.is_whole()) return std::nullopt;
    // A bitwise operator takes a vector and a scalar only when it assigns.
    return when(a == b || (b == Type{a.base} && (assigns || !contains("&|^", op))), a);
}

bool constructs(const Type& type, std::vector<Expression>& parts) {
    const bool single = parts.size() == 1;
    if (type.base == Base::kMatrix) {
        if (single)
            return parts[0].type == Type{Base::kMatrix, parts[0].type.size} ||
                   convert_literal(parts[0], {Base::kFloat});
        const auto is_column = [&](const Expression& part) { return part.type == Type{Base::kFloat, type.size}; };
        return std::ssize(parts) == type.size && std::all_of(parts.begin(), parts.end(), is_column);
    }
    if (!type.is_plain()) return false;
    if (single && parts[0].type.is_plain() && parts[0].type.size == type.size) return true;
    int components = 0;
    for (Expression& part : parts) {
        if (!convert_literal(part, {type.base, part.type.size})) return false;
        components += part.type.size;
    }
    return components == type.size || (single && components == 1);
}

bool accepts(const Signature& signature, const std::vector<Expression>& arguments, bool converting) {
    return std::equal(signature.parameters.begin(), signature.parameters.end(), arguments.begin(), arguments.end(),
                      [&](const Parameter& parameter, const Expression& argument) {
                          return argument.type == parameter.type ||
                                 (converting && literal_converts(argument, parameter.type));
                      });
}

std::string types_of(const std::vector<Expression>& values) {
    std::vector<std::string> names;
    names.reserve(values.size());
    for (const Expression& value : values) names.push_back(value.type.spelling());
    return join(names, ", ");
}

/// The index of the function that a call means. One that needs no conversion wins.
std::optional<size_t> find_overload(const std::vector<Function>& functions, const std::string& name,
                                    const std::vector<Expression>& arguments) {
    for (const bool converting : {false, true}) {
        for (size_t i = 0; i < functions.size(); ++i) {
            if (functions[i].name == name && accepts(functions[i].signature, arguments, converting)) return i;
        }
    }
    return std::nullopt;
}

}  // namespace

bool convert_literal(Expression& value, const Type& wanted) {
    if (literal_converts(value, wanted)) value.type = wanted;
    return value.type == wanted;
}

Expression Parser::make(Kind kind, Type type, const Token& token, std::vector<Expression> operands) const {
    Expression node{kind, std::move(type), token.at, token.text, std::move(operands), std::nullopt, true};
    for (const Expression& operand : node.operands) {
        node.constant = node.constant && operand.constant;
        node.height = std::max(node.height, operand.height + 1);
    }
    if (node.height > kMaxHeight) fail(token.at, "this expression is more than 1000 operations deep");
    return node;
}

void Parser::require_type(const Expression& value, const Type& wanted) const {
    if (value.type == wanted) return;
    const char* advice = value.type.is_scalar() && wanted.is_scalar() ? "; Godot converts nothing by itself" : "";
    fail(value.at, fmt::format("expected {}, not {}{}", wanted.spelling(), value.type.spelling(), advice));
}

Expression Parser::make_binary(const Token& op, Expression left, Expression right) const {
    const std::optional<Type> type = binary_type(op.text, left.type, right.type);
    if (!type)
        fail(op.at,
             fmt::format("\"{}\" does not apply to {} and {}", op.text, left.type.spelling(), right.type.spelling()));
    const std::optional<double> value =
        left.value && right.value ? fold(op.text, *left.value, *right.value, left.type.is_whole()) : std::nullopt;
    Expression node = make(Kind::kBinary, *type, op, list_of(std::move(left), std::move(right)));
    node.value = value;
    return node;
}

Expression Parser::make_assignment(const Token& op, Expression target, Expression value) {
    const Type type = target.type;
    if (!op.is("=") && binary_type(op.text.substr(0, op.text.size() - 1), type, value.type, true) != type) {
        fail(op.at, fmt::format("\"{}\" does not apply to {} and {}", op.text, type.spelling(), value.type.spelling()));
    }
    note_write(target, false);
    return make(Kind::kBinary, type, op, list_of(std::move(target), std::move(value)));
}

Expression Parser::make_unary(Kind kind, const Token& op, Expression operand) {
    const Type type = operand.type;
    const bool applies = op.is("!") ? type == Type{Base::kBool} : type.is_numeric() && (!op.is("~") || type.is_whole());
    if (!applies) fail(op.at, fmt::format("\"{}\" does not apply to {}", op.text, type.spelling()));
    if (op.is("++") || op.is("--")) note_write(operand, false);
    if (op.is("+")) return operand;
    const std::optional<double> value =
        op.is("-") && operand.value && type.base != Base::kUint ? std::optional(-*operand.value) : std::nullopt;
    const bool stays_literal = value && operand.kind == Kind::kLiteral;
    Expression node =
        stays_literal ? make(Kind::kLiteral, type, op, {}) : make(kind, type, op, list_of(std::move(operand)));
    node.value = value;
    return node;
}

Expression Parser::make_index(const Token& bracket, Expression object, Expression index) const {
    const Type& type = object.type;
    if (type.array == 0 && type.size == 1) fail(bracket.at, fmt::format("a {} cannot be indexed", type.spelling()));
    if (!index.type.is_whole() || !index.type.is_scalar()) fail(index.at, "an index must be an int or a uint");
    const int length = type.array != 0 ? type.array : type.size;
    if (index.value && (*index.value < 0 || *index.value >= length)) {
        fail(index.at, fmt::format("the index {} is outside a {}", *index.value, type.spelling()));
    }
    Type element = type.element();
    if (type.array == 0) element = type.base == Base::kMatrix ? Type{Base::kFloat, type.size} : Type{type.base};
    return make(Kind::kIndex, element, bracket, list_of(std::move(object), std::move(index)));
}

Expression Parser::make_construction(const Token& name, const Type& type, std::vector<Expression> parts) const {
    const std::string given = types_of(parts);
    if (!constructs(type, parts)) fail(name.at, fmt::format("there is no constructor {}({})", type.spelling(), given));
    std::optional<double> value = type.is_scalar() && type.base != Base::kBool ? parts[0].value : std::nullopt;
    if (value && type.is_whole()) value = std::trunc(*value);
    Expression node = make(Kind::kConstruct, type, name, std::move(parts));
    node.value = value;
    return node;
}

Expression Parser::make_call(const Token& name, std::vector<Expression> arguments) {
    const Signature* signature = nullptr;
    const BuiltinFunction* builtin = builtin_function(name.text);
    if (builtin != nullptr) {
        const auto found = std::find_if(builtin->overloads.begin(), builtin->overloads.end(),
                                        [&](const Signature& one) { return accepts(one, arguments, true); });
        if (found != builtin->overloads.end()) signature = &*found;
        if (builtin->needs_fragment) function_.needs_fragment = name.at;
    } else if (kind_->processors.contains(name.text)) {
        fail(name.at, fmt::format("{}() is a processor and cannot be called", name.text));
    } else if (const std::optional<size_t> index = find_overload(shader_.functions, name.text, arguments)) {
        const Function& callee = shader_.functions[*index];
        signature = &callee.signature;
        function_.calls.insert(*index);
        if (callee.needs_fragment) function_.needs_fragment = callee.needs_fragment;
    }
    if (signature == nullptr)
        fail(name.at, fmt::format("there is no function {}({}) at this point", name.text, types_of(arguments)));
    for (size_t i = 0; i < arguments.size(); ++i) {
        convert_literal(arguments[i], signature->parameters[i].type);
        if (!signature->parameters[i].qualifier.empty()) note_write(arguments[i], true);
    }
    Expression call =
        make(builtin != nullptr ? Kind::kBuiltinCall : Kind::kCall, signature->result, name, std::move(arguments));
    call.constant = call.constant && builtin != nullptr && !builtin->needs_fragment;
    return call;
}

void Parser::note_write(const Expression& target, bool as_argument) {
    if (target.kind == Kind::kSwizzle &&
        std::set<char>(target.text.begin(), target.text.end()).size() != target.text.size()) {
        fail(target.at, "a component cannot be written twice at once");
    }
    if (target.kind == Kind::kSwizzle || target.kind == Kind::kMember || target.kind == Kind::kIndex)
        return note_write(target.operands[0], as_argument);
    if (target.kind != Kind::kBuiltin && target.kind != Kind::kVariable)
        fail(target.at, "only a variable can be written");
    const Symbol* symbol = find_symbol(target.text);
    if (symbol == nullptr ? !find_builtin(target.text)->writable
                          : symbol->role == Symbol::Role::kConstant || symbol->role == Symbol::Role::kUniform) {
        fail(target.at, fmt::format("\"{}\" is read-only here", target.text));
    }
    if (symbol == nullptr || symbol->role != Symbol::Role::kVarying) return;
    std::string& writer = shader_.varyings[symbol->index].writer;
    if (as_argument || (function_.name != "vertex" && function_.name != "fragment")) {
        fail(target.at, "a varying can be written only by an assignment in vertex() or fragment()");
    }
    if (!writer.empty() && writer != function_.name)
        fail(target.at, fmt::format("{}() already writes this varying", writer));
    writer = function_.name;
}

}  // namespace squall::gdshader
