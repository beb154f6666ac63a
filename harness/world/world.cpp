#include "world/world.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "world/mesher.h"

namespace squall {

Snapshot load_snapshot(FileSource& files, const std::string& folder, const std::optional<Place>& named_at) {
    const std::string schematic_path = path_join(folder, "world.mts");
    const std::string nodes_path = path_join(folder, "nodes.json");
    Schematic schematic = decode_schematic(files.read(schematic_path, named_at), schematic_path);
    return {std::move(schematic), parse_node_file(files.read(nodes_path, named_at), nodes_path), nodes_path};
}

World build_world(Snapshot snapshot, FileSource& files, const std::string& folder) {
    TileSet tiles = load_tiles(files, path_join(folder, "textures"), snapshot.definitions());
    WorldMesh mesh = build_mesh(snapshot, compute_light(snapshot), tiles);
    std::vector<Lamp> lamps = find_lamps(snapshot);
    return {std::move(snapshot), std::move(tiles), std::move(mesh), std::move(lamps)};
}

std::vector<std::string> approximations(const World& world) {
    std::vector<std::string> notes;
    if (const size_t count = world.tiles.generated.size(); count > 0) {
        notes.push_back(
            fmt::format("generated {} with no image in the snapshot's textures folder", count_of(count, "tile")));
    }
    const std::vector<NodeDefinition>& nodes = world.snapshot.definitions();
    if (const size_t count = std::count_if(nodes.begin(), nodes.end(), [](const auto& node) { return node.stands_in; });
        count > 0) {
        notes.push_back(
            fmt::format("guessed the shape of {} with a mesh or a connected box", count_of(count, "node type")));
    }
    if (const auto& modifiers = world.tiles.ignored_modifiers; !modifiers.empty()) {
        notes.push_back("did not apply the tile modifiers " + join({modifiers.begin(), modifiers.end()}, " "));
    }
    return notes;
}

}  // namespace squall
