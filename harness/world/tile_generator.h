#pragma once

#include <string>

#include "image/image.h"
#include "world/node_definition.h"

namespace squall {

/// One tile's three square 8-bit maps, in the LabPBR 1.3 layout.
struct Tile {
    Image albedo;
    Image normal;    ///< `_n`: the normal's x and y (y down), occlusion, height.
    Image specular;  ///< `_s`: smoothness, reflectance, porosity, emission.
};

/// Pixel art that suits the image name `name` on a node like `node`. An overlay leaves most of the tile clear.
Tile generate_tile(const std::string& name, const NodeDefinition& node, bool is_overlay);

}  // namespace squall
