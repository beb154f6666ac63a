#pragma once

#include "gdshader/shader.h"

// The parser's own declarations. Its work is split over parse_*.cpp, typing.cpp and calls.cpp.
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
        size_t index = 0;  ///< Among the shader's uniforms or varyings, or its function's parameters.
        bool constant = false;
        std::optional<double> value;
        bool is_folded = false;  ///< Godot knows that value too.
        bool is_local = false;   ///< Declared in a function's body.
    };
    using Scope = std::map<std::string, Symbol>;

    /// A function's index, and a parameter's among its own.
    using ParameterId = std::pair<size_t, size_t>;
    struct ParameterFacts {
        bool is_const = false;
        std::string sampling;  ///< The hints of the samplers that it has been given, or the built-in's name.
        std::set<ParameterId> passed_to;
    };
    struct VaryingUse {
        size_t index = 0;
        Position at;
    };
    /// What later calls need to know of a function.
    struct Facts {
        std::vector<ParameterFacts> parameters;
        bool returns = false;
        /// Godot checks only the first varying that a function names.
        std::optional<VaryingUse> first_varying;
        std::map<size_t, Position> varyings_reached;  ///< That one, and those of all that it calls.
        std::optional<std::pair<Position, std::string>> fault;
    };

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
    /// For what Godot's parser lets through and its GLSL compiler refuses: an error once a processor reaches it.
    void fail_if_compiled(const Position& at, const std::string& message);
    /// Fails with what replaced `name`, if Godot 3 had it.
    void refuse_leftover(const Token& name) const;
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
    [[nodiscard]] bool has_varyings() const { return kind_->varying_slots > 0; }
    Type parse_type();
    void parse_array_suffix(Type& type);

    // parse_declarations.cpp
    void parse_mode(const ModeGroups& groups, std::map<std::string, Position>& chosen, const char* what);
    void parse_stencil_mode();
    int take_whole_literal(int max);
    void parse_group();
    void parse_struct();
    void parse_varying();
    void parse_function();
    Parameter parse_parameter();
    void check_signature(const Token& name) const;

    // parse_uniforms.cpp
    void parse_uniform();
    void parse_hint(Uniform& uniform);
    void parse_hint_arguments(const Token& hint);

    // parse_statements.cpp
    Statement parse_block();
    Statement parse_statement();
    Statement parse_scoped_statement();
    Statement parse_loop_body();
    Statement parse_simple_statement();
    Statement parse_variables();
    Expression parse_array_initialiser(const Type& wanted, const std::string& precision);
    void check_constant(const Expression& initial) const;
    Statement parse_for();
    Statement parse_switch();
    Statement parse_label(const Type& type, std::set<std::optional<double>>& labels);
    [[nodiscard]] bool ends_label(const Statement& statement) const;
    Statement parse_jump();
    Statement parse_probe();
    Expression parse_loop_condition();

    // parse_expressions.cpp
    Expression parse_expression();
    Expression parse_assignment();
    /// An expression of type `wanted`. Here alone, an array of structs can be constructed by name.
    Expression parse_value(const Type& wanted);
    /// With a void `type`, the first element gives it.
    Expression parse_list(Type type, const Position& at, std::string_view closing);
    Expression parse_binary(int weakest);
    Expression parse_unary();
    Expression parse_postfix();
    Expression parse_primary();
    Expression parse_member(Expression object);
    Expression parse_construction();
    Expression parse_call();
    Expression parse_variable();
    void note_varying(size_t index, const Position& at);
    [[noreturn]] void refuse_unknown(const Token& name) const;
    std::vector<Expression> parse_arguments();

    // typing.cpp
    /// A node over `operands`, constant when they all are.
    [[nodiscard]] Expression make(Expression::Kind kind, Type type, const Token& token,
                                  std::vector<Expression> operands) const;
    void require_type(const Expression& value, const Type& wanted) const;
    [[nodiscard]] Expression make_binary(const Token& op, Expression left, Expression right) const;
    Expression make_assignment(const Token& op, Expression target, Expression value);
    Expression make_unary(Expression::Kind kind, const Token& op, Expression operand);
    Expression make_index(const Token& bracket, Expression object, Expression index);
    [[nodiscard]] Expression make_construction(const Token& name, const Type& type,
                                               std::vector<Expression> parts) const;
    /// Its value, if Godot works that out. It does so for binary operators on literals and constants.
    [[nodiscard]] std::optional<double> folded_value(const Expression& value) const;
    void note_write(const Expression& target);
    void note_varying_write(size_t index, const Position& at);

    // calls.cpp
    [[nodiscard]] const BuiltinFunction* find_builtin_function(const std::string& name) const;
    Expression make_call(const Token& name, std::vector<Expression> arguments);
    Expression make_builtin_call(const Token& name, const BuiltinFunction& function, std::vector<Expression> arguments);
    Expression make_own_call(const Token& name, std::vector<Expression> arguments);
    [[nodiscard]] size_t find_overload(const Token& name, const std::vector<Expression>& arguments) const;
    void require_assigned(const VaryingUse& use) const;
    void check_argument(const Expression& argument, bool is_output, bool is_const);
    void note_output(const Expression& argument);
    void pass_sampler(const Expression& argument, ParameterId to);

    Shader& shader_;
    std::vector<Token> tokens_;
    size_t next_ = 0;
    int depth_ = 0;
    int else_ifs_ = 0;
    const ShaderKind* kind_ = nullptr;
    std::vector<Scope> scopes_{1};
    Function function_;  ///< The one being parsed; it has no name outside any.
    Facts facts_;
    std::vector<Facts> all_facts_;
    std::multimap<std::string, size_t> functions_;
    std::map<std::string, size_t> structs_;
    std::map<std::string, Position> needs_flat_;  ///< Varyings that only fragment() may write.
    int varying_slots_ = 0;
    int instance_slots_ = 0;
    int loops_ = 0;  ///< Inside the innermost switch.
    int switches_ = 0;
    bool in_group_ = false;
    bool in_constant_ = false;
    bool after_length_ = false;   ///< In the rest of an expression that has an array's length() in it.
    bool skips_folding_ = false;  ///< At the start of a variable's initialiser, where Godot sees no division by zero.
    std::optional<Position> jump_in_braces_;  ///< The last one that cut a block short in this switch.
};

/// Moves its arguments into a vector, which a braced list would copy.
template <typename T, typename... Rest>
std::vector<T> list_of(T first, Rest... rest) {
    std::vector<T> list;
    list.push_back(std::move(first));
    (list.push_back(std::move(rest)), ...);
    return list;
}

bool is_hint(const std::string& word);

/// The variable that `value` is a part of, or else whatever its parts are taken from.
const Expression& root_of(const Expression& value);

/// For a message: "float, vec2".
std::string types_of(const std::vector<Expression>& values);

/// The components of a literal, or of constructors and negations of literals. Empty for anything else.
std::vector<double> literal_components(const Expression& value);

bool literal_converts(const Expression& value, const Type& wanted);

/// Retypes a bare whole-number literal as `wanted`, the one conversion that Godot makes, where it can.
/// True when `value` then has that type.
bool convert_literal(Expression& value, const Type& wanted);

}  // namespace squall::gdshader
