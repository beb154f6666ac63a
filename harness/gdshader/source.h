#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/error.h"

namespace squall::gdshader {

constexpr size_t kMaxTokens = 1'000'000;
constexpr size_t kMaxTokenLength = 1000;

/// A place in one of a shader's files.
struct Position {
    int file = 0;
    int line = 1;
    int column = 1;
};

/// Where a shader lies that is a quoted string in a scene or a resource.
struct Embedding {
    int line = 1;  ///< Of its first character.
    int column = 1;
    std::string written;            ///< Its lines as that file has them.
    std::map<size_t, int> escapes;  ///< The written width of each escape, by its offset in the shader's text.
};

/// A shader's main file and all that it includes.
struct Sources {
    struct File {
        std::string path;
        std::string text;
        /// When set, positions are those of the file `path`, and not of `text`.
        std::shared_ptr<const Embedding> embedding;
    };
    std::vector<File> files;

    [[nodiscard]] Place place(const Position& at) const { return {files[at.file].path, at.line, at.column}; }
    /// Two more lines for a message: the source line, and a pointer at the column.
    [[nodiscard]] std::string quote(const Position& at) const;
    /// Throws a ShaderError that ends with the quotation.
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
