#pragma once

#include <algorithm>

#include "replay/frame_state.h"

namespace squall {

/// A square of the world as (corner x, corner z, side) in the frame's space, and its values with their rows in that
/// space's order.
template <typename Numbers>
std::pair<Vec3, TexturePtr> square_map(const FrameState& frame, const Vec2& corner, double side, const Numbers& values,
                                       int texels, double zero) {
    const Vec3 a = frame.to_frame({corner.x, 0, corner.y});
    const Vec3 b = frame.to_frame({corner.x + side, 0, corner.y + side});
    std::vector<float> rows;
    rows.reserve(values.size());
    for (int row = 0; row < texels; ++row) {
        const int from = (a.z < b.z ? row : texels - 1 - row) * texels;
        for (int x = 0; x < texels; ++x) rows.push_back(static_cast<float>(values[from + x] - zero));
    }
    return {{a.x, std::min(a.z, b.z), side}, float_texture(Int2(texels), rows)};
}

}  // namespace squall
