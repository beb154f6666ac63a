#pragma once

#include <optional>

#include "gdshader/types.h"

namespace squall::gdshader {

struct Literal {
    Base base = Base::kInt;
    double value = 0;
};

/// A number token's type and value by Godot's rules: `010` is ten, and `1f` is not a number.
std::optional<Literal> parse_number(const std::string& text);

/// `value` cut to 32 bits when `type` is of whole numbers. Empty when a double no longer holds those bits.
std::optional<double> wrapped(std::optional<double> value, const Type& type);

/// A binary operator on two scalars. Empty for a division of whole numbers by zero.
std::optional<double> fold(const std::string& op, double a, double b, bool whole_numbers);

}  // namespace squall::gdshader
