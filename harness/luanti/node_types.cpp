#include "luanti/node_types.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.h"

namespace squall::luanti {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kDefinitionVersion = 13;
constexpr std::string_view kWhite = "#ffffff";

/// The name for a number on the wire. One that a newer server invents counts as the first.
const char* read_choice(ByteReader& in, std::initializer_list<const char*> names) {
    const size_t index = in.u8();
    return names.begin()[index < names.size() ? index : 0];
}

std::string read_rgb(ByteReader& in) {
    const int red = in.u8();
    return fmt::format("#{:02x}{:04x}", red, in.u16());
}

Json read_tile(ByteReader& in) {
    enum Flag : uint8_t { kHasColour = 8, kHasScale = 16, kHasAlignment = 32 };
    in.u8();
    Json tile{{"name", in.text16()}};
    const Animation animation = read_animation(in);
    const Int2 layout = glm::max(animation.layout, 1);
    if (animation.type == Animation::Type::kVertical)
        tile["animation"] = {{"type", "vertical_frames"}, {"aspect_w", layout.x}, {"aspect_h", layout.y}};
    if (animation.type == Animation::Type::kSheet)
        tile["animation"] = {{"type", "sheet_2d"}, {"frames_w", layout.x}, {"frames_h", layout.y}};
    const uint16_t flags = in.u16();
    if ((flags & kHasColour) != 0) tile["color"] = read_rgb(in);
    if ((flags & kHasScale) != 0) in.u8();
    if ((flags & kHasAlignment) != 0) in.u8();
    return tile;
}

Json read_tiles(ByteReader& in, int count) {
    Json tiles = Json::array();
    for (int i = 0; i < count; ++i) tiles.push_back(read_tile(in));
    return tiles;
}

/// As a mod would write them: no repeats at the end, and bare names where those say everything.
Json shortened(Json tiles, bool node_is_tinted) {
    while (tiles.size() > 1 && tiles.back() == tiles[tiles.size() - 2]) tiles.erase(tiles.size() - 1);
    if (tiles.size() == 1 && tiles[0]["name"].get_ref<const std::string&>().empty()) return Json::array();
    for (Json& tile : tiles) {
        if (tile.size() == 1 && !node_is_tinted) tile = Json(tile["name"]);
    }
    return tiles;
}

Json read_box(ByteReader& in) {
    Json box = Json::array();
    for (int i = 0; i < 6; ++i)
        box.push_back(std::clamp(std::round(in.f32() / kUnitsPerNode * 1e6) / 1e6, -kMaxBoxReach, kMaxBoxReach));
    return box;
}

Json read_boxes(ByteReader& in) {
    Json boxes = Json::array();
    for (int count = in.u16(); count > 0; --count) boxes.push_back(read_box(in));
    return boxes;
}

/// Null for a box that fills the node.
Json read_node_box(ByteReader& in) {
    in.u8();
    const std::string type = read_choice(in, {"regular", "fixed", "wallmounted", "leveled", "connected"});
    if (type == "regular") return {};
    if (type == "fixed") return read_boxes(in);
    Json box{{"type", type}};
    if (type == "wallmounted") {
        for (const char* key : {"wall_top", "wall_bottom", "wall_side"}) box[key] = read_box(in);
        return box;
    }
    box["fixed"] = read_boxes(in);
    if (type == "leveled") return box;
    for (const char* key :
         {"connect_top", "connect_bottom", "connect_front", "connect_left", "connect_back", "connect_right",
          "disconnected_top", "disconnected_bottom", "disconnected_front", "disconnected_left", "disconnected_back",
          "disconnected_right", "disconnected", "disconnected_sides"}) {
        if (Json boxes = read_boxes(in); !boxes.empty()) box[key] = std::move(boxes);
    }
    return box;
}

void read_looks(ByteReader& in, Json& node) {
    in.text16();  // The mesh.
    if (const float scale = in.f32(); scale != 1) node["visual_scale"] = std::clamp<double>(scale, 0, kMaxBoxReach);
    if (in.u8() != kFaceCount) throw InputError("a node has not six tiles");
    Json tiles = read_tiles(in, kFaceCount);
    const Json overlays = read_tiles(in, kFaceCount);
    const Json special = read_tiles(in, in.u8());
    if (node["drawtype"] == "flowingliquid" && !shortened(special, false).empty()) tiles = Json::array({special[0]});
    in.u8();  // The alpha of old clients.
    const std::string colour = read_rgb(in);
    const std::string_view palette = in.text16();
    const bool is_tinted = colour != kWhite || !palette.empty();
    node["tiles"] = shortened(tiles, is_tinted);
    if (Json list = shortened(overlays, is_tinted); !list.empty()) node["overlay_tiles"] = std::move(list);
    if (colour != kWhite) node["color"] = colour;
    if (!palette.empty()) node["palette"] = palette;
    in.u8();  // Waving.
}

void read_behaviour(ByteReader& in, Json& node) {
    in.u32();  // The colour of the view from inside.
    if (const int level = in.u8(); level > 0) node["leveled"] = level;
    in.u8();  // Whether light passes, which paramtype has said.
    node["sunlight_propagates"] = in.flag();
    node["light_source"] = std::min<int>(in.u8(), 15);
    in.u8();
    node["walkable"] = in.flag();
    in.take(9);  // How a player may handle it, and its damage.
    node["liquidtype"] = read_choice(in, {"none", "flowing", "source"});
    in.text16();
    in.text16();
    in.take(2);
    if (const int range = std::clamp<int>(in.u8(), 1, 8); range != 8) node["liquid_range"] = range;
    in.take(2);
}

void read_geometry(ByteReader& in, Json& node) {
    Json box = read_node_box(in);
    const Json selection = read_node_box(in);
    const Json collision = read_node_box(in);
    const bool is_mesh = node["drawtype"] == "mesh";
    if (!is_mesh && node["drawtype"] != "nodebox") return;
    if (is_mesh && !collision.empty()) box = collision;
    if (is_mesh && !selection.empty()) box = selection;
    // A plant's mesh that nobody gave a box is better guessed than drawn as a cube.
    if (is_mesh && box.empty() && node["walkable"] == false) return;
    if (box.is_null()) box = Json::array({Json::array({-0.5, -0.5, -0.5, 0.5, 0.5, 0.5})});
    if (box.empty() && !is_mesh) node["drawtype"] = "airlike";
    if (!box.empty()) node["node_box"] = box;
}

void read_alpha(ByteReader& in, Json& node) {
    for (int sound = 0; sound < 3; ++sound) in.take(in.u16() + size_t{12});
    in.take(2);
    in.text16();
    in.u8();
    node["use_texture_alpha"] = read_choice(in, {"blend", "clip", "opaque", "opaque"});
}

/// `in` is past the name. The ids that it connects to are left in "connects_to".
Json read_definition(ByteReader& in) {
    Json groups = Json::object();
    for (int count = in.u16(); count > 0; --count) {
        const std::string group(in.text16());
        groups[group] = in.s16();
    }
    Json node;
    node["paramtype"] = read_choice(in, {"none", "light"});
    node["paramtype2"] = read_choice(
        in, {"none", "none", "flowingliquid", "facedir", "wallmounted", "leveled", "degrotate", "meshoptions", "color",
             "colorfacedir", "colorwallmounted", "glasslikeliquidlevel", "colordegrotate", "4dir", "color4dir"});
    node["drawtype"] =
        read_choice(in, {"normal", "airlike", "liquid", "flowingliquid", "glasslike", "allfaces", "allfaces_optional",
                         "torchlike", "signlike", "plantlike", "fencelike", "raillike", "nodebox", "glasslike_framed",
                         "firelike", "glasslike_framed_optional", "mesh", "plantlike_rooted"});
    read_looks(in, node);
    unsigned sides = in.u8();
    for (const char* side : {"top", "bottom", "front", "left", "back", "right"}) {
        if ((sides & 1U) != 0) node["connect_sides"].push_back(side);
        sides >>= 1U;
    }
    for (int count = in.u16(); count > 0; --count) node["connects_to"].push_back(in.u16());
    read_behaviour(in, node);
    read_geometry(in, node);
    read_alpha(in, node);
    node["groups"] = std::move(groups);
    return node;
}

std::string file_of(const Int3& origin, const std::vector<std::string>& entries) {
    return fmt::format("{{\"format\":\"squall-nodes\",\"version\":1,\"origin\":[{},{},{}],\"nodes\":{{\n{}\n}}}}\n",
                       origin.x, origin.y, origin.z, join(entries, ",\n"));
}

}  // namespace

