#pragma once

#include <memory>
#include <optional>
#include <string>

#include "world/node_definition.h"
#include "world/schematic.h"

namespace squall {

/// A box of a Luanti world. A *cell* counts from the box's corner, and a *node* is a world position.
class Snapshot {
public:
    /// Throws InputError at `nodes_path` when the schematic names a node that is not defined.
    Snapshot(Schematic schematic, const NodeFile& nodes, const std::string& nodes_path);

    [[nodiscard]] const Grid& grid() const { return schematic_.grid; }
    [[nodiscard]] Int3 origin() const { return origin_; }
    [[nodiscard]] const std::vector<NodeDefinition>& definitions() const { return definitions_; }
    /// Whether it came from a bare schematic, which has guessed definitions and open air all round.
    [[nodiscard]] bool is_bare() const { return is_bare_; }

    /// Every node that the snapshot's file defines, whether or not it is in the schematic.
    [[nodiscard]] const std::map<std::string, NodeDefinition>& known_nodes() const { return *known_nodes_; }
    /// `node` must lie in the snapshot, and `name` be known. Its param2 becomes 0.
    void set_node(const Int3& node, const std::string& name);

    /// The cell must lie in the grid.
    [[nodiscard]] uint16_t content(const Int3& cell) const { return schematic_.content[grid().index(cell)]; }
    [[nodiscard]] uint8_t param2(const Int3& cell) const { return schematic_.param2[grid().index(cell)]; }
    [[nodiscard]] const NodeDefinition& definition(const Int3& cell) const { return definitions_[content(cell)]; }
    /// The cell's node box as param2 and the neighbours shape it. Empty for a node that has none.
    [[nodiscard]] std::vector<Box> boxes(const Int3& cell) const;

    /// The world height of the top of the highest node that stops rain in the column of `node`, at or
    /// below `node`. Empty when there is none. What lies outside the snapshot stops nothing.
    [[nodiscard]] std::optional<double> shelter_height(const Int3& node) const;
    /// Whether anything in the snapshot stands over `position`, or holds it.
    [[nodiscard]] bool is_sheltered(const Vec3& position) const;
    [[nodiscard]] bool is_water(const Int3& node) const;
    [[nodiscard]] bool is_walkable(const Int3& node) const;
    /// How full of its liquid a cell is, from 0 to 1.
    [[nodiscard]] double liquid_level(const Int3& cell) const;
    /// The world height of the top of the water that `node` is part of, in its own column.
    [[nodiscard]] std::optional<double> water_top(Int3 node) const;
    /// Water with none over it, nor a lid of anything solid.
    [[nodiscard]] bool is_open_water(const Int3& node) const;

private:
    [[nodiscard]] int highest_shelter(Int3 cell) const;
    [[nodiscard]] bool connects(const Int3& cell, int face) const;
    void split_by_colour(const std::string& nodes_path);

    Schematic schematic_;
    Int3 origin_;
    bool is_bare_;
    std::shared_ptr<const std::map<std::string, NodeDefinition>> known_nodes_;
    std::vector<NodeDefinition> definitions_;
    std::vector<int> column_tops_;  ///< The cell height of each column's highest shelter, or -1.
};

}  // namespace squall
