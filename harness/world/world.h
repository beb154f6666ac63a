#pragma once

#include <string>
#include <vector>

#include "base/file_source.h"
#include "world/light.h"
#include "world/mesh.h"
#include "world/tile_set.h"

namespace squall {

/// A snapshot with all that is derived from it for drawing.
struct World {
    Snapshot snapshot;
    TileSet tiles;
    WorldMesh mesh;
    std::vector<Lamp> lamps;
};

/// Reads `world.mts` and `nodes.json` from `folder`, which the file at `named_at` asked for. Throws InputError.
Snapshot load_snapshot(FileSource& files, const std::string& folder,
                       const std::optional<Place>& named_at = std::nullopt);

/// Lights and meshes `snapshot`, with the tiles in `folder`/textures.
World build_world(Snapshot snapshot, FileSource& files, const std::string& folder);

/// Sentences that tell a user what is not drawn as their game draws it.
std::vector<std::string> approximations(const World& world);

}  // namespace squall
