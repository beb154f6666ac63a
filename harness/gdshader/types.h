#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace squall::gdshader {

enum class Base : uint8_t { kVoid, kBool, kInt, kUint, kFloat, kMatrix, kSampler, kStruct };

struct Type {
    static constexpr int kUnsized = -1;

    Base base = Base::kVoid;
    int size = 1;      ///< A vector's components, or a matrix's columns.
    std::string name;  ///< Of a sampler or a struct.
    int array = 0;     ///< Its length, or 0 when it is not an array.

    bool operator==(const Type&) const = default;

    /// A scalar or a vector, and no array.
    [[nodiscard]] bool is_plain() const { return array == 0 && base >= Base::kBool && base <= Base::kFloat; }
    [[nodiscard]] bool is_scalar() const { return is_plain() && size == 1; }
    [[nodiscard]] bool is_whole() const { return array == 0 && (base == Base::kInt || base == Base::kUint); }
    [[nodiscard]] bool is_numeric() const { return array == 0 && base >= Base::kInt && base <= Base::kMatrix; }
    /// Of one element.
    [[nodiscard]] int components() const { return base == Base::kMatrix ? size * size : size; }
    [[nodiscard]] Type element() const { return {base, size, name}; }
    /// As the language writes it: "vec3", "float[4]".
    [[nodiscard]] std::string spelling() const;
};

/// The built-in type of that name.
std::optional<Type> builtin_type(const std::string& name);

}  // namespace squall::gdshader
