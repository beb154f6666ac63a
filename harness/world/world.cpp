#include "world/world.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "image/vec4_texture.h"
#include "world/mesher.h"

namespace squall {
namespace {

bool is_bare_schematic(const std::string& folder) {
    return extension_of(folder) == ".mts";
}

/// A node with a palette has several definitions, and counts once.
template <typename Test>
size_t count_types(const Snapshot& snapshot, Test test) {
    std::set<std::string> names;
    for (const NodeDefinition& node : snapshot.definitions()) {
        if (node.shape != NodeDefinition::Shape::kNone && test(node)) names.insert(node.name);
    }
    return names.size();
}

TexturePtr water_columns(const Snapshot& snapshot) {
    const std::vector<NodeDefinition>& nodes = snapshot.definitions();
    if (std::none_of(nodes.begin(), nodes.end(), [](const NodeDefinition& node) { return node.is_ice(); }))
        return nullptr;
    const Int3 size = snapshot.grid().size;
    std::vector<glm::vec4> columns(static_cast<size_t>(size.x) * size.z);
    for_each_cell({0, size.y - 1, 0}, size, [&](Int3 cell) {
        while (cell.y >= 0 && !snapshot.definition(cell).is_water()) --cell.y;
        const int top = cell.y + 1;
        while (cell.y >= 0 && snapshot.definition(cell).is_water()) --cell.y;
        columns[static_cast<size_t>(size.z - 1 - cell.z) * size.x + cell.x] = {top, cell.y + 1, 0, 0};
    });
    return vec4_texture({size.x, size.z}, columns);
}

}  // namespace

Snapshot load_snapshot(FileSource& files, const std::string& folder, const std::optional<Place>& named_at) {
    const std::string schematic_path = is_bare_schematic(folder) ? folder : path_join(folder, "world.mts");
    Schematic schematic = decode_schematic(files.read(schematic_path, named_at), schematic_path);
    if (is_bare_schematic(folder)) {
        const NodeFile guessed = guess_node_file(schematic.names);
        return {std::move(schematic), guessed, folder};
    }
    const std::string nodes_path = path_join(folder, "nodes.json");
    return {std::move(schematic), parse_node_file(files.read(nodes_path, named_at), nodes_path), nodes_path};
}

std::string textures_folder(const std::string& folder) {
    return path_join(is_bare_schematic(folder) ? parent_of(folder) : folder, "textures");
}

World build_world(Snapshot snapshot, FileSource& files, const std::string& folder) {
    TileSet tiles = load_tiles(files, textures_folder(folder), snapshot.definitions());
    Light light = compute_light(snapshot);
    WorldMesh mesh = build_mesh(snapshot, light, tiles);
    TexturePtr columns = water_columns(snapshot);
    std::vector<Lamp> lamps = find_lamps(snapshot);
    return {std::move(snapshot), std::move(tiles), std::move(mesh),
            std::move(lamps),    std::move(light), std::move(columns)};
}

std::vector<std::string> approximations(const World& world) {
    std::vector<std::string> notes;
    const auto note = [&](const char* verb, size_t count, const char* noun, const char* rest) {
        if (count > 0) notes.push_back(fmt::format("{} {}{}", verb, count_of(count, noun), rest));
    };
    const auto types = [&](auto test) { return count_types(world.snapshot, test); };
    const TileSet& tiles = world.tiles;
    note("generated", tiles.generated.size(), "tile", " with no image in the snapshot's textures folder");
    if (world.snapshot.is_bare()) {
        note("guessed", types([](const auto&) { return true; }), "node definition", " by name");
    } else {
        note("guessed the shape of", types([](const auto& node) { return node.stands_in; }), "node type",
             " with a mesh or a connected box");
    }
    note("simplified", types([](const auto& node) { return node.simplified; }), "node type", "");
    note("drew", types([](const auto& node) {
             return node.alpha == NodeDefinition::Alpha::kBlend && node.substance == NodeDefinition::Substance::kOther;
         }),
         "translucent node type", " without blending");
    note("held", tiles.animated.size(), "animated tile", " at the first frame");
    note("went without", tiles.missing_palettes.size(), "palette", "");
    if (const auto& modifiers = tiles.ignored_modifiers; !modifiers.empty())
        notes.push_back("did not apply the tile modifiers " + join({modifiers.begin(), modifiers.end()}, " "));
    if (notes.empty()) return {};
    return {join(notes, "; ")};
}

FaceCount count_faces(const Snapshot& snapshot, const TileSet& tiles) {
    const Light light = compute_light(snapshot);
    const FaceFinder finder(snapshot, light, tiles);
    FaceCount count;
    const auto add = [&](const FaceLook& look) {
        ++count.visible;
        if (tiles.is_real[look.layer]) ++count.real;
    };
    for_each_cell(Int3(0), snapshot.grid().size, [&](const Int3& cell) {
        if (finder.is_empty(cell)) return;
        std::vector<Quad> shaped;
        finder.add_shaped_faces(cell, shaped);
        for (const Quad& quad : shaped) add(quad.look);
        for (int face = 0; face < kFaceCount; ++face) {
            if (const std::optional<FaceLook> look = finder.whole_face(cell, face)) add(*look);
        }
    });
    return count;
}

}  // namespace squall
