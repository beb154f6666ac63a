#pragma once

#include <map>
#include <string>
#include <vector>

#include "image/texture.h"

namespace squall {

/// What a uniform is given: its components in order, matrices by column, or a texture.
struct Value {
    std::vector<double> numbers;
    TexturePtr texture;

    Value() = default;
    Value(double number) : numbers{number} {}                   // NOLINT(google-explicit-constructor)
    Value(const Vec2& v) : numbers{v.x, v.y} {}                 // NOLINT(google-explicit-constructor)
    Value(const Vec3& v) : numbers{v.x, v.y, v.z} {}            // NOLINT(google-explicit-constructor)
    Value(const Vec4& v) : numbers{v.x, v.y, v.z, v.w} {}       // NOLINT(google-explicit-constructor)
    Value(TexturePtr sampled) : texture(std::move(sampled)) {}  // NOLINT(google-explicit-constructor)

    static Value of(bool on) { return on ? 1.0 : 0.0; }
};

using Values = std::map<std::string, Value>;

/// Where a frame is seen from.
struct Viewpoint {
    Vec3 eye{0};
    Vec3 forward{0, 0, 1};  ///< Of length 1.
    Vec3 up{0, 1, 0};       ///< Not along `forward`.

    bool operator==(const Viewpoint&) const = default;
};

/// The lights and fog that the renderer applies itself, as a Godot Environment and DirectionalLight3D would.
struct Environment {
    Vec3 light_direction{0, 1, 0};  ///< Toward the light.
    Vec3 light{0};                  ///< Linear colour times energy.
    Vec3 ambient{0};
    Vec3 fog_colour{0};
    double fog_end = 1000;
    Vec3 lamp_light{0};  ///< Of a lamp of the highest level.
};

/// All that a frame depends on besides the world and the shaders. Positions and directions are in
/// Godot's axes, and positions are relative to `origin`.
struct FrameState {
    int64_t tick = 0;
    Vec3 origin{0};  ///< In Luanti's axes: a multiple of 256 nodes near the eye.
    Viewpoint viewpoint;
    Environment environment;
    Values signals;  ///< What materials read as global uniforms.
    bool draws_rain = false;
    bool draws_player = false;
    Vec3 player_feet{0};
    double player_turn_radians = 0;  ///< About +Y, from facing -Z.

    /// A world position in the frame's space, and back.
    [[nodiscard]] Vec3 to_frame(const Vec3& world) const;
    [[nodiscard]] Vec3 to_world(const Vec3& in_frame) const;
};

}  // namespace squall
