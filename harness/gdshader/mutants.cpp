#include "gdshader/mutants.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/hash.h"
#include "base/text.h"
#include "gdshader/constants.h"

namespace squall::gdshader {
namespace {

constexpr size_t kIdDigits = 8;

bool is_one_of(const Token& token, std::initializer_list<std::string_view> words) {
    return std::any_of(words.begin(), words.end(), [&](std::string_view word) { return token.is(word); });
}

/// A float is doubled, or from zero made one. A whole number is raised by one.
std::optional<std::string> other_number(const std::string& text) {
    const std::optional<Literal> number = parse_number(text);
    if (!number) return std::nullopt;
    if (number->base != Base::kFloat)
        return fmt::format("{:.0f}{}", number->value + 1, number->base == Base::kUint ? "u" : "");
    const std::string doubled = fmt::format("{}", number->value == 0 ? 1 : number->value * 2);
    return doubled.find_first_of(".e") == std::string::npos ? doubled + ".0" : doubled;
}

/// A comparison is negated: between floats, `<` for `<=` would change next to nothing.
std::optional<std::string> other_operator(const Token& token, const Token& previous, const Token& next) {
    static const std::map<std::string, std::string> kSwaps{
        {"+", "-"},   {"-", "+"},     {"*", "/"},     {"/", "*"},        {"%", "/"},       {"+=", "-="}, {"-=", "+="},
        {"*=", "/="}, {"/=", "*="},   {"++", "--"},   {"--", "++"},      {"<", ">="},      {">", "<="},  {"<=", ">"},
        {">=", "<"},  {"==", "!="},   {"!=", "=="},   {"&&", "||"},      {"||", "&&"},     {"&", "|"},   {"|", "&"},
        {"^", "|"},   {"<<", ">>"},   {">>", "<<"},   {"&=", "|="},      {"|=", "&="},     {"^=", "|="}, {"!", ""},
        {"~", ""},    {"min", "max"}, {"max", "min"}, {"true", "false"}, {"false", "true"}};
    const auto swap = token.kind == Token::Kind::kString ? kSwaps.end() : kSwaps.find(token.text);
    if (swap == kSwaps.end() || (is_one_of(token, {"min", "max"}) && !next.is("("))) return std::nullopt;
    const bool follows_value = (previous.kind != Token::Kind::kSymbol && !is_one_of(previous, {"return", "case"})) ||
                               is_one_of(previous, {")", "]", "++", "--"});
    if (is_one_of(token, {"+", "-"}) && !follows_value) return token.is("-") ? "" : "-";
    return swap->second;
}

class Mutator {
public:
    Mutator(const Sources::File& file, std::string name)
        : file_(file), name_(std::move(name)), tokens_(tokenise({{file}}, 0)) {
        line_starts_.push_back(file.text.size() - without_byte_order_mark(file.text).size());
        for (size_t at = 0; at < file.text.size(); ++at) {
            if (file.text[at] == '\n') line_starts_.push_back(at + 1);
        }
    }

    std::vector<Mutant> mutate() {
        int brackets = 0;
        for (size_t i = past_inert(0); tokens_[i].kind != Token::Kind::kEnd; i = past_inert(i + 1)) {
            const Token& token = tokens_[i];
            brackets += (token.is("(") ? 1 : 0) - (token.is(")") ? 1 : 0);
            if (brackets == 0 && starts_statement(i))
                add(token, offset_of(tokens_[find(i, ";")]) - offset_of(token), "");
            const std::optional<std::string> other =
                token.kind == Token::Kind::kNumber ? other_number(token.text)
                                                   : other_operator(token, tokens_[i == 0 ? 0 : i - 1], tokens_[i + 1]);
            if (other) add(token, token.text.size(), *other);
        }
        return std::move(mutants_);
    }

private:
    [[nodiscard]] size_t offset_of(const Token& token) const {
        return line_starts_[token.at.line - 1] + token.at.column - 1;
    }

    /// The first `word` from `i` on, or the end.
    [[nodiscard]] size_t find(size_t i, std::string_view word) const {
        while (i + 1 < tokens_.size() && !tokens_[i].is(word)) ++i;
        return i;
    }

    /// Steps over what draws nothing: directives but for a macro's body, hints, and probes.
    [[nodiscard]] size_t past_inert(size_t i) const {
        const Token& token = tokens_[i];
        if (token.is("hint_range")) return past_inert(std::min(find(i, ")") + 1, tokens_.size() - 1));
        if (!token.is("#") && !is_one_of(token, {"PROBE", "SQUALL_PROBE"})) return i;
        if (token.is("#") && tokens_[i + 1].is("define")) return i;
        do {
            ++i;
        } while (!tokens_[i].starts_line && (token.is("#") || !tokens_[i].is(";")));
        return past_inert(i);
    }

    /// Of an assignment, a call or a jump, none of which declares anything.
    [[nodiscard]] bool starts_statement(size_t i) const {
        const Token& token = tokens_[i];
        if (i == 0 || token.kind != Token::Kind::kName) return false;
        size_t line = i - 1;
        while (!tokens_[line].starts_line) --line;
        const bool after_directive = tokens_[line].is("#");
        if (after_directive ? !token.starts_line : !is_one_of(tokens_[i - 1], {";", "{", "}", ")", "else"}))
            return false;
        if (is_one_of(token, {"discard", "break", "continue"})) return true;
        return !builtin_type(token.text) && !is_one_of(token, {"if", "for", "while", "switch", "return", "else"}) &&
               is_one_of(tokens_[i + 1], {"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", ".", "[",
                                          "(", "++", "--"});
    }

    void add(const Token& token, size_t length, const std::string& after) {
        const size_t offset = offset_of(token);
        const size_t start = line_starts_[token.at.line - 1];
        const std::string line = file_.text.substr(start, file_.text.find_first_of("\r\n", start) - start);
        const std::string key = fmt::format("{}\n{}\n{}\n{}", name_, line, token.at.column, after);
        const std::string id = content_hash(fmt::format("{}\n{}", key, repeats_[key]++)).substr(0, kIdDigits);
        mutants_.push_back(
            {{file_.path, token.at.line, token.at.column}, offset, file_.text.substr(offset, length), after, id});
    }

    const Sources::File& file_;
    std::string name_;
    std::vector<Token> tokens_;
    std::vector<size_t> line_starts_;
    std::map<std::string, int> repeats_;
    std::vector<Mutant> mutants_;
};

}  // namespace

std::string Mutant::applied_to(std::string text) const {
    // Spaces keep a new operator apart from its neighbours.
    const std::string line_ends(std::count(before.begin(), before.end(), '\n'), '\n');
    return text.replace(offset, before.size(), " " + after + " " + line_ends);
}

std::string Mutant::change() const {
    if (!after.empty()) return fmt::format("{} -> {}", before, after);
    return "deleted " + join(split(before, " \t\r\n"), " ");
}

std::vector<Mutant> mutants_of(const Sources::File& file, const std::string& name) {
    return Mutator(file, name).mutate();
}

}  // namespace squall::gdshader
