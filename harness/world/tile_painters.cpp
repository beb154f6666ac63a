#include "world/tile_painters.h"

#include <algorithm>

#include "base/hash.h"

namespace squall::paint {
namespace {

constexpr Texel kHole{.alpha = 0};

int wrapped(int value, int period) {
    return (value % period + period) % period;
}

double speck(const Brush& brush, int salt) {
    return keyed_random(brush.seed, brush.at.x, brush.at.y, salt);
}

/// Smooth noise from 0 to 1 with `cells` lumps across the tile.
double lumps(const Brush& brush, Int2 cells, int salt) {
    const Vec2 position = (Vec2(brush.at) + 0.5) * Vec2(cells) / double{kSide};
    const Int2 cell = glm::floor(position);
    const Vec2 blend = glm::smoothstep(0.0, 1.0, position - Vec2(cell));
    const auto corner = [&](int x, int y) {
        return keyed_random(brush.seed, wrapped(cell.x + x, cells.x), wrapped(cell.y + y, cells.y), salt);
    };
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), blend.x), glm::mix(corner(0, 1), corner(1, 1), blend.x),
                    blend.y);
}

/// The nearest of some scattered points. Distances are in texels.
struct Pebble {
    Vec2 offset{0};   ///< From the point to the texel.
    double edge = 0;  ///< To the border with the next nearest.
    double tone = 0;
};

Pebble nearest_pebble(const Brush& brush, int cells, int salt) {
    const double pitch = double{kSide} / cells;
    const Vec2 position = Vec2(brush.at) + 0.5;
    Pebble pebble;
    double first = 1e9;
    double second = 1e9;
    for (int i = 0; i < 25; ++i) {
        const Int2 cell = Int2(position / pitch) + Int2(i % 5 - 2, i / 5 - 2);
        const auto random = [&](int part) {
            return keyed_random(brush.seed, wrapped(cell.x, cells), wrapped(cell.y, cells), salt + part);
        };
        const Vec2 offset = position - (Vec2(cell) + 0.15 + 0.7 * Vec2(random(0), random(1))) * pitch;
        const double distance = glm::length(offset);
        second = std::min(second, std::max(distance, first));
        if (distance >= first) continue;
        first = distance;
        pebble = {offset, 0, random(2)};
    }
    pebble.edge = (second - first) / 2;
    return pebble;
}

/// One of seven shades of `colour`, by `tone` from 0 to 1. As a pixel artist's do, shadows lean blue and lights yellow.
Vec3 shade(const Vec3& colour, double tone, double contrast) {
    const double step = std::round(glm::clamp(tone, 0.0, 1.0) * 6) / 3 - 1;
    return colour * (1.0 + step * contrast * Vec3(1.08, 1.0, 0.86));
}

/// `cells` stones across, domed, with `gap` texels of grit between them.
Texel stones(const Brush& brush, int cells, double gap) {
    const Pebble pebble = nearest_pebble(brush, cells, 10);
    const double grain = 0.6 * lumps(brush, {12, 12}, 1) + 0.4 * speck(brush, 2);
    if (pebble.edge < gap)
        return {shade(brush.colour * Vec3(0.62, 0.59, 0.55), grain, 0.2), 0.16 + 0.16 * grain, 0.08, 0.9};
    const double dome = std::sqrt(glm::min((pebble.edge - gap) * cells / 10, 1.0));
    const Vec3 hue = glm::mix(Vec3(0.98, 1.0, 1.03), Vec3(1.05, 1.0, 0.93), glm::fract(pebble.tone * 7));
    const double tone = 0.42 * pebble.tone + 0.3 * dome + 0.34 * grain;
    return {shade(brush.colour * hue, tone, 0.3), 0.42 + dome * (0.3 + 0.22 * pebble.tone) + 0.06 * grain, 0.25, 0.3};
}

