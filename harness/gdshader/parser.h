#pragma once

#include "gdshader/shader.h"

// The parser's own declarations. Its work is split over parse_*.cpp and typing.cpp.
namespace squall::gdshader {

class Parser {
public:
    Parser(Shader& shader, std::vector<Token> tokens) : shader_(shader), tokens_(std::move(tokens)) {}
    void parse_file();

private:
    struct Symbol {
        enum class Role : uint8_t { kLocal, kConstant, kUniform, kVarying };

        Role role = Role::kLocal;
        Type type;
        size_t index = 0;  ///< Among the shader's uniforms or varyings.
        bool constant = false;
        std::optional<double> value;
    };
    using Scope = std::map<std::string, Symbol>;

    /// Counts how deep the parser has recursed, and refuses a shader that would overflow the stack.
    class Nesting {
    public:
        explicit Nesting(Parser& parser);
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;
        ~Nesting() { --parser_.depth_; }

    private:
        Parser& parser_;
    };

    // Tokens, names and types: parser.cpp.
    [[nodiscard]] const Token& peek(size_t ahead = 0) const {
        return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
    }
    const Token& take();
    bool accept(std::string_view word);
    void expect(std::string_view word);
    [[noreturn]] void fail(const Position& at, const std::string& message) const { shader_.sources.fail(at, message); }
    [[noreturn]] void unexpected(const std::string& wanted) const;
    const Token& take_name();
    /// `is_global` names may not reuse any processor's built-in, and local ones only that of their own.
    void check_new_name(const Token& name, bool is_global) const;
    void declare(const Token& name, const Symbol& symbol);
    [[nodiscard]] const Symbol* find_symbol(const std::string& name) const;
    [[nodiscard]] const BuiltinVariable* find_builtin(const std::string& name) const;
    [[nodiscard]] const Struct* find_struct(const std::string& name) const;
    [[nodiscard]] std::optional<Type> type_named(const Token& token) const;
    [[nodiscard]] bool at_precision() const { return peek().is("lowp") || peek().is("mediump") || peek().is("highp"); }
    Type parse_type();
    void parse_array_suffix(Type& type);

    // parse_declarations.cpp
    void parse_render_modes();
    void parse_struct();
    void parse_varying();
    void parse_function();
    Parameter parse_parameter();

    // parse_uniforms.cpp
    void parse_uniform();
    void parse_hint(Uniform& uniform);
    void flatten_default(const Expression& value, std::vector<double>& components) const;

    // parse_statements.cpp
    Statement parse_block();
    Statement parse_statement();
    Statement parse_scoped_statement();
    Statement parse_loop_body();
    Statement parse_simple_statement();
    Statement parse_variables();
    Statement parse_for();
    Statement parse_switch();
    Statement parse_jump();
    Statement parse_probe();
    Expression parse_condition();

    // parse_expressions.cpp
    Expression parse_expression();
    /// An expression of type `wanted`, or a brace list when that is an array.
    Expression parse_value(const Type& wanted);
    Expression parse_list(Type type, const Position& at, std::string_view closing);
    Expression parse_binary(int weakest);
    Expression parse_unary();
    Expression parse_postfix();
    Expression parse_primary();
    Expression parse_member(Expression object);
    Expression parse_construction();
    Expression parse_call();
    Expression parse_variable();
    std::vector<Expression> parse_arguments();

    // typing.cpp
    /// A node over `operands`, constant when they all are.
    [[nodiscard]] Expression make(Expression::Kind kind, Type type, const Token& token,
                                  std::vector<Expression> operands) const;
    void require_type(const Expression& value, const Type& wanted) const;
    [[nodiscard]] Expression make_binary(const Token& op, Expression left, Expression right) const;
    Expression make_assignment(const Token& op, Expression target, Expression value);
    Expression make_unary(Expression::Kind kind, const Token& op, Expression operand);
    [[nodiscard]] Expression make_index(const Token& bracket, Expression object, Expression index) const;
    [[nodiscard]] Expression make_construction(const Token& name, const Type& type,
                                               std::vector<Expression> parts) const;
    Expression make_call(const Token& name, std::vector<Expression> arguments);
    void note_write(const Expression& target, bool as_argument);

    Shader& shader_;
    std::vector<Token> tokens_;
    size_t next_ = 0;
    int depth_ = 0;
    const ShaderKind* kind_ = nullptr;
    std::vector<Scope> scopes_{1};
    Function function_;  ///< The one being parsed; it has no name outside any.
    int loops_ = 0;
    int switches_ = 0;
};

/// Moves its arguments into a vector, which a braced list would copy.
template <typename T, typename... Rest>
std::vector<T> list_of(T first, Rest... rest) {
    std::vector<T> list;
    list.push_back(std::move(first));
    (list.push_back(std::move(rest)), ...);
    return list;
}

/// Retypes a bare whole-number literal as `wanted`, the one conversion that Godot makes, where it can.
/// True when `value` then has that type.
bool convert_literal(Expression& value, const Type& wanted);

}  // namespace squall::gdshader
