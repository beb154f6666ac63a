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
        Vec3 tint{1};  ///< What the layer is to be multiplied by, sRGB-encoded.
    };

    /// For each node definition, each face's layer.
    std::vector<std::array<Layer, kFaceCount>> layers;
    TexturePtr albedo, normal, specular;
    /// The tiles that had no image, by the name of the image.
    std::map<std::string, Tile> generated;
    /// Modifiers such as "[colorize" that were met and not applied.
    std::set<std::string> ignored_modifiers;
    /// For each layer, whether all its images were there and all its modifiers applied.
    std::vector<bool> is_real;
    /// The tiles that move in the game, and are drawn as their first frame.
    std::set<std::string> animated;
    std::set<std::string> missing_palettes;
};

/// Reads each tile, and its `_n` and `_s` maps where they exist, from `folder`, and generates the rest.
/// Applies modifiers, overlays and palettes. Throws InputError for an image that cannot be read.
TileSet load_tiles(FileSource& files, const std::string& folder, const std::vector<NodeDefinition>& definitions);

/// The image files that the tiles, overlays and palette of `node` are made from.
std::set<std::string> images_of(const NodeDefinition& node);

/// "stone.png" with the suffix "_n" is "stone_n.png".
std::string map_name(const std::string& image_name, const std::string& suffix);

}  // namespace squall
