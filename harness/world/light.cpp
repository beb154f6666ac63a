#include "world/light.h"

#include <array>

namespace squall {
namespace {

/// Cells that have light to pass on, by level.
using Fronts = std::array<std::vector<Int3>, kSunlight + 1>;

void spread(const Snapshot& snapshot, Fronts& fronts, std::vector<uint8_t>& levels) {
    const Grid& grid = snapshot.grid();
    for (int level = kSunlight; level > 1; --level) {
        for (const Int3& cell : fronts[level]) {
            for (int face = 0; face < kFaceCount; ++face) {
                const Int3 next = cell + axes_of(face).normal;
                if (!grid.holds(next) || levels[grid.index(next)] >= level - 1) continue;
                if (!snapshot.definition(next).light_propagates) continue;
                levels[grid.index(next)] = level - 1;
                fronts[level - 1].push_back(next);
            }
        }
    }
}

template <typename Test>
bool any_neighbour(const Grid& grid, const Int3& cell, Test test) {
    for (int face = 0; face < kFaceCount; ++face) {
        const Int3 next = cell + axes_of(face).normal;
        if (grid.holds(next) && test(next)) return true;
    }
    return false;
}

/// Lets in the daylight that stands all round a bare schematic.
void light_sides(const Snapshot& snapshot, Fronts& fronts, std::vector<uint8_t>& levels) {
    const Grid& grid = snapshot.grid();
    const Grid inside{grid.size - Int3(2, 0, 2)};
    for_each_cell(Int3(0), grid.size, [&](const Int3& cell) {
        if (inside.holds(cell - Int3(1, 0, 1)) || !snapshot.definition(cell).light_propagates) return;
        if (levels[grid.index(cell)] >= kSunlight - 1) return;
        levels[grid.index(cell)] = kSunlight - 1;
        fronts[kSunlight - 1].push_back(cell);
    });
}

std::vector<uint8_t> sky_light(const Snapshot& snapshot) {
    const Grid& grid = snapshot.grid();
    std::vector<uint8_t> levels(grid.volume());
    // The lowest sunlit cell of each column.
    std::vector<int> floors(static_cast<size_t>(grid.size.x) * grid.size.z, grid.size.y);
    const auto floor_of = [&](const Int3& cell) -> int& {
        return floors[static_cast<size_t>(cell.z) * grid.size.x + cell.x];
    };
    Fronts fronts;
    for_each_cell({0, grid.size.y - 1, 0}, grid.size, [&](Int3 cell) {
        if (const NodeDefinition& top = snapshot.definition(cell); top.light_propagates && !top.sunlight_propagates) {
            levels[grid.index(cell)] = kSunlight - 1;
            fronts[kSunlight - 1].push_back(cell);
        }
        for (; cell.y >= 0 && snapshot.definition(cell).sunlight_propagates; --cell.y) {
            levels[grid.index(cell)] = kSunlight;
            floor_of(cell) = cell.y;
        }
    });
    // Only the foot of a shaft of sunlight, and its sides below a neighbour's foot, have light to give.
    for_each_cell({0, 0, 0}, {grid.size.x, 1, grid.size.z}, [&](Int3 cell) {
        int end = floor_of(cell) + 1;
        any_neighbour(grid, cell, [&](const Int3& next) {
            end = std::max(end, floor_of(next));
            return false;
        });
        for (cell.y = floor_of(cell); cell.y < std::min(end, grid.size.y); ++cell.y) fronts[kSunlight].push_back(cell);
    });
    if (snapshot.is_bare()) light_sides(snapshot, fronts, levels);
    spread(snapshot, fronts, levels);
    return levels;
}

std::vector<uint8_t> lamp_light(const Snapshot& snapshot) {
    std::vector<uint8_t> levels(snapshot.grid().volume());
    Fronts fronts;
    for (const Lamp& lamp : find_lamps(snapshot)) {
        const Int3 cell = lamp.node - snapshot.origin();
        levels[snapshot.grid().index(cell)] = lamp.level;
        fronts[lamp.level].push_back(cell);
    }
    spread(snapshot, fronts, levels);
    return levels;
}

}  // namespace

Light compute_light(const Snapshot& snapshot) {
    return {sky_light(snapshot), lamp_light(snapshot)};
}

Vec2 light_at(const Snapshot& snapshot, const Light& light, const Vec3& position) {
    const Vec3 in_cells = position - Vec3(snapshot.origin());
    const Int3 first = glm::floor(in_cells);
    Vec3 sum(0);  // Its z is the weight.
    for_each_cell(first, first + 2, [&](const Int3& cell) {
        const Vec3 share = 1.0 - glm::abs(in_cells - Vec3(cell));
        Vec3 levels(0, kSunlight, kSunlight);
        if (snapshot.grid().holds(cell)) {
            if (!snapshot.definition(cell).light_propagates) return;
            levels = {light.lamp[snapshot.grid().index(cell)], light.sky[snapshot.grid().index(cell)], kSunlight};
        }
        sum += levels * (share.x * share.y * share.z);
    });
    return sum.z > 0 ? Vec2(sum) / sum.z : Vec2(0);
}

std::vector<Lamp> find_lamps(const Snapshot& snapshot) {
    std::vector<Lamp> lamps;
    const auto is_open = [&](const Int3& cell) { return snapshot.definition(cell).light_propagates; };
    for_each_cell(Int3(0), snapshot.grid().size, [&](const Int3& cell) {
        const int level = snapshot.definition(cell).light_source;
        if (level > 0 && any_neighbour(snapshot.grid(), cell, is_open))
            lamps.push_back({cell + snapshot.origin(), level});
    });
    return lamps;
}

}  // namespace squall
