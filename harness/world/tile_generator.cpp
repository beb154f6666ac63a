#include "world/tile_generator.h"

#include <algorithm>
#include <array>

#include "base/hash.h"
#include "base/text.h"
#include "world/tile_painters.h"

namespace squall {
namespace {

using Shape = NodeDefinition::Shape;

/// It applies when the name holds all of its words. The first that applies wins, and the last has no words.
struct Rule {
    const char* words;
    paint::Painter painter;
    uint32_t colour;
};

constexpr uint32_t kGrass = 0x5c8a40;
constexpr uint32_t kDryGrass = 0xa89a52;
constexpr uint32_t kLitter = 0x5c5a30;
constexpr uint32_t kSnow = 0xe6ecf4;

const std::vector<Rule>& rules_for(const NodeDefinition& node, bool is_overlay) {
    using namespace paint;
    static const std::vector<Rule> kOverlays{{"snow side", fringe, kSnow},     {"dry side", fringe, kDryGrass},
                                             {"litter side", fringe, kLitter}, {"grass", fringe, kGrass},
                                             {"coal", ore, 0x262626},          {"copper", ore, 0xc07a45},
                                             {"gold", ore, 0xe0b83c},          {"mineral", ore, 0xb08c6c},
                                             {"ore", ore, 0xb08c6c},           {"", nothing, 0}};
    static const std::vector<Rule> kLeaves{{"needle", leaves, 0x33613c},
                                           {"spruce", leaves, 0x33613c},
                                           {"acacia", leaves, 0x70903a},
                                           {"cherry", leaves, 0xe0a0bc},
                                           {"", leaves, 0x478236}};
    static const std::vector<Rule> kPlants{{"butterfl", nothing, 0},       {"mushroom", mushroom, 0x96704c},
                                           {"apple", fruit, 0xc03028},     {"wheat", crop, 0xd0b050},
                                           {"carrot", crop, 0x5c9c3c},     {"potato", crop, 0x5c9c3c},
                                           {"dry", tuft, kDryGrass},       {"marram", tuft, 0x8c9c58},
                                           {"stem", tuft, 0x60452c},       {"grass", tuft, kGrass},
                                           {"clover", tuft, kGrass},       {"fern", tuft, 0x487c3c},
                                           {"rose", flower, 0xd03038},     {"poppy", flower, 0xd03038},
                                           {"tulip", flower, 0xf08830},    {"cornflower", flower, 0x5878e0},
                                           {"geranium", flower, 0x5878e0}, {"viola", flower, 0x9058c8},
                                           {"flower", flower, 0xf0ece0},   {"", tuft, kGrass}};
    static const std::vector<Rule> kLamps{
        {"torch", torch, 0xff9838}, {"lava", glowing, 0xff7420}, {"sea", glowing, 0xd0f0e8}, {"", glowing, 0xffd890}};
    static const std::vector<Rule> kSolids{{"water", glossy, 0x3a6c90},       {"glass", glass, 0xc8dce0},
                                           {"pane", glass, 0x70747a},         {"ladder", glass, 0x8a6a40},
                                           {"vine", leaves, 0x478236},        {"azalea", leaves, 0x5c8c3c},
                                           {"_ice", glossy, 0xa4c8e8},        {"snow", snow, kSnow},
                                           {"path", dirt, 0x97794c},          {"farmland", dirt, 0x54391f},
                                           {"dry grass", turf, kDryGrass},    {"grass", turf, kGrass},
                                           {"litter", turf, kLitter},         {"dry dirt", dirt, 0x96704a},
                                           {"dirt", dirt, 0x785638},          {"gravel", gravel, 0x8c8882},
                                           {"moss cobble", cobble, 0x74846a}, {"cobble", cobble, 0x8a8a88},
                                           {"sandstone", bricks, 0xcdbd8c},   {"desert stone", stone, 0xa0684c},
                                           {"desert sand", sand, 0xd2ac70},   {"silver sand", sand, 0xc2c0b8},
                                           {"sand", sand, 0xd6c494},          {"stone brick", bricks, 0x8a8a88},
                                           {"brick", bricks, 0xa05a46},       {"furnace", cobble, 0x707070},
                                           {"granite", stone, 0x9c7464},      {"diorite", stone, 0xbcbcb8},
                                           {"andesite", stone, 0x888a88},     {"stone", stone, 0x868684},
                                           {"_ore", stone, 0x7c7a76},         {"hardened", plain, 0x9c6448},
                                           {"clay", plain, 0xa6a298},         {"tree top", log_end, 0xb89460},
                                           {"log top", log_end, 0xb89460},    {"pine", bark, 0x5c412e},
                                           {"tree", bark, 0x6e5236},          {"log", bark, 0x5c412e},
                                           {"cactus", bark, 0x4c8440},        {"pumpkin", bark, 0xd07c24},
                                           {"steel", glossy, 0xa8acb0},       {"iron", glossy, 0xa8acb0},
                                           {"anvil", plain, 0x484848},        {"cauldron", plain, 0x484848},
                                           {"bell", glossy, 0xd8b040},        {"door", planks, 0x8a643a},
                                           {"wood", planks, 0xae8852},        {"plank", planks, 0xae8852},
                                           {"fence", planks, 0x9c7846},       {"chest", planks, 0x9c7038},
                                           {"barrel", planks, 0x866238},      {"book", planks, 0x9c7846},
                                           {"table", planks, 0xae8852},       {"bench", planks, 0xae8852},
                                           {"composter", planks, 0x866238},   {"", plain, 0x968c7c}};
    if (is_overlay) return kOverlays;
    if (node.light_source > 4 || node.shape == Shape::kTorch) return kLamps;
    if (node.shape == Shape::kLeaves) return kLeaves;
    return node.shape == Shape::kPlant ? kPlants : kSolids;
}

/// A colour that the name spells out, as in "wool_red".
Vec3 named_colour(const std::string& name, uint32_t otherwise) {
    static const std::vector<std::pair<std::string, uint32_t>> kColours{
        {"red", 0xb83830},   {"orange", 0xe08430}, {"yellow", 0xe8cc40}, {"green", 0x68a044},  {"lime", 0x84c040},
        {"cyan", 0x40a0a8},  {"blue", 0x4868c8},   {"violet", 0x8050b8}, {"purple", 0x8050b8}, {"pink", 0xe898b0},
        {"white", 0xe8e8e4}, {"grey", 0x888888},   {"black", 0x303034},  {"brown", 0x80583a}};
    const std::vector<std::string> words = split(name, "_.:-0123456789");
    for (const auto& [word, colour] : kColours) {
        if (std::find(words.begin(), words.end(), word) != words.end()) return rgb(colour);
    }
    return rgb(otherwise);
}

const Rule& rule_for(const std::string& name, const NodeDefinition& node, bool is_overlay) {
    const std::vector<Rule>& rules = rules_for(node, is_overlay);
    return *std::find_if(rules.begin(), rules.end(), [&](const Rule& rule) {
        const std::vector<std::string> words = split(rule.words, " ");
        return std::all_of(words.begin(), words.end(), [&](const std::string& word) { return contains(name, word); });
    });
}

}  // namespace

Tile generate_tile(const std::string& name, const NodeDefinition& node, bool is_overlay) {
    using paint::kSide;
    // Games name a blank tile where a model or an entity draws the node. Its name says more than the tile's.
    const std::string words = lower_case(name == "blank.png" && !is_overlay ? node.name : name);
    const Rule& rule = rule_for(words, node, is_overlay);
    const Vec3 colour = named_colour(words, rule.colour);
    std::array<std::array<paint::Texel, kSide>, kSide> texels;
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) texels[y][x] = rule.painter({{x, y}, colour, name_seed(words)});
    }

    constexpr double kSlopePerHeight = 1.1;  // The full range of heights is about two texels deep.
    constexpr double kDielectric = 10.0 / 255;
    const Image blank(Int2(kSide), Image::Depth::kByte);
    Tile tile{blank, blank, blank};
    const auto height = [&](int x, int y) { return texels[(y + kSide) % kSide][(x + kSide) % kSide].height; };
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) {
            const paint::Texel& texel = texels[y][x];
            const Vec2 fall(height(x - 1, y) - height(x + 1, y), height(x, y - 1) - height(x, y + 1));
            const Vec3 normal = glm::normalize(Vec3(fall * kSlopePerHeight, 1));
            const double occlusion = glm::clamp(0.6 + 0.6 * texel.height, 0.0, 1.0);
            tile.albedo.set({x, y}, {texel.colour, texel.alpha});
            tile.normal.set({x, y}, {Vec2(normal) * 0.5 + 0.5, occlusion, texel.height});
            tile.specular.set({x, y}, {texel.smoothness, kDielectric, texel.porosity * 64 / 255,
                                       texel.emission > 0 ? texel.emission : 1});
        }
    }
    return tile;
}

}  // namespace squall
