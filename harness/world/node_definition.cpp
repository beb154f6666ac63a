#include "world/node_definition.h"

#include "base/document.h"
#include "base/text.h"

namespace squall {
namespace {

using Shape = NodeDefinition::Shape;
using Param2 = NodeDefinition::Param2;

template <typename Value>
Value read_named(const Item* item, const std::vector<std::pair<std::string, Value>>& choices) {
    if (item == nullptr) return choices.front().second;
    std::vector<std::string> names;
    names.reserve(choices.size());
    for (const auto& choice : choices) names.push_back(choice.first);
    return choices[item->as_choice(names)].second;
}

Shape read_drawtype(const Item* item) {
    return read_named<Shape>(item, {{"normal", Shape::kCube},
                                    {"airlike", Shape::kNone},
                                    {"liquid", Shape::kLiquid},
                                    {"flowingliquid", Shape::kLiquid},
                                    {"glasslike", Shape::kGlass},
                                    {"glasslike_framed", Shape::kGlass},
                                    {"glasslike_framed_optional", Shape::kGlass},
                                    {"allfaces", Shape::kLeaves},
                                    {"allfaces_optional", Shape::kLeaves},
                                    {"torchlike", Shape::kTorch},
                                    {"signlike", Shape::kSheet},
                                    {"raillike", Shape::kSheet},
                                    {"plantlike", Shape::kPlant},
                                    {"firelike", Shape::kPlant},
                                    {"plantlike_rooted", Shape::kCube},
                                    {"fencelike", Shape::kFence},
                                    {"nodebox", Shape::kBoxes},
                                    {"mesh", Shape::kBoxes}});
}

Param2 read_paramtype2(const Item* item) {
    return read_named<Param2>(item, {{"none", Param2::kOther},
                                     {"facedir", Param2::kFacedir},
                                     {"colorfacedir", Param2::kFacedir},
                                     {"4dir", Param2::kFourDir},
                                     {"color4dir", Param2::kFourDir},
                                     {"wallmounted", Param2::kWallmounted},
                                     {"colorwallmounted", Param2::kWallmounted},
                                     {"flowingliquid", Param2::kLiquidLevel},
                                     {"leveled", Param2::kOther},
                                     {"degrotate", Param2::kOther},
                                     {"colordegrotate", Param2::kOther},
                                     {"meshoptions", Param2::kOther},
                                     {"color", Param2::kOther},
                                     {"glasslikeliquidlevel", Param2::kOther}});
}

std::vector<Box> read_boxes(const Item* list) {
    std::vector<Box> boxes;
    if (list == nullptr) return boxes;
    for (const Item& item : list->as_list()) {
        const std::vector<Item>& ends = item.as_list(6);
        Box box;
        for (int axis = 0; axis < 3; ++axis) {
            box.min[axis] = ends[axis].as_number({-8, 8});
            box.max[axis] = ends[axis + 3].as_number({-8, 8});
        }
        boxes.push_back(Turn{}(box));
    }
    return boxes;
}

/// A mesh, or a connected or wall-mounted node box: the file gives no geometry, so the rest of the definition decides.
void guess_shape(NodeDefinition& node) {
    node.stands_in = true;
    if (contains(node.name, "torch")) {
        node.shape = Shape::kTorch;
    } else if (contains(node.name, "fence") || contains(node.name, "wall") || contains(node.name, "chain")) {
        node.shape = node.walkable ? Shape::kFence : Shape::kTorch;
    } else if (node.param2 == Param2::kWallmounted && node.light_source == 0) {
        node.shape = Shape::kSheet;
    } else if (node.light_source > 0) {
        node.boxes = {{{-0.1875, -0.5, -0.1875}, {0.1875, 0, 0.1875}}};
    } else if (node.walkable) {
        node.boxes = {{Vec3(-0.5), {0.5, 0.0625, 0.5}}};
    } else {
        node.shape = Shape::kPlant;
    }
}

NodeDefinition read_definition(const Item& item) {
    Fields fields(item);
    NodeDefinition node;
    node.name = item.key;
    node.shape = read_drawtype(fields.find("drawtype"));
    node.param2 = read_paramtype2(fields.find("paramtype2"));
    node.walkable = fields.flag("walkable", true);
    node.sunlight_propagates = fields.flag("sunlight_propagates", false);
    node.light_propagates = read_named<bool>(fields.find("paramtype"), {{"none", false}, {"light", true}});
    node.light_source = static_cast<int>(fields.number("light_source", {0, 15}, 0));
    const bool flows =
        read_named<bool>(fields.find("liquidtype"), {{"none", false}, {"source", true}, {"flowing", true}});
    if (flows && node.shape == Shape::kCube) node.shape = Shape::kLiquid;
    if (const Item* colour = fields.find("color")) node.tint = colour->as_colour();
    node.boxes = read_boxes(fields.find("node_box"));
    if (node.shape == Shape::kBoxes && node.boxes.empty()) guess_shape(node);

    // As in Luanti, a short list of tiles repeats its last. Liquids and glass use their others for other things.
    node.tiles.fill(node.name);
    const Item* tiles = fields.find("tiles");
    const bool first_only = node.shape == Shape::kLiquid || node.shape == Shape::kGlass || node.stands_in;
    for (size_t face = 0; tiles != nullptr && !tiles->as_list().empty() && face < kFaceCount; ++face) {
        node.tiles[face] = tiles->items[first_only ? 0 : std::min(face, tiles->items.size() - 1)].as_text();
    }
    for (const char* unused : {"groups", "palette", "use_texture_alpha"}) fields.find(unused);
    fields.finish();
    return node;
}

}  // namespace

NodeFile parse_node_file(std::string_view text, const std::string& path) {
    const Item root = parse_json(text, std::make_shared<const std::string>(path));
    Fields fields(root);
    fields.require_format("squall-nodes", 1);
    NodeFile file;
    const std::vector<Item>& origin = fields.require("origin").as_list(3);
    for (int axis = 0; axis < 3; ++axis) file.origin[axis] = static_cast<int>(origin[axis].as_integer({-65536, 65536}));
    for (const Item& item : fields.require("nodes").as_table()) file.definitions[item.key] = read_definition(item);
    fields.finish();
    for (const char* name : {"air", "ignore"}) {
        file.definitions[name] = {.name = name,
                                  .shape = Shape::kNone,
                                  .walkable = false,
                                  .sunlight_propagates = true,
                                  .light_propagates = true};
    }
    return file;
}

Box Turn::operator()(const Box& box) const {
    const Vec3 a = (*this)(box.min);
    const Vec3 b = (*this)(box.max);
    return {glm::min(a, b), glm::max(a, b)};
}

Turn turn_of(const NodeDefinition& definition, uint8_t param2) {
    // Where the top goes, for each of facedir's six axes: +y, +z, -z, +x, -x, -y.
    static const std::array<Turn, 6> kTilts{{{},
                                             {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
                                             {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
                                             {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
                                             {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}},
                                             {{-1, 0, 0}, {0, -1, 0}, {0, 0, 1}}}};
    constexpr std::array kFacedirOfWall{20, 0, 17, 15, 8, 6, 21, 1};
    int facedir = 0;
    if (definition.param2 == Param2::kFacedir) facedir = param2 % 32 % 24;
    if (definition.param2 == Param2::kFourDir) facedir = param2 % 4;
    if (definition.param2 == Param2::kWallmounted) facedir = kFacedirOfWall[param2 % 8];

    const Turn quarter{{0, 0, -1}, {0, 1, 0}, {1, 0, 0}};
    Turn spin;
    for (int i = 0; i < facedir % 4; ++i) spin = {quarter(spin.x), spin.y, quarter(spin.z)};
    const Turn& tilt = kTilts[facedir / 4];
    return {tilt(spin.x), tilt(spin.y), tilt(spin.z)};
}

}  // namespace squall
