#pragma once

#include <array>
#include <optional>

#include "base/math.h"

// What lights a stage and how it is seen, as Godot's nodes and Environment have it. Colours are linear.
namespace squall {

struct LightNode {
    enum class Kind : uint8_t { kDirectional, kOmni, kSpot };

    Kind kind = Kind::kDirectional;
    Vec3 position{0};
    Vec3 direction{0, 0, -1};  ///< That it shines in, of length 1.
    Vec3 colour{1};
    double energy = 1;
    double specular = 1;
    double range = 5;
    double attenuation = 1;
    double cone_degrees = 45;  ///< From a spot's axis to its edge.
    double cone_attenuation = 1;
};

constexpr size_t kMaxLights = 16;

struct Fog {
    Vec3 colour{0};
    double density = 0.01;
    /// Where depth fog begins and ends. Without it the fog is exponential.
    std::optional<Vec2> depths;
    double depth_curve = 1;
    double height = 0;
    double height_density = 0;
    double sun_scatter = 0;
    double sky_affect = 1;
};

struct ToneCurve {
    /// In the order of Godot's.
    enum class Kind : uint8_t { kLinear, kReinhard, kFilmic, kAces, kAgx };

    Kind kind = Kind::kLinear;
    double exposure = 1;
    double white = 1;

    bool operator==(const ToneCurve&) const = default;
};

struct Surroundings {
    Vec3 background{0};           ///< Where there is no sky.
    std::optional<Vec3> ambient;  ///< Without it, the sky or the background gives the ambient light.
    bool reflections = true;      ///< Of the sky.
    std::optional<Fog> fog;
    ToneCurve tone;
};

struct Lens {
    double near = 0.05;
    double far = 4000;
    std::optional<double> orthogonal_height;
};

}  // namespace squall
