#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gdshader/source.h"

// The syntax that .tres, .tscn, .import and project.godot share, and the binary form of a .tres.
namespace squall::godot {

constexpr size_t kMaxResourceBytes = size_t{256} << 20U;
constexpr size_t kMaxValues = 4'000'000;  ///< Apart from the numbers of vectors and packed arrays.
constexpr int kMaxNesting = 100;

struct Variant {
    enum class Kind : uint8_t {
        kNull,
        kNumber,      ///< One of `numbers`. `true` is 1.
        kString,      ///< `text`. In a binary file, a PackedByteArray too.
        kArray,       ///< `items`
        kDictionary,  ///< `items` holds keys and values by turns.
        kCall,        ///< `text(...)`, as `Vector2(1, 2)`. Its numbers are in `numbers` and the rest in `items`.
    };

    Kind kind = Kind::kNull;
    int line = 1;
    int column = 1;
    size_t offset = 0;  ///< Where it starts in its file.
    std::string text;
    std::vector<double> numbers;
    std::vector<Variant> items;

    /// A dictionary's entry, or null.
    [[nodiscard]] const Variant* find(std::string_view key) const;
    /// A string, or a whole number as Godot 3 wrote ids.
    [[nodiscard]] std::string as_name() const;
    [[nodiscard]] bool is_call(std::string_view name) const { return kind == Kind::kCall && text == name; }
};

using Properties = std::vector<std::pair<std::string, Variant>>;

/// The last of that name, or null.
const Variant* find_property(const Properties& properties, std::string_view name);

/// `[tag name=value ...]`, and the `name = value` lines under it.
struct Section {
    std::string tag;
    int line = 1;
    Properties attributes;
    Properties properties;

    /// Empty when it has none of that name.
    [[nodiscard]] std::string attribute(std::string_view name) const;
};

struct ResourceFile {
    std::string path;
    std::string text;  ///< Empty for a binary file, in which every place is 1:1.
    /// The first has no tag, and holds what comes before any.
    std::vector<Section> sections;

    /// The first with that tag, or null.
    [[nodiscard]] const Section* find(std::string_view tag) const;
    [[nodiscard]] const Section* sub_resource(std::string_view id) const;
    [[nodiscard]] Place place_of(const Variant& value) const { return {path, value.line, value.column}; }
    /// A string of this file as a shader's source, which reports its faults at their places here.
    [[nodiscard]] gdshader::Sources::File embedded_source(const Variant& code) const;
};

bool is_binary_resource(std::string_view bytes);
ResourceFile parse_binary_resource(std::string_view bytes, const std::string& path);

/// Text or binary. Throws InputError.
ResourceFile parse_resource_file(std::string text, const std::string& path);

}  // namespace squall::godot
