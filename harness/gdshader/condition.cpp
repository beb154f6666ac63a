#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "gdshader/constants.h"
#include "gdshader/preprocessor.h"

namespace squall::gdshader {
namespace {

constexpr size_t kMaxTokens = 1000;

class Condition {
public:
    Condition(const Sources& sources, std::vector<Token> tokens, const Position& at)
        : sources_(sources), tokens_(std::move(tokens)) {
        if (tokens_.size() > kMaxTokens) sources_.fail(at, "this condition has more than 1000 tokens");
        tokens_.push_back({Token::Kind::kEnd, "", at});
    }

    bool holds() {
        const double value = binary(1).value;
        expect("");
        return value != 0;
    }

private:
    void expect(std::string_view symbol) {
        const Token& token = tokens_[next_];
        if (!token.is(symbol))
            sources_.fail(token.at, fmt::format("expected {} in this condition", symbol.empty() ? "no more" : symbol));
        ++next_;
    }

    Literal binary(int weakest) {
        Literal left = operand();
        while (binding_power(tokens_[next_]) >= weakest) {
            const Token& op = tokens_[next_++];
            const Literal right = binary(binding_power(op) + 1);
            const bool whole = left.base != Base::kFloat && right.base != Base::kFloat;
            const std::optional<double> value = fold(op.text, left.value, right.value, whole);
            if (!value) sources_.fail(op.at, "division by zero");
            left = {whole ? Base::kInt : Base::kFloat, *value};
        }
        return left;
    }

    Literal operand() {
        const Token& token = tokens_[next_++];
        if (token.is("!")) return {Base::kInt, operand().value == 0 ? 1.0 : 0.0};
        if (token.is("true") || token.is("false")) return {Base::kInt, token.is("true") ? 1.0 : 0.0};
        if (token.is("-") || token.is("+")) {
            const Literal inner = operand();
            return {inner.base, token.is("-") ? -inner.value : inner.value};
        }
        if (token.is("(")) {
            const Literal inner = binary(1);
            expect(")");
            return inner;
        }
        if (token.is("min") || token.is("max")) {
            expect("(");
            const Literal a = binary(1);
            expect(",");
            const Literal b = binary(1);
            expect(")");
            return (a.value < b.value) == token.is("min") ? a : b;
        }
        if (token.kind == Token::Kind::kName)
            sources_.fail(token.at,
                          fmt::format("\"{}\" is not defined; test it with defined({})", token.text, token.text));
        const std::optional<Literal> number =
            token.kind == Token::Kind::kNumber ? parse_number(token.text) : std::nullopt;
        if (!number) sources_.fail(token.at, "expected a value in this condition");
        return *number;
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
