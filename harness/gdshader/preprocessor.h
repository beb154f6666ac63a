#pragma once

#include <functional>
#include <optional>

#include "gdshader/source.h"

namespace squall::gdshader {

/// The file that `#include "name"` means in the file `from`, or empty when there is none.
using IncludeFinder = std::function<std::optional<Sources::File>(const std::string& name, const std::string& from)>;

/// Runs Godot's preprocessor over `sources.files[0]`, adding each included file to `sources`. A token that
/// a macro made has the position of the macro's use. `SQUALL` is defined. Throws ShaderError.
std::vector<Token> preprocess(Sources& sources, const IncludeFinder& find_include);

/// The value of the expression of an `#if` at `at`, after its macros are expanded.
bool evaluate_condition(const Sources& sources, const std::vector<Token>& tokens, const Position& at);

}  // namespace squall::gdshader
