#include "world/snapshot.h"

#include <fmt/core.h>

#include "base/error.h"

namespace squall {

Snapshot::Snapshot(Schematic schematic, const NodeFile& nodes, const std::string& nodes_path)
    : schematic_(std::move(schematic)), origin_(nodes.origin) {
    for (const std::string& name : schematic_.names) {
        const auto found = nodes.definitions.find(name);
        if (found == nodes.definitions.end()) {
            throw InputError({nodes_path},
                             fmt::format("the schematic uses the node \"{}\", which is not defined here", name));
        }
        definitions_.push_back(found->second);
    }
    const Int3 size = grid().size;
    for_each_cell({0, size.y - 1, 0}, size, [&](const Int3& cell) { column_tops_.push_back(highest_shelter(cell)); });
}

int Snapshot::highest_shelter(Int3 cell) const {
    while (cell.y >= 0 && !definition(cell).stops_rain()) --cell.y;
    return cell.y;
}

std::optional<double> Snapshot::shelter_height(const Int3& node) const {
    Int3 cell = node - origin_;
    if (!grid().holds({cell.x, 0, cell.z})) return std::nullopt;
    const int top = column_tops_[static_cast<size_t>(cell.z) * grid().size.x + cell.x];
    cell.y = cell.y >= top ? top : highest_shelter(cell);
    if (cell.y < 0) return std::nullopt;

    const NodeDefinition& shelter = definition(cell);
    double rise = shelter.boxes.empty() ? 0.5 : -0.5;
    for (const Box& box : shelter.boxes) rise = std::max(rise, turn_of(shelter, param2(cell))(box).max.y);
    return origin_.y + cell.y + std::min(rise, 0.5);
}

bool Snapshot::is_sheltered(const Vec3& position) const {
    const Int3 node = node_at(position);
    const std::optional<double> height = shelter_height({node.x, origin_.y + grid().size.y, node.z});
    return height && position.y < *height;
}

bool Snapshot::is_water(const Int3& node) const {
    return grid().holds(node - origin_) && definition(node - origin_).is_water();
}

bool Snapshot::is_open_water(const Int3& node) const {
    const Int3 above = node - origin_ + Int3(0, 1, 0);
    return is_water(node) && !(grid().holds(above) && definition(above).stops_rain());
}

}  // namespace squall
