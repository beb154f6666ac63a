#pragma once

#include "base/math.h"

// Pixel art made by code. Each painter gives one texel of a tile that repeats without a seam.
namespace squall::paint {

constexpr int kSide = 32;

struct Texel {
    Vec3 colour{0};  ///< sRGB-encoded.
    double height = 1;
    double smoothness = 0.15;
    double porosity = 0.5;
    double emission = 0;
    double alpha = 1;
};

struct Brush {
    Int2 at;  ///< From the top left.
    Vec3 colour;
    uint32_t seed;
};

using Painter = Texel (*)(const Brush&);

// Solid surfaces.
Texel sand(const Brush& brush);
Texel dirt(const Brush& brush);
Texel turf(const Brush& brush);
Texel snow(const Brush& brush);
Texel gravel(const Brush& brush);
Texel cobble(const Brush& brush);
Texel stone(const Brush& brush);
Texel bricks(const Brush& brush);
Texel planks(const Brush& brush);
Texel bark(const Brush& brush);
Texel log_end(const Brush& brush);
Texel plain(const Brush& brush);
Texel glossy(const Brush& brush);
Texel glowing(const Brush& brush);
Texel torch(const Brush& brush);

// Tiles with holes.
Texel nothing(const Brush& brush);
Texel fringe(const Brush& brush);
Texel ore(const Brush& brush);
Texel glass(const Brush& brush);
Texel leaves(const Brush& brush);
Texel tuft(const Brush& brush);
Texel crop(const Brush& brush);
Texel flower(const Brush& brush);
Texel mushroom(const Brush& brush);
Texel fruit(const Brush& brush);

}  // namespace squall::paint
