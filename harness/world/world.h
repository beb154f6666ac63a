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
    Light light;
    /// For each column, in Godot's axes: the top and the bottom of its highest water, from the mesh's corner. Both are
    /// 0 where it has none. Null unless the world has ice, which is all that reads it.
    TexturePtr water_columns;
};

/// Reads `world.mts` and `nodes.json` from `folder`, which the file at `named_at` asked for. Throws InputError.
/// Here and below, `folder` may instead be a bare `.mts` file.
Snapshot load_snapshot(FileSource& files, const std::string& folder,
                       const std::optional<Place>& named_at = std::nullopt);

/// `textures` in a snapshot's folder, or beside a bare schematic.
std::string textures_folder(const std::string& folder);

/// Lights and meshes `snapshot`, with the tiles in its textures folder.
World build_world(Snapshot snapshot, FileSource& files, const std::string& folder);

/// One line that counts what is not drawn as the game draws it, or none when all is.
std::vector<std::string> approximations(const World& world);

/// The faces that no neighbour hides, and those of them that are drawn with the game's own tile.
struct FaceCount {
    size_t visible = 0;
    size_t real = 0;
};

FaceCount count_faces(const Snapshot& snapshot, const TileSet& tiles);

}  // namespace squall
