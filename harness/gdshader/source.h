#pragma once

#include <string>
#include <vector>

#include "base/error.h"

namespace squall::gdshader {

/// A place in one of a shader's files.
struct Position {
    int file = 0;
    int line = 1;
    int column = 1;
};

/// A shader's main file and all that it includes.
struct Sources {
    struct File {
        std::string path;
        std::string text;
    };
    std::vector<File> files;

    /// Throws a ShaderError that quotes the line and points at the column.
    [[noreturn]] void fail(const Position& at, const std::string& message) const;
};

struct Token {
    enum class Kind : uint8_t { kName, kNumber, kSymbol, kString, kEnd };

    Kind kind = Kind::kEnd;
    std::string text;
    Position at;
    bool starts_line = false;
    bool after_space = false;

    [[nodiscard]] bool is(std::string_view word) const { return kind != Kind::kString && text == word; }
};

/// The tokens of one file, without comments, ending in a kEnd token. A character that the language does
/// not have becomes a symbol, and is an error only if it reaches the parser.
std::vector<Token> tokenise(const Sources& sources, int file);

/// How tightly a binary operator binds: higher is tighter, and 0 means that it is not one.
int binding_power(const Token& token);

}  // namespace squall::gdshader