void NodeTypes::read(ByteReader& in, int protocol) {
    const std::string bytes = unpacked(in.text32(), protocol >= kFirstZstdProtocol);
    ByteReader outer(bytes);
    outer.u8();
    int count = outer.u16();
    for (ByteReader list(outer.text32()); count > 0; --count) {
        const uint16_t id = list.u16();
        ByteReader one(list.text16());
        if (const int version = one.u8(); version != kDefinitionVersion) {
            throw InputError(fmt::format("the server's node definitions are of version {}, and squall reads {}",
                                         version, kDefinitionVersion));
        }
        // A name must be spelt alike in the schematic and in JSON, so it may need no escapes.
        const std::string_view name = ByteReader(one).text16();
        const auto is_plain = [](char c) { return c > ' ' && c <= '~' && c != '"' && c != '\\'; };
        if (!name.empty() && name.size() < 256 && std::all_of(name.begin(), name.end(), is_plain))
            encoded_[id] = one.rest();
    }
    has_arrived_ = true;
}

std::string NodeTypes::name(uint16_t id) const {
    if (id == kAir || id == kIgnore) return id == kAir ? "air" : "ignore";
    const auto found = encoded_.find(id);
    return found != encoded_.end() ? std::string(ByteReader(found->second).text16()) : "unknown";
}

