#pragma once

#include <span>

#include "base/math.h"

namespace squall::godot {

/// The settings of Godot's FastNoiseLite, with its defaults and the order of its enumerations.
struct Noise {
    enum class Type : uint8_t { kSimplex, kSmoothSimplex, kCellular, kPerlin, kCubicValue, kValue };
    enum class Fractal : uint8_t { kNone, kBrownian, kRidged, kPingPong };
    enum class Distance : uint8_t { kEuclidean, kSquared, kManhattan, kHybrid };
    enum class CellResult : uint8_t { kValue, kFirst, kSecond, kSum, kDifference, kProduct, kRatio };
    enum class Warp : uint8_t { kSimplex, kReducedSimplex, kGrid };
    enum class WarpFractal : uint8_t { kNone, kProgressive, kIndependent };

    struct Octaves {
        int count = 5;
        float frequency = 0.01F;
        float lacunarity = 2;
        float gain = 0.5F;
    };

    Type type = Type::kSmoothSimplex;
    uint32_t seed = 0;
    glm::vec3 offset{0};
    Fractal fractal = Fractal::kBrownian;
    Octaves octaves;
    float weighted_strength = 0;
    float ping_pong_strength = 2;
    Distance distance = Distance::kEuclidean;
    CellResult cell_result = CellResult::kFirst;
    float jitter = 1;
    bool warps = false;
    Warp warp = Warp::kSimplex;
    WarpFractal warp_fractal = WarpFractal::kProgressive;
    Octaves warp_octaves{5, 0.05F, 6, 0.5F};
    float warp_amplitude = 30;

    /// FastNoiseLite moves cells and warps by a table of 256 random directions. Ours is another such table, so those
    /// patterns have Godot's scale and statistics, with their features in other places.
    [[nodiscard]] bool equals_godots() const { return !warps && (type != Type::kCellular || jitter == 0); }
};

/// The noise, about -1 to 1, at x = 0, 1, 2... of one row. `z` counts only `in_space`.
void noise_row(const Noise& noise, int y, int z, bool in_space, std::span<float> row);

}  // namespace squall::godot
