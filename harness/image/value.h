#pragma once

#include <map>
#include <string>

#include "image/texture.h"

namespace squall {

/// What a uniform is given: its components in order, matrices by column, or its textures.
struct Value {
    std::vector<double> numbers;
    std::vector<TexturePtr> textures;  ///< One, or one for each sampler of an array.
    /// The numbers are an sRGB-encoded colour, which a 3D shader is given in linear light.
    bool is_colour = false;

    Value() = default;
    Value(double number) : numbers{number} {}
    Value(const Vec2& v) : numbers{v.x, v.y} {}
    Value(const Vec3& v) : numbers{v.x, v.y, v.z} {}
    Value(const Vec4& v) : numbers{v.x, v.y, v.z, v.w} {}
    Value(TexturePtr sampled) : textures{std::move(sampled)} {}

    static Value of(bool on) { return on ? 1.0 : 0.0; }
    /// Adds an element to an array.
    void append(const Vec4& v) { numbers.insert(numbers.end(), {v.x, v.y, v.z, v.w}); }
};

using Values = std::map<std::string, Value>;

}  // namespace squall
