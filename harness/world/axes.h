#pragma once

#include "base/math.h"

namespace squall {

/// Luanti's axes are left-handed and Godot's right-handed. This mirror is the one place that knows,
/// and it is its own inverse.
template <typename Vector>
Vector to_godot(const Vector& luanti) {
    return {luanti.x, luanti.y, -luanti.z};
}

/// The six faces of a node, in the order of a node definition's tiles.
enum Face : uint8_t { kTop, kBottom, kEast, kWest, kNorth, kSouth, kFaceCount };

/// A face seen from outside, in Luanti's axes: its normal, and its tile's right and down.
struct FaceAxes {
    Int3 normal, right, down;
};

inline const FaceAxes& axes_of(int face) {
    static const FaceAxes kAxes[kFaceCount] = {
        {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},   {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},  {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
        {{-1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{0, 0, 1}, {-1, 0, 0}, {0, -1, 0}}, {{0, 0, -1}, {1, 0, 0}, {0, -1, 0}},
    };
    return kAxes[face];
}

constexpr int opposite(int face) {
    return face % 2 == 0 ? face + 1 : face - 1;
}

inline int dot(const Int3& a, const Int3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// Calls `visit` for each cell from `first` up to but not including `end`, x fastest and z slowest.
template <typename Visit>
void for_each_cell(const Int3& first, const Int3& end, Visit visit) {
    for (int z = first.z; z < end.z; ++z) {
        for (int y = first.y; y < end.y; ++y) {
            for (int x = first.x; x < end.x; ++x) visit(Int3(x, y, z));
        }
    }
}

/// A box of cells from 0 to `size`, stored in the order of `for_each_cell`.
struct Grid {
    Int3 size{0};

    [[nodiscard]] size_t volume() const { return static_cast<size_t>(size.x) * size.y * size.z; }
    [[nodiscard]] bool holds(const Int3& cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.z >= 0 && cell.x < size.x && cell.y < size.y && cell.z < size.z;
    }
    [[nodiscard]] size_t index(const Int3& cell) const {
        return (static_cast<size_t>(cell.z) * size.y + cell.y) * size.x + cell.x;
    }
};

}  // namespace squall
