#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/text.h"
#include "gdshader/constants.h"
#include "gdshader/preprocessor.h"

namespace squall::gdshader {
namespace {

constexpr size_t kMaxConditionTokens = 1000;
/// `!` binds more loosely than a comparison, as `not` does in GDScript.
constexpr int kPowerUnderNot = 3;

/// A condition is a GDScript expression: it has `and`, `or` and `not`, and its booleans are not numbers.
class Condition {
public:
    Condition(const Sources& sources, std::vector<Token> tokens, const Position& at)
        : sources_(sources), tokens_(std::move(tokens)) {
        if (tokens_.size() > kMaxConditionTokens) sources_.fail(at, "this condition has more than 1000 tokens");
        static const std::map<std::string, std::string> kWords{{"and", "&&"}, {"or", "||"}, {"not", "!"}};
        for (Token& token : tokens_) {
            if (kWords.contains(token.text)) token = {Token::Kind::kSymbol, kWords.at(token.text), token.at};
        }
        tokens_.push_back({Token::Kind::kEnd, "", at});
    }

    bool holds() {
        const double value = binary(1).value;
        // Godot stops reading at a word that follows a whole expression, as the suffix of `1u` does.
        if (tokens_[next_].kind == Token::Kind::kSymbol)
            sources_.fail(tokens_[next_].at, "expected no more in this condition");
        return value != 0;
    }

private:
    void expect(std::string_view symbol) {
        const Token& token = tokens_[next_];
        if (!token.is(symbol)) sources_.fail(token.at, fmt::format("expected \"{}\" in this condition", symbol));
        ++next_;
    }

    Literal binary(int weakest) {
        Literal left = operand();
        while (binding_power(tokens_[next_]) >= weakest) {
            const Token& op = tokens_[next_++];
            left = apply(op, left, binary(binding_power(op) + 1));
        }
        return left;
    }

    [[nodiscard]] Literal apply(const Token& op, const Literal& left, const Literal& right) const {
        const bool joins = op.is("&&") || op.is("||");
        const bool compares = op.is("<") || op.is(">") || op.text.ends_with('=');
        const bool whole = left.base == Base::kInt && right.base == Base::kInt;
        const bool numbers = left.base != Base::kBool && right.base != Base::kBool;
        if (!joins && !whole && !(compares ? numbers || left.base == right.base : numbers && contains("+-*/", op.text)))
            sources_.fail(op.at, fmt::format("\"{}\" does not apply to these values in a condition", op.text));
        const std::optional<double> value = fold(op.text, left.value, right.value, whole);
        if (!value) sources_.fail(op.at, "division by zero");
        if (joins || compares) return {Base::kBool, *value};
        return {whole ? Base::kInt : Base::kFloat, *value};
    }

    Literal call(const Token& name) {
        std::vector<double> given;
        Base base = Base::kInt;
        do {
            ++next_;
            const Literal argument = binary(1);
            given.push_back(argument.value);
            base = std::max(base, argument.base);
        } while (tokens_[next_].is(","));
        expect(")");
        const auto is = [&](std::string_view function, size_t count) {
            return name.is(function) && given.size() == count;
        };
        if (name.is("min") && given.size() > 1) return {base, *std::min_element(given.begin(), given.end())};
        if (name.is("max") && given.size() > 1) return {base, *std::max_element(given.begin(), given.end())};
        if (is("clamp", 3)) return {base, std::min(std::max(given[0], given[1]), given[2])};
        if (is("abs", 1)) return {base, std::abs(given[0])};
        if (is("floor", 1)) return {base, std::floor(given[0])};
        if (is("ceil", 1)) return {base, std::ceil(given[0])};
        if (is("round", 1)) return {base, std::round(given[0])};
        if (is("sqrt", 1)) return {Base::kFloat, std::sqrt(given[0])};
        if (is("pow", 2)) return {Base::kFloat, std::pow(given[0], given[1])};
        sources_.fail(name.at, "a condition can call min, max, clamp, abs, floor, ceil, round, sqrt and pow");
    }

    Literal number(Token& token) {
        const bool has_suffix = contains("uf", lower_case(token.text.substr(token.text.size() - 1))) &&
                                !lower_case(token.text).starts_with("0x");
        if (has_suffix) token.text.pop_back();
        const std::optional<Literal> value = parse_number(token.text);
        if (!value) sources_.fail(token.at, "expected a value in this condition");
        if (has_suffix) tokens_[--next_].kind = Token::Kind::kName;
        return *value;
    }

    Literal operand() {
        Token& token = tokens_[next_++];
        if (token.is("!")) return {Base::kBool, binary(kPowerUnderNot).value == 0 ? 1.0 : 0.0};
        if (token.is("true") || token.is("false")) return {Base::kBool, token.is("true") ? 1.0 : 0.0};
        if (token.is("PI") || token.is("TAU")) return {Base::kFloat, std::numbers::pi * (token.is("PI") ? 1 : 2)};
        if (token.is("-")) return apply(token, {Base::kInt, 0}, operand());
        if (token.is("(")) {
            const Literal inner = binary(1);
            expect(")");
            return inner;
        }
        if (token.kind == Token::Kind::kNumber) return number(token);
        if (token.kind != Token::Kind::kName) sources_.fail(token.at, "expected a value in this condition");
        if (tokens_[next_].is("(")) return call(token);
        sources_.fail(token.at, fmt::format("\"{0}\" is not defined; test it with defined({0})", token.text));
    }

    const Sources& sources_;
    std::vector<Token> tokens_;
    size_t next_ = 0;
};

}  // namespace

bool evaluate_condition(const Sources& sources, const std::vector<Token>& tokens, const Position& at) {
    return Condition(sources, tokens, at).holds();
}

}  // namespace squall::gdshader
