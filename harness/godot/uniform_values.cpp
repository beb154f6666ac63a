#include "godot/uniform_values.h"

#include <algorithm>

#include "gdshader/constants.h"

namespace squall::godot {
namespace {

using gdshader::Base;
using gdshader::Type;
using Numbers = std::vector<double>;

Numbers blank(const Type& type) {
    Numbers numbers(type.components());
    for (int i = 0; type.base == Base::kMatrix && i < type.size; ++i)
        numbers[static_cast<size_t>(i) * (type.size + 1)] = 1;
    return numbers;
}

/// By column. A Basis and a Transform3D are written by row, and a Transform2D and a Projection by column.
Numbers matrix_of(const Variant& given, const Type& type) {
    Numbers matrix = blank(type);
    const Numbers& from = given.numbers;
    const auto copy = [&](int side, int column_step, int row_step) {
        for (int column = 0; column < std::min(side, type.size); ++column) {
            for (int row = 0; row < std::min(side, type.size); ++row)
                matrix[column * type.size + row] = from[column * column_step + row * row_step];
        }
    };
    if (from.size() == 16) copy(4, 4, 1);
    if (from.size() == 9 || from.size() == 12) copy(3, 1, 3);
    if (from.size() == 6) copy(2, 2, 1);
    if (type.size == 4 && from.size() == 12) std::copy_n(from.end() - 3, 3, &matrix[12]);
    if (type.size == 4 && from.size() == 6) std::copy_n(from.end() - 2, 2, &matrix[12]);
    return matrix;
}

Numbers flattened(const Variant& given) {
    Numbers numbers = given.numbers;
    for (const Variant& item : given.items) numbers.insert(numbers.end(), item.numbers.begin(), item.numbers.end());
    return numbers;
}

Numbers element_of(const Variant& given, const Type& type) {
    if (type.base == Base::kMatrix) return matrix_of(given, type);
    const bool is_number = given.kind == Variant::Kind::kNumber;
    Numbers numbers = blank(type);
    if (is_number && type.base == Base::kBool && type.size > 1) {  // A bit for each component.
        for (int i = 0; i < type.size; ++i) numbers[i] = std::fmod(std::floor(std::ldexp(given.numbers[0], -i)), 2);
    } else if (is_number == (type.size == 1)) {
        numbers = flattened(given);
        numbers.resize(type.size);
    }
    return numbers;
}

/// The elements of an array, which is either a list of them or all their components in a row.
std::vector<Numbers> elements_of(const Variant& given, const Type& element) {
    static const std::map<std::string, size_t> kPackedWidths{
        {"PackedVector2Array", 2}, {"PackedVector3Array", 3}, {"PackedVector4Array", 4}, {"PackedColorArray", 4}};
    std::vector<Numbers> elements;
    if (!given.items.empty() && given.items[0].kind != Variant::Kind::kNumber) {
        for (const Variant& item : given.items) elements.push_back(element_of(item, element));
        return elements;
    }
    const Numbers numbers = given.kind == Variant::Kind::kNumber ? Numbers() : flattened(given);
    const auto packed = kPackedWidths.find(given.text);
    const size_t width = packed != kPackedWidths.end() ? packed->second : element.components();
    for (size_t i = 0; i + width <= numbers.size(); i += width)
        elements.emplace_back(&numbers[i], &numbers[i] + width).resize(element.components());
    return elements;
}

}  // namespace

Value fitted(const Variant& given, const Type& type) {
    const Type element = type.element();
    std::vector<Numbers> elements =
        type.array == 0 ? std::vector<Numbers>{element_of(given, type)} : elements_of(given, element);
    elements.resize(std::max(type.array, 1), blank(element));
    Value value;
    for (const Numbers& numbers : elements) value.numbers.insert(value.numbers.end(), numbers.begin(), numbers.end());
    for (double& number : value.numbers) {
        if (type.base == Base::kBool) number = number != 0 ? 1 : 0;
        number = gdshader::wrapped(number, element).value_or(0);
    }
    const Variant& first = given.items.empty() ? given : given.items[0];
    value.is_colour =
        type.base == Base::kFloat && type.size >= 3 && (first.is_call("Color") || first.is_call("PackedColorArray"));
    return value;
}

}  // namespace squall::godot
