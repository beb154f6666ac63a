#pragma once

#include <vector>

#include "world/snapshot.h"

namespace squall {

constexpr int kSunlight = 15;

/// Light levels for each cell, by Luanti's rules: sunlight falls undimmed through nodes that let it,
/// and otherwise light loses a level for each node it spreads. The sky is open above the snapshot.
struct Light {
    std::vector<uint8_t> sky;
    std::vector<uint8_t> lamp;
};

Light compute_light(const Snapshot& snapshot);

/// Lamp light and sky light at a world position, from 0 to 1, blended between the cells that light passes through.
/// Outside the snapshot is open sky.
Vec2 light_at(const Snapshot& snapshot, const Light& light, const Vec3& position);

/// A glowing node that touches open space.
struct Lamp {
    Int3 node{0};
    int level = 0;
};

std::vector<Lamp> find_lamps(const Snapshot& snapshot);

}  // namespace squall
