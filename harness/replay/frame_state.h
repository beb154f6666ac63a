#pragma once

#include <string>
#include <vector>

#include "image/value.h"
#include "water/thrown.h"
#include "weather/lightning.h"
#include "weather/particles.h"

namespace squall {

/// Where a frame is seen from.
struct Viewpoint {
    Vec3 eye{0};
    Vec3 forward{0, 0, 1};  ///< Of length 1.
    Vec3 up{0, 1, 0};       ///< Not along `forward`.

    bool operator==(const Viewpoint&) const = default;
};

/// A player's graphics settings. They change what is drawn and not what is simulated, so they can flip between frames.
struct DrawSettings {
    bool shader_weather = true;  ///< Off, the server's own particles are drawn in place of ours.
    bool wet_surfaces = true;
    double precipitation_share = 1;  ///< Of the drops and flakes.
    bool solid_ice = false;          ///< Nothing is seen through ice.
};

/// What is done to a frame's colours before the tone curve.
struct Grade {
    Vec3 gain{1};
    double saturation = 1;

    bool operator==(const Grade&) const = default;
};

/// The lights and fog that the renderer applies itself, as a Godot Environment and DirectionalLight3D would.
struct Environment {
    Vec3 light_direction{0, 1, 0};  ///< Toward the light.
    Vec3 light{0};                  ///< Linear colour times energy.
    Vec3 ambient{0};
    Vec3 fog_colour{0};
    double fog_end = 1000;
    double fog_linear = 0;  ///< At 1 the fog thickens evenly from the eye, and at 0 it keeps its distance.
    Vec3 lamp_light{0};     ///< Of a lamp of the highest level.
    Grade grade;
};

/// All that a frame depends on besides the world and the shaders. Positions and directions are in
/// Godot's axes, and positions are relative to `origin`. It points into the stream that it came from.
struct FrameState {
    struct Bolt {
        Strike strike;
        double brightness = 0;
        double seed = 0;
    };

    /// A creature or object other than the player.
    struct Figure {
        Vec3 feet{0};
        double turn_radians = 0;
    };

    int64_t tick = 0;
    Vec3 origin{0};  ///< In Luanti's axes: a multiple of 256 nodes near the eye.
    Viewpoint viewpoint;
    double near_nodes = 0.05;  ///< The near plane comes in at a waterline, so as not to cut the water.
    Environment environment;
    Values signals;  ///< What materials read as global uniforms.
    std::array<bool, kFallingKinds> draws_fall{};
    std::vector<Bolt> bolts;
    std::vector<Sprite> sprites;
    std::vector<Crown> crowns;
    std::vector<Droplet> droplets;
    bool under_water = false;
    bool solid_ice = false;
    std::vector<Figure> figures;  ///< They are drawn when the player is.
    bool draws_player = false;
    Vec3 player_feet{0};
    double player_turn_radians = 0;  ///< About +Y, from facing -Z.

    [[nodiscard]] bool draws(WeatherKind kind) const { return draws_fall[static_cast<size_t>(kind)]; }
    /// A world position in the frame's space, and back.
    [[nodiscard]] Vec3 to_frame(const Vec3& world) const;
    [[nodiscard]] Vec3 to_world(const Vec3& in_frame) const;
};

}  // namespace squall
