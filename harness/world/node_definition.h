#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "world/axes.h"

namespace squall {

constexpr double kMaxBoxReach = 8;

/// In nodes from a node's centre.
struct Box {
    Vec3 min{-0.5};
    Vec3 max{0.5};
};

/// The parts of a node box that depend on param2 or on the neighbours.
struct BoxRules {
    enum class Type : uint8_t { kFixed, kLeveled, kWallmounted, kConnected };

    Type type = Type::kFixed;
    int level = 0;  ///< A leveled box's height in 64ths, unless param2 gives one.
    Box wall_top, wall_bottom, wall_side;
    std::array<std::vector<Box>, kFaceCount> connected, disconnected;
    std::vector<Box> alone;           ///< Drawn when no face connects.
    std::vector<Box> alone_sideways;  ///< Drawn when none of the four sides does.
    std::vector<std::string> connects_to;
};

/// How a tile is coloured and animated.
struct TileStyle {
    /// Which part of the image is one frame.
    enum class Frames : uint8_t { kUnknown, kStill, kVertical, kSheet };

    std::optional<Vec3> colour;  ///< It replaces the node's colour and palette. sRGB-encoded.
    Frames frames = Frames::kUnknown;
    Int2 layout{1};  ///< A frame's aspect in a vertical strip, or the columns and rows of a sheet.
};

/// What squall makes of a Luanti node definition.
struct NodeDefinition {
    enum class Shape : uint8_t { kNone, kCube, kLiquid, kLeaves, kGlass, kPlant, kBoxes, kFence, kTorch, kSheet };
    /// What param2 holds.
    enum class Param2 : uint8_t { kOther, kFacedir, kFourDir, kWallmounted, kLiquidLevel, kLeveled };
    enum class Alpha : uint8_t { kClip, kOpaque, kBlend };
    /// Ice is the kind that light passes through. Packed and blue ice are not.
    enum class Substance : uint8_t { kOther, kWater, kIce };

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
    BoxRules box_rules;
    std::array<std::string, kFaceCount> overlays;  ///< Empty where there is none.
    std::array<TileStyle, kFaceCount> tile_styles, overlay_styles;
    std::string palette;
    uint8_t palette_bits = 0;   ///< The bits of param2 that choose a colour.
    uint8_t palette_index = 0;  ///< A snapshot has a copy of the definition for each colour in use.
    Alpha alpha = Alpha::kClip;
    bool simplified = false;  ///< Its drawtype has details that are not drawn.
    double visual_scale = 1;
    int liquid_range = 8;
    std::set<std::string> groups;  ///< As "group:name".
    uint8_t connect_sides = 0;     ///< A bit for each Face that a connected box may join; 0 for all.

    Substance substance = Substance::kOther;

    [[nodiscard]] bool is_water() const { return substance == Substance::kWater; }
    [[nodiscard]] bool is_ice() const { return substance == Substance::kIce; }
    [[nodiscard]] bool stops_rain() const { return walkable || shape == Shape::kLiquid || shape == Shape::kLeaves; }
};

/// The content of `nodes.json`.
struct NodeFile {
    Int3 origin{0};  ///< The world position of the schematic's first node.
    std::map<std::string, NodeDefinition> definitions;
    bool is_bare = false;  ///< There is no file: the definitions are guesses, and no world lies round the schematic.
};

/// "air" and "ignore" are defined even when the file leaves them out. Throws InputError.
NodeFile parse_node_file(std::string_view text, const std::string& path);

/// Definitions for a bare schematic, from the words in its node names.
NodeFile guess_node_file(const std::vector<std::string>& names);

/// "air" or "ignore".
NodeDefinition empty_node(const std::string& name);

/// Gives a shape to a mesh or a node box that came with no geometry.
void guess_shape(NodeDefinition& node);

/// Tells water and ice by the rest of the definition and by the name, and gives them their shapes. `flows` is whether
/// it has a `liquidtype`.
void find_substance(NodeDefinition& node, bool flows);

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
    /// The face that this turn brings to `face`.
    [[nodiscard]] int own_face(int face) const;
};

/// How `param2` turns a node. A wall-mounted one is turned so that its bottom faces the wall.
Turn turn_of(const NodeDefinition& definition, uint8_t param2);

}  // namespace squall
