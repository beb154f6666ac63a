// What can be told of a node from its name, where a definition or its geometry is missing.
#include <algorithm>

#include "base/text.h"
#include "world/node_definition.h"

namespace squall {
namespace {

using Shape = NodeDefinition::Shape;
using Param2 = NodeDefinition::Param2;

/// "default:pine_needles", as a mod and the words of an item.
struct Name {
    explicit Name(const std::string& whole)
        : mod(contains(whole, ":") ? whole.substr(0, whole.find(':')) : "default"),
          item(whole.substr(whole.find(':') + 1)),
          words(split(lower_case(item), "_0123456789")) {}

    [[nodiscard]] bool has(std::string_view choices) const {
        const std::vector<std::string> wanted = split(choices, " ");
        return std::find_first_of(words.begin(), words.end(), wanted.begin(), wanted.end()) != words.end();
    }
    /// Most mods name a node's image after the node.
    [[nodiscard]] std::string image(const std::string& suffix = "") const { return mod + "_" + item + suffix + ".png"; }

    std::string mod, item;
    std::vector<std::string> words;
};

std::vector<Box> boxes_by_name(const Name& name) {
    const Box lower_half{Vec3(-0.5), {0.5, 0, 0.5}};
    if (name.has("stair")) return {lower_half, {{-0.5, 0, 0}, Vec3(0.5)}};
    if (name.has("slab") && name.has("top")) return {{{-0.5, 0, -0.5}, Vec3(0.5)}};
    if ((name.has("slab") && !name.has("double")) || name.has("bed")) return {lower_half};
    if (name.has("carpet trapdoor waterlily rail") || name.item == "snow") return {{Vec3(-0.5), {0.5, -0.375, 0.5}}};
    if (name.has("door")) return {{Vec3(-0.5), {0.5, 0.5, -0.375}}};
    if (name.has("pane")) return {{{-0.5, -0.5, -0.03125}, {0.5, 0.5, 0.03125}}};
    return {};
}

Shape shape_by_name(const Name& name) {
    if (name.has("air void barrier hidden")) return Shape::kNone;
    if (name.has("water lava") && name.has("source flowing")) return Shape::kLiquid;
    if (name.has("leaves needles") || name.item.ends_with("leaves")) return Shape::kLeaves;
    if (name.has("torch")) return Shape::kTorch;
    if (name.has("ladder vine sign")) return Shape::kSheet;
    if (name.has("fence gate") || contains(name.mod, "walls")) return Shape::kFence;
    if (!boxes_by_name(name).empty()) return Shape::kBoxes;
    if (name.has("glass")) return Shape::kGlass;
    const bool is_solid = name.has("block dirt with path soil pot") || name.item.ends_with("block");
    const bool is_plant = contains(name.mod, "flowers") || name.item.ends_with("sapling") ||
                          name.has(
                              "grass junglegrass tallgrass fern shrub deadbush papyrus reeds stem wheat carrot "
                              "potato cotton apple flower mushroom fire flame cobweb");
    return is_plant && !is_solid ? Shape::kPlant : Shape::kCube;
}

void guess_tiles(const Name& name, NodeDefinition& node) {
    node.tiles.fill(name.image());
    const size_t with = name.item.find("_with_");
    if (node.shape == Shape::kCube && with != std::string::npos) {
        const std::string base = name.mod + "_" + name.item.substr(0, with) + ".png";
        const std::string cover = name.item.substr(with + 6);
        if (!name.has("dirt")) {
            node.tiles.fill(base + "^" + name.mod + "_mineral_" + cover + ".png");
            return;
        }
        node.tiles.fill(base + "^" + name.mod + "_" + cover + "_side.png");
        node.tiles[kTop] = name.mod + "_" + cover + ".png";
        node.tiles[kBottom] = base;
    } else if (node.shape == Shape::kCube && (name.item.ends_with("tree") || name.has("tree log"))) {
        node.tiles[kTop] = node.tiles[kBottom] = name.image("_top");
        node.param2 = Param2::kFacedir;
    }
}

NodeDefinition guess_definition(const std::string& whole_name) {
    const Name name(whole_name);
    NodeDefinition node{.name = whole_name, .shape = shape_by_name(name)};
    if (whole_name == "ignore" || node.shape == Shape::kNone) return empty_node(whole_name);
    const auto is = [&](auto... shapes) { return ((node.shape == shapes) || ...); };
    node.walkable = !is(Shape::kLiquid, Shape::kPlant, Shape::kTorch, Shape::kSheet);
    node.light_propagates = !is(Shape::kCube);
    node.sunlight_propagates = is(Shape::kPlant, Shape::kTorch, Shape::kSheet, Shape::kGlass, Shape::kFence);
    if (is(Shape::kTorch, Shape::kSheet)) node.param2 = Param2::kWallmounted;
    if (is(Shape::kLiquid) && name.has("flowing")) node.param2 = Param2::kLiquidLevel;
    if (is(Shape::kBoxes)) {
        node.boxes = boxes_by_name(name);
        node.param2 = Param2::kFacedir;
    }
    if (name.has("torch lava lamp meselamp lantern glowstone fire flame") && !name.has("off coral"))
        node.light_source = 12;
    guess_tiles(name, node);
    // Minetest Game's ice is opaque. That of the Minecraft-like games, and any that is called thin, is not.
    if (is(Shape::kCube) && name.has("ice") && (name.mod.starts_with("mcl_") || name.has("thin"))) {
        node.alpha = NodeDefinition::Alpha::kBlend;
        node.light_propagates = true;
    }
    find_substance(node, is(Shape::kLiquid));
    return node;
}

}  // namespace

NodeFile guess_node_file(const std::vector<std::string>& names) {
    NodeFile file{.is_bare = true};
    for (const std::string& name : names) file.definitions[name] = guess_definition(name);
    return file;
}

void find_substance(NodeDefinition& node, bool flows) {
    const Name name(node.name);
    const auto says = [&](const std::string& word) { return name.has(word) || node.groups.contains("group:" + word); };
    const bool is_liquid = node.shape == Shape::kLiquid;
    if (!is_liquid && node.shape != Shape::kCube && node.shape != Shape::kGlass) return;
    const bool looks_clear = is_liquid || node.shape == Shape::kGlass || node.alpha == NodeDefinition::Alpha::kBlend;
    if (!flows && says("ice")) {
        const bool is_clear = looks_clear || (node.groups.contains("group:ice") && node.light_propagates);
        if (!is_clear || name.has("packed blue") || node.groups.contains("group:opaque")) return;
        node.substance = NodeDefinition::Substance::kIce;
        node.shape = Shape::kCube;
    } else if (!says("lava") &&
               (says("water") ? is_liquid || !node.walkable : (is_liquid || flows) && node.light_source == 0)) {
        node.substance = NodeDefinition::Substance::kWater;
        node.shape = Shape::kLiquid;
    }
}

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

}  // namespace squall
