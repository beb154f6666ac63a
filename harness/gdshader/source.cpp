#include "gdshader/source.h"

#include <fmt/core.h>

#include <map>

#include "base/encoding.h"
#include "base/text.h"

namespace squall::gdshader {
namespace {

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_word(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Whether it is a later byte of a UTF-8 character.
bool continues_character(char c) {
    return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
}

char char_at(std::string_view text, size_t i) {
    return i < text.size() ? text[i] : '\0';
}

size_t measure_number(std::string_view rest) {
    const bool hex = char_at(rest, 1) == 'x' || char_at(rest, 1) == 'X';
    // Godot takes the first sign anywhere after an exponent as that exponent's, so `1e3-x` is no subtraction.
    bool awaits_sign = false;
    for (size_t end = 1;; ++end) {
        const char c = char_at(rest, end);
        if (!is_word(c) && c != '.' && !(awaits_sign && (c == '-' || c == '+'))) return end;
        awaits_sign = !hex && (c == 'e' || c == 'E' || (awaits_sign && is_digit(c)));
    }
}

/// One that is not closed, or that has an escape of anything but a quote or a backslash, is only a symbol.
std::pair<Token::Kind, size_t> measure_string(std::string_view rest) {
    for (size_t end = 1;; ++end) {
        const char c = char_at(rest, end);
        if (c == '"') return {Token::Kind::kString, end + 1};
        const bool is_escape = c == '\\' && (char_at(rest, end + 1) == '"' || char_at(rest, end + 1) == '\\');
        if (c == '\n' || c == '\0' || (c == '\\' && !is_escape)) return {Token::Kind::kSymbol, end};
        if (is_escape) ++end;
    }
}

/// The kind and length of the token that starts `rest`.
std::pair<Token::Kind, size_t> measure_token(std::string_view rest) {
    const auto at = [&](size_t i) { return char_at(rest, i); };
    if (is_digit(at(0)) || (at(0) == '.' && is_digit(at(1)))) return {Token::Kind::kNumber, measure_number(rest)};
    if (at(0) == '"') return measure_string(rest);
    size_t end = 1;
    if (is_word(at(0))) {
        while (is_word(at(end))) ++end;
        return {Token::Kind::kName, end};
    }
    if (std::string_view("<>=&|+-#").find(at(1)) == std::string_view::npos && !continues_character(at(1)))
        return {Token::Kind::kSymbol, 1};
    for (const std::string_view symbol : {"<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++",
                                          "--",  "+=",  "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##"}) {
        if (rest.starts_with(symbol)) return {Token::Kind::kSymbol, symbol.size()};
    }
    while (continues_character(at(end))) ++end;
    return {Token::Kind::kSymbol, end};
}

/// Moves `at` over `part` of `file`'s text.
void advance(Position& at, std::string_view part, const Sources::File& file) {
    for (const char& c : part) {
        const size_t offset = &c - file.text.data();
        if (file.embedding && file.embedding->escapes.contains(offset)) {
            at.column += file.embedding->escapes.at(offset);
        } else {
            at = c == '\n' ? Position{at.file, at.line + 1, 1} : Position{at.file, at.line, at.column + 1};
        }
    }
}

bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

}  // namespace

std::string Sources::quote(const Position& at) const {
    const Embedding* embedding = files[at.file].embedding.get();
    std::string_view text = embedding != nullptr ? embedding->written : without_byte_order_mark(files[at.file].text);
    for (int line = embedding != nullptr ? embedding->line : 1; line < at.line && contains(text, "\n"); ++line)
        text.remove_prefix(text.find('\n') + 1);
    text = text.substr(0, text.find_first_of("\r\n"));
    // Of a very long line, the part round the column.
    const size_t column = std::min(static_cast<size_t>(at.column - 1), text.size());
    const size_t first = column > 160 ? column - 80 : 0;
    text = text.substr(first, 200);
    std::string pointer;
    for (const char c : text.substr(0, column - first)) {
        if (!continues_character(c)) pointer += c == '\t' ? '\t' : ' ';
    }
    return fmt::format("\n    {}\n    {}^", text, pointer);
}

void Sources::fail(const Position& at, const std::string& message) const {
    throw ShaderError(place(at), message + quote(at));
}

std::vector<Token> tokenise(const Sources& sources, int file) {
    const std::string& whole = sources.files[file].text;
    refuse_utf16(whole, sources.files[file].path);
    const Embedding* embedding = sources.files[file].embedding.get();
    std::string_view rest = without_byte_order_mark(whole);
    std::vector<Token> tokens;
    Token next{.at = {file, 1, 1}, .starts_line = true};
    if (embedding != nullptr) next.at = {file, embedding->line, embedding->column};
    const auto skip = [&](size_t count) {
        advance(next.at, rest.substr(0, count), sources.files[file]);
        rest.remove_prefix(std::min(count, rest.size()));
        next.after_space = true;
    };
    for (bool in_directive = false; !rest.empty();) {
        if (next.starts_line) in_directive = rest[0] == '#';
        if (rest.starts_with("\\\n") || rest.starts_with("\\\r\n")) {
            if (!in_directive) sources.fail(next.at, "only a directive can be continued with a backslash");
            skip(rest.find('\n') + 1);
        } else if (is_blank(rest[0])) {
            next.starts_line |= rest[0] == '\n';
            skip(1);
        } else if (rest.starts_with("//")) {
            skip(rest.find('\n'));
        } else if (rest.starts_with("/*")) {
            const size_t end = rest.find("*/", 2);
            if (end == std::string_view::npos) sources.fail(next.at, "this comment is never closed");
            next.starts_line |= contains(rest.substr(0, end), "\n");
            skip(end + 2);
        } else {
            const auto [kind, length] = measure_token(rest);
            if (length > kMaxTokenLength) sources.fail(next.at, "this word has more than 1000 characters");
            if (tokens.size() == kMaxTokens) sources.fail(next.at, "this file has more than 1,000,000 tokens");
            next.kind = kind;
            next.text = kind == Token::Kind::kString ? rest.substr(1, length - 2) : rest.substr(0, length);
            tokens.push_back(next);
            skip(length);
            next.starts_line = next.after_space = false;
        }
    }
    tokens.push_back({Token::Kind::kEnd, "", next.at, true});
    return tokens;
}

int binding_power(const Token& token) {
    static const std::map<std::string, int> kPowers{{"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4},  {"&", 5},  {"==", 6},
                                                    {"!=", 6}, {"<", 7},  {">", 7}, {"<=", 7}, {">=", 7}, {"<<", 8},
                                                    {">>", 8}, {"+", 9},  {"-", 9}, {"*", 10}, {"/", 10}, {"%", 10}};
    const auto found = token.kind == Token::Kind::kSymbol ? kPowers.find(token.text) : kPowers.end();
    return found == kPowers.end() ? 0 : found->second;
}

}  // namespace squall::gdshader
