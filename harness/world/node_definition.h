#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "world/axes.h"

namespace squall {

/// In nodes from a node's centre.
struct Box {
    Vec3 min{-0.5};
    Vec3 max{0.5};
};

/// What squall makes of a Luanti node definition.
struct NodeDefinition {
    enum class Shape : uint8_t { kNone, kCube, kLiquid, kLeaves, kGlass, kPlant, kBoxes, kFence, kTorch, kSheet };
    /// What param2 holds.
    enum class Param2 : uint8_t { kOther, kFacedir, kFourDir, kWallmounted, kLiquidLevel };

    std::string name;
    Shape shape = Shape::kCube;
    Param2 param2 = Param2::kOther;
    bool walkable = true;
    bool sunlight_propagates = false;
    bool light_propagates = false;
    bool stands_in = false;  ///< The shape is a guess: the real one is in a mesh file that we do not have.
    int light_source = 0;
    std::array<std::string, kFaceCount> tiles;
    Vec3 tint{1};  ///< sRGB-encoded.
    std::vector<Box> boxes;

    /// Any liquid that does not glow is drawn and simulated as water.
    [[nodiscard]] bool is_water() const { return shape == Shape::kLiquid && light_source == 0; }
    [[nodiscard]] bool stops_rain() const { return walkable || shape == Shape::kLiquid || shape == Shape::kLeaves; }
};

/// The content of `nodes.json`.
struct NodeFile {
    Int3 origin{0};  ///< The world position of the schematic's first node.
    std::map<std::string, NodeDefinition> definitions;
};

/// "air" and "ignore" are defined even when the file leaves them out. Throws InputError.
NodeFile parse_node_file(std::string_view text, const std::string& path);

/// A quarter-turn rotation, as the images of the three axes.
struct Turn {
    Int3 x{1, 0, 0};
    Int3 y{0, 1, 0};
    Int3 z{0, 0, 1};

    template <typename Vector>
    Vector operator()(const Vector& v) const {
        return Vector(x) * v.x + Vector(y) * v.y + Vector(z) * v.z;
    }
    Box operator()(const Box& box) const;
};

/// How `param2` turns a node. A wall-mounted one is turned so that its bottom faces the wall.
Turn turn_of(const NodeDefinition& definition, uint8_t param2);

}  // namespace squall