std::string NodeTypes::entry(uint16_t id, const std::set<uint16_t>& present) const {
    const std::string key = "\"" + name(id) + "\":";
    if (id == kAir || id == kIgnore)
        return key + R"({"drawtype":"airlike","walkable":false,"sunlight_propagates":true,"paramtype":"light"})";
    const auto found = encoded_.find(id);
    if (found == encoded_.end()) return key + "{}";
    try {
        ByteReader in(found->second);
        in.text16();
        Json node = read_definition(in);
        if (node.contains("connects_to")) {
            Json names = Json::array();
            for (const Json& other : node["connects_to"]) {
                if (present.contains(other)) names.push_back(name(other));
            }
            node["connects_to"] = std::move(names);
        }
        std::string text = key + node.dump(-1, ' ', false, Json::error_handler_t::replace);
        parse_node_file(file_of(Int3(0), {text}), "");
        return text;
    } catch (const InputError&) {
        return key + "{}";
    }
}

bool NodeTypes::is_known(uint16_t id) const {
    return entry(id, {}) != "\"" + name(id) + "\":{}";
}

NodeDefinition NodeTypes::definition(uint16_t id) const {
    return parse_node_file(file_of(Int3(0), {entry(id, {})}), "").definitions.at(name(id));
}

std::string NodeTypes::node_file(const Int3& origin, const std::set<uint16_t>& ids) const {
    std::map<std::string, uint16_t> by_name;
    for (const uint16_t id : ids) by_name[name(id)] = id;
    std::vector<std::string> entries;
    entries.reserve(by_name.size());
    for (const auto& [name, id] : by_name) entries.push_back(entry(id, ids));
    return file_of(origin, entries);
}

}  // namespace squall::luanti
