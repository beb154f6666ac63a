#pragma once

#include "world/faces.h"

namespace squall {

/// Meshes a snapshot chunk by chunk. Neighbouring faces that look alike merge into rectangles, and a
/// rectangle's edge has a vertex wherever another's corner touches it, so no crack can open between them.
WorldMesh build_mesh(const Snapshot& snapshot, const Light& light, const TileSet& tiles);

}  // namespace squall