/// Blades that rise from the bottom edge and lean outward. `tip` colours their last quarter.
Texel blades(const Brush& brush, int count, double tallest, const Vec3& tip) {
    const double rise = kSide - 1 - brush.at.y;
    for (int blade = 0; blade < count; ++blade) {
        const auto random = [&](int part) { return keyed_random(brush.seed, blade, part); };
        const double root = (blade + random(0)) / count * 2 - 1;
        const double along = rise / (tallest * (1 - 0.35 * std::abs(root)) * (0.5 + 0.5 * random(1)));
        const double centre = kSide / 2.0 + root * 10 + (root * 4 + random(2) * 5 - 2.5) * along * along;
        if (along > 1 || std::abs(brush.at.x + 0.5 - centre) > 0.95 - 0.45 * along) continue;
        return {shade(along > 0.75 ? tip : brush.colour, 0.05 + 0.6 * along + 0.35 * random(3), 0.28), 1, 0.3, 0.2};
    }
    return kHole;
}

double distance_to(const Brush& brush, const Vec2& centre, const Vec2& radii) {
    return glm::length((Vec2(brush.at) + 0.5 - centre) / radii);
}

}  // namespace

Texel sand(const Brush& brush) {
    const double wave =
        std::sin(((brush.at.y * 3 + brush.at.x) / double{kSide} + 1.1 * lumps(brush, {3, 3}, 1)) * 2 * kPi);
    const double relief = 0.5 + 0.13 * wave + 0.5 * (lumps(brush, {6, 6}, 2) - 0.5);
    const double grain = speck(brush, 3);
    const Vec3 colour = shade(brush.colour, 0.4 * relief + 0.35 * grain + 0.25 * lumps(brush, {16, 16}, 4), 0.11);
    return {speck(brush, 5) < 0.012 ? colour * 0.84 : colour, 0.14 + 0.85 * relief + 0.06 * grain, 0.1, 0.85};
}

Texel dirt(const Brush& brush) {
    const Pebble pebble = nearest_pebble(brush, 5, 10);
    const double size = glm::length(pebble.offset * Vec2(0.8, 1.1));
    if (pebble.tone > 0.8 && size < 1.5) {
        return {shade(glm::mix(brush.colour, rgb(0x9a948a), 0.55), 0.8 - 0.4 * size, 0.2), 0.95 - 0.1 * size, 0.25,
                0.3};
    }
    const double clod = 0.45 * lumps(brush, {5, 5}, 1) + 0.37 * lumps(brush, {11, 11}, 2) + 0.18 * speck(brush, 3);
    return {shade(brush.colour, 1.4 * clod - 0.2, 0.22), 0.1 + clod, 0.08, 1};
}

Texel turf(const Brush& brush) {
    const double blade = 0.55 * lumps(brush, {32, 11}, 1) + 0.25 * lumps(brush, {11, 32}, 2) + 0.2 * speck(brush, 3);
    const double clump = lumps(brush, {6, 6}, 4);
    const Vec3 hue = glm::mix(Vec3(0.93, 1.0, 1.04), Vec3(1.08, 1.01, 0.92), lumps(brush, {4, 4}, 5));
    return {shade(brush.colour * hue, 1.15 * blade + 0.35 * clump - 0.25, 0.2), 0.15 + 0.4 * blade + 0.45 * clump, 0.12,
            0.6};
}

Texel snow(const Brush& brush) {
    const double drift = 0.6 * lumps(brush, {3, 4}, 1) + 0.3 * lumps(brush, {8, 8}, 2) + 0.1 * speck(brush, 3);
    return {shade(brush.colour, 0.7 * drift + 0.3 * speck(brush, 4), 0.05), 0.5 + 0.5 * drift,
            speck(brush, 5) > 0.96 ? 0.7 : 0.2, 0.3};
}

Texel gravel(const Brush& brush) {
    return stones(brush, 7, 0.25);
}

Texel cobble(const Brush& brush) {
    return stones(brush, 3, 0.6);
}

Texel stone(const Brush& brush) {
    const double bed = 0.45 * lumps(brush, {3, 7}, 1) + 0.38 * lumps(brush, {7, 14}, 2) + 0.17 * speck(brush, 3);
    const bool crack = nearest_pebble(brush, 2, 10).edge < 0.4 && lumps(brush, {4, 4}, 4) > 0.5;
    const double ledge = std::round(bed * 6) / 6;
    return {shade(brush.colour, crack ? 0 : 1.5 * bed - 0.25, 0.17), crack ? 0.25 : 0.2 + 0.6 * ledge + 0.3 * bed, 0.25,
            0.25};
}

