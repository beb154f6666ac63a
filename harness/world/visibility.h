#pragma once

#include "world/faces.h"

namespace squall {

/// `Chunk::joined_sides` for the chunk whose first cell is `corner`.
std::array<uint8_t, kFaceCount> join_sides(const FaceFinder& finder, const Int3& corner);

/// For each chunk, whether a straight line from `eye_cell` could reach it through open space. It errs
/// toward yes, and mostly removes caves. From outside the snapshot, every chunk is reachable.
std::vector<bool> reachable_chunks(const WorldMesh& world, const Int3& eye_cell);

}  // namespace squall
