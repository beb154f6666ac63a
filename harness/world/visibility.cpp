#include "world/visibility.h"

namespace squall {
namespace {

constexpr uint8_t kAllSides = 63;

uint8_t bit(int face) {
    return 1U << static_cast<unsigned>(face);
}

/// Clears the region of `open` cells that holds `seed`, and gives the sides of the chunk that it touches.
uint8_t flood(const Grid& grid, std::vector<uint8_t>& open, const Int3& seed) {
    uint8_t sides = 0;
    std::vector<Int3> waiting{seed};
    open[grid.index(seed)] = 0;
    while (!waiting.empty()) {
        const Int3 cell = waiting.back();
        waiting.pop_back();
        for (int face = 0; face < kFaceCount; ++face) {
            const Int3 next = cell + axes_of(face).normal;
            if (!grid.holds(next)) {
                sides |= bit(face);
            } else if (open[grid.index(next)] != 0) {
                open[grid.index(next)] = 0;
                waiting.push_back(next);
            }
        }
    }
    return sides;
}

}  // namespace

std::array<uint8_t, kFaceCount> join_sides(const FaceFinder& finder, const Int3& corner) {
    const Grid grid{glm::min(finder.grid().size - corner, kChunkSide)};
    std::vector<uint8_t> open;
    size_t closed = 0;
    for_each_cell(corner, corner + grid.size, [&](const Int3& cell) {
        open.push_back(finder.is_opaque(cell) ? 0 : 1);
        closed += 1 - open.back();
    });
    std::array<uint8_t, kFaceCount> joined{};
    if (closed == 0) {
        joined.fill(kAllSides);
        return joined;
    }
    for_each_cell(Int3(0), grid.size, [&](const Int3& cell) {
        if (open[grid.index(cell)] == 0) return;
        const uint8_t sides = flood(grid, open, cell);
        for (int face = 0; face < kFaceCount; ++face) {
            if ((sides & bit(face)) != 0) joined[face] |= sides;
        }
    });
    return joined;
}

std::vector<bool> reachable_chunks(const WorldMesh& world, const Int3& eye_cell) {
    const Grid& grid = world.chunk_grid;
    const bool inside = Grid{grid.size * kChunkSide}.holds(eye_cell);
    std::vector<bool> reached(grid.volume(), !inside);
    if (!inside) return reached;

    const Int3 start = eye_cell / kChunkSide;
    std::vector<uint8_t> tried(grid.volume());
    std::vector<std::pair<Int3, uint8_t>> waiting{{start, kAllSides}};  // A chunk, and the sides it can be left by.
    while (!waiting.empty()) {
        const auto [chunk, exits] = waiting.back();
        waiting.pop_back();
        const size_t index = grid.index(chunk);
        reached[index] = true;
        for (int face = 0; face < kFaceCount; ++face) {
            const Int3 step = axes_of(face).normal;
            const bool turns_back = dot(chunk - start, step) < 0;
            if ((exits & bit(face)) == 0 || (tried[index] & bit(face)) != 0 || turns_back || !grid.holds(chunk + step))
                continue;
            tried[index] |= bit(face);
            waiting.emplace_back(chunk + step, world.chunks[grid.index(chunk + step)].joined_sides[opposite(face)]);
        }
    }
    return reached;
}

}  // namespace squall