Texel bricks(const Brush& brush) {
    const int row = brush.at.y / 8;
    const int x = (brush.at.x + row % 2 * 8) % kSide;
    const int edge = std::min({x % 16, 16 - x % 16, brush.at.y % 8, 8 - brush.at.y % 8});
    const double grain = 0.65 * lumps(brush, {8, 12}, 1) + 0.35 * speck(brush, 2);
    if (edge == 0) return {shade(glm::mix(brush.colour, rgb(0x77726a), 0.6) * 0.7, grain, 0.12), 0.25, 0.08, 0.9};
    const double tone = keyed_random(brush.seed, x / 16, row, 3);
    return {shade(brush.colour, 0.4 * tone + 0.6 * grain, 0.2), (edge == 1 ? 0.6 : 0.7) + 0.12 * tone + 0.16 * grain,
            0.22, 0.4};
}

Texel planks(const Brush& brush) {
    const int row = brush.at.y / 8;
    const int x = (brush.at.x + row * 13) % kSide;
    const double grain = 0.75 * lumps(brush, {3, 32}, row) + 0.25 * lumps(brush, {10, 32}, 5);
    if (brush.at.y % 8 == 7 || x == 0) return {shade(brush.colour * 0.6, grain, 0.12), 0.25, 0.1, 0.9};
    if ((x == 2 || x == 30) && brush.at.y % 8 % 4 == 1) return {brush.colour * 0.55, 0.7, 0.5, 0.1};
    const double tone = keyed_random(brush.seed, row, 6);
    return {shade(brush.colour, 0.3 * tone + 0.75 * grain, 0.17), 0.66 + 0.1 * tone + 0.2 * grain, 0.3, 0.55};
}

Texel bark(const Brush& brush) {
    const double ridge = 0.55 * lumps(brush, {11, 2}, 1) + 0.33 * lumps(brush, {16, 5}, 2) + 0.12 * speck(brush, 3);
    const double relief = glm::smoothstep(0.25, 0.72, ridge);
    return {shade(brush.colour, 0.85 * relief + 0.15 * speck(brush, 4), 0.3), 0.3 + 0.65 * relief, 0.12, 0.7};
}

Texel log_end(const Brush& brush) {
    const Vec2 offset = glm::abs(Vec2(brush.at) - 15.5);
    if (std::max(offset.x, offset.y) > 13) return bark({brush.at, brush.colour * 0.55, brush.seed});
    const double radius = glm::mix(glm::length(offset), std::max(offset.x, offset.y), 0.55) + lumps(brush, {5, 5}, 1);
    const double ring = 0.5 + 0.5 * std::sin(radius * 1.9);
    return {shade(brush.colour, 0.75 * ring + 0.25 * speck(brush, 2), 0.13), 0.62 + 0.2 * ring, 0.2, 0.7};
}

Texel plain(const Brush& brush) {
    const double mottle = 0.7 * lumps(brush, {6, 6}, 1) + 0.3 * speck(brush, 2);
    return {shade(brush.colour, mottle, 0.09), 0.65 + 0.3 * mottle, 0.2, 0.5};
}

Texel glossy(const Brush& brush) {
    return {shade(brush.colour, lumps(brush, {3, 6}, 1), 0.06), 1, 0.8, 0};
}

Texel glowing(const Brush& brush) {
    const double heat = glm::min(nearest_pebble(brush, 4, 10).edge / 2.2, 1.0);
    return {shade(brush.colour * 0.85, heat, 0.18), 1, 0.3, 0, 0.25 + 0.5 * heat};
}

Texel torch(const Brush& brush) {
    if (brush.at.y >= 18) return {shade(rgb(0x6b4a2b), speck(brush, 1), 0.2)};
    return {glm::mix(rgb(0xffe9a8), brush.colour, glm::clamp((brush.at.y - 13) / 4.0, 0.0, 1.0)), 1, 0.1, 0, 0.99};
}

Texel nothing(const Brush& /*brush*/) {
    return kHole;
}

