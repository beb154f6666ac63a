#include "gdshader/constants.h"

#include <charconv>
#include <cmath>
#include <cstdint>

#include "base/text.h"

namespace squall::gdshader {

std::optional<Literal> parse_number(const std::string& text) {
    const std::string lower = lower_case(text);
    std::string_view digits = lower;
    const bool hex = digits.starts_with("0x");
    if (!hex && digits.find_first_of(".e") != std::string_view::npos) {
        if (digits.ends_with('f')) digits.remove_suffix(1);
        double value = 0;
        const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
        if (end != digits.end() || error != std::errc()) return std::nullopt;
        return Literal{Base::kFloat, value};
    }
    const bool is_unsigned = digits.ends_with('u');
    digits = digits.substr(hex ? 2 : 0, digits.size() - (hex ? 2 : 0) - (is_unsigned ? 1 : 0));
    uint64_t value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, hex ? 16 : 10);
    if (end != digits.end() || error == std::errc::invalid_argument || (hex && digits.size() > 8)) return std::nullopt;
    if (is_unsigned) return Literal{Base::kUint, static_cast<double>(static_cast<uint32_t>(value))};
    // Godot converts from a double, which on x86 turns all that is too large, 0xFFFFFFFF too, into the least int.
    return Literal{Base::kInt, error == std::errc() && value <= INT32_MAX ? static_cast<double>(value) : INT32_MIN};
}

std::optional<double> wrapped(std::optional<double> value, const Type& type) {
    if (!value || !type.is_whole()) return value;
    if (!(std::abs(*value) < 0x1p53)) return std::nullopt;
    const auto bits = static_cast<uint32_t>(static_cast<int64_t>(*value));
    return type.base == Base::kUint ? static_cast<double>(bits) : static_cast<int32_t>(bits);
}

std::optional<double> fold(const std::string& op, double a, double b, bool whole_numbers) {
    if ((op == "/" || op == "%") && b == 0 && whole_numbers) return std::nullopt;
    const auto bits = [](double value) { return static_cast<uint64_t>(std::llround(value)); };
    const auto number = [](uint64_t value) { return static_cast<double>(static_cast<int64_t>(value)); };
    if (op == "+") return a + b;
    if (op == "-") return a - b;
    if (op == "*") return a * b;
    if (op == "/") return whole_numbers ? std::trunc(a / b) : a / b;
    if (op == "%") return std::fmod(a, b);
    if (op == "<<") return a * std::exp2(b);
    if (op == ">>") return std::floor(a / std::exp2(b));
    if (op == "&") return number(bits(a) & bits(b));
    if (op == "|") return number(bits(a) | bits(b));
    if (op == "^") return number(bits(a) ^ bits(b));
    const bool holds = (op == "&&" && a != 0 && b != 0) || (op == "||" && (a != 0 || b != 0)) ||
                       (op == "!=" && a != b) || (op.starts_with('<') && a < b) || (op.starts_with('>') && a > b) ||
                       (op != "!=" && op.ends_with('=') && a == b);
    return holds ? 1 : 0;
}

}  // namespace squall::gdshader
