#pragma once

#include <map>
#include <set>
#include <string>

#include "base/file_source.h"
#include "image/texture.h"
#include "world/tile_generator.h"

namespace squall {

/// Every tile of a world, as the layers of three texture arrays.
struct TileSet {
    struct Layer {
        int index = 0;
        bool has_holes = false;
        bool generated = false;
    };

    /// For each node definition, each face's layer.
    std::vector<std::array<Layer, kFaceCount>> layers;
    TexturePtr albedo, normal, specular;
    /// The tiles that had no image, by the name of the image.
    std::map<std::string, Tile> generated;
    /// Modifiers such as "[colorize" that were met and not applied.
    std::set<std::string> ignored_modifiers;
};

/// Reads each tile, and its `_n` and `_s` maps where they exist, from `folder`, and generates the rest.
/// Parts joined by `^` are laid over one another. Throws InputError for an image that cannot be read.
TileSet load_tiles(FileSource& files, const std::string& folder, const std::vector<NodeDefinition>& definitions);

/// "stone.png" with the suffix "_n" is "stone_n.png".
std::string map_name(const std::string& image_name, const std::string& suffix);

}  // namespace squall