Texel fringe(const Brush& brush) {
    const double depth = 4 + 5 * lumps(brush, {8, 1}, 6) + 3 * keyed_random(brush.seed, brush.at.x);
    if (brush.at.y > depth) return kHole;
    Texel texel = turf(brush);
    texel.colour *= brush.at.y > depth - 1.5 ? 0.8 : 1.0;
    texel.height = 0.75 + 0.25 * texel.height;
    return texel;
}

Texel ore(const Brush& brush) {
    const Pebble pebble = nearest_pebble(brush, 4, 10);
    const double size = glm::length(pebble.offset * Vec2(0.7, 1.1)) + speck(brush, 1);
    if (pebble.tone < 0.45 || size > 2.6) return kHole;
    return {shade(brush.colour, 1 - size / 2.6, 0.25), 0.95, 0.5, 0.1};
}

Texel glass(const Brush& brush) {
    const Int2 at = brush.at;
    const bool frame = std::min(at.x, at.y) < 1 || std::max(at.x, at.y) > kSide - 2;
    const bool glint = (at.x + at.y == 13 && at.x > 3 && at.y > 3) || (at.x + at.y == 50 && at.x < 28 && at.y < 28);
    return frame || glint ? Texel{shade(brush.colour, speck(brush, 1), 0.06), 1, 0.85, 0} : kHole;
}

Texel leaves(const Brush& brush) {
    // Two layers of small ovals. The lower is darker, and the gaps in both let the sky through.
    for (int layer = 0; layer < 2; ++layer) {
        const Pebble leaf = nearest_pebble(brush, 7 - layer, 10 + 3 * layer);
        const double slant = leaf.tone < 0.5 ? 0.5 : -0.5;
        const double reach =
            glm::length(Vec2(leaf.offset.x + slant * leaf.offset.y, leaf.offset.y * 0.9)) / (1.9 + 0.45 * layer);
        if (reach > 1) continue;
        const double tone = 0.5 - 0.42 * layer + 0.4 * glm::fract(leaf.tone * 5) - 0.09 * leaf.offset.y;
        return {shade(brush.colour, tone, 0.3), 1 - 0.35 * layer - 0.2 * reach, 0.35, 0.2};
    }
    return {.colour = brush.colour * 0.6, .height = 0.4, .alpha = 0};
}

Texel tuft(const Brush& brush) {
    return blades(brush, 11, 14 + 10 * keyed_random(brush.seed, 99), brush.colour);
}

Texel crop(const Brush& brush) {
    return blades({brush.at, rgb(0x7d9440), brush.seed}, 12, 29, brush.colour);
}

Texel flower(const Brush& brush) {
    for (const Vec2& head : {Vec2(13.5, 15.5), Vec2(20.5, 21.5)}) {
        const double reach = distance_to(brush, head, {3.1, 2.7});
        if (reach < 0.3) return {rgb(0xe8c84a)};
        if (reach < 1) return {shade(brush.colour * 0.9, 0.6 * reach + 0.4 * speck(brush, 1), 0.13)};
        const double stem = glm::mix(head.x, 16.5, std::pow((brush.at.y - head.y) / (kSide - head.y), 2));
        if (brush.at.y > head.y && brush.at.x == static_cast<int>(stem)) return {rgb(0x3f7030)};
    }
    return blades({brush.at, rgb(0x4a7f36), brush.seed}, 4, 9, rgb(0x57903d));
}

Texel mushroom(const Brush& brush) {
    if (brush.at.y < 26 && distance_to(brush, {16, 26}, {5.5, 5}) < 1) {
        return {speck(brush, 1) > 0.88 ? rgb(0xe8e0d0) : shade(brush.colour, (26 - brush.at.y) / 5.0, 0.2)};
    }
    return brush.at.y >= 26 && std::abs(brush.at.x - 15.5) < 2 ? Texel{shade(rgb(0xcfc4ac), speck(brush, 1), 0.08)}
                                                               : kHole;
}

Texel fruit(const Brush& brush) {
    if (distance_to(brush, {16, 10}, {4.2, 4}) < 1)
        return {shade(brush.colour, 1 - distance_to(brush, {15, 8}, {6, 6}), 0.25), 1, 0.5, 0};
    return brush.at.x == 16 && brush.at.y < 7 ? Texel{rgb(0x4d3620)} : kHole;
}

}  // namespace squall::paint
