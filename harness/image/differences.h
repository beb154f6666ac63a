#pragma once

#include <vector>

#include "image/image.h"

namespace squall {

/// How two images of one size differ, in levels, which are 255ths of the encoded range.
struct Differences {
    static constexpr int kTile = 16;

    Int2 size, tiles;
    std::vector<float> levels;           ///< The largest over each pixel's channels.
    std::vector<glm::vec4> tile_shifts;  ///< Each tile's signed sum.

    [[nodiscard]] Rect tile(int index) const {
        return Rect{Int2(index % tiles.x, index / tiles.x) * kTile, Int2(kTile)}.grown(0, size);
    }
};

/// Both images must be finite. A pixel adds at most `most_shift` levels to its tile, since a stray is no bias.
Differences differences_of(const Image& golden, const Image& actual, float most_shift);

/// Pixels that touch, if only at a corner.
struct Patch {
    size_t pixels = 0;
    float peak = 0;
    Int2 first{kMaxImageSide}, last{0};
};

/// The largest patch of pixels that all differ by more than `levels`. Of two as large, the one that starts first.
Patch largest_patch(const Differences& differences, float levels);

}  // namespace squall
