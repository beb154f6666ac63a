#include "render/post.h"

#include <algorithm>
#include <cstring>

#include "base/parallel.h"
#include "render/tone_curve.h"

namespace squall {
namespace {

constexpr int kGlowRows = 135;  // Cells up the view.
constexpr int kGlowReach = 6;   // In cells.
constexpr float kGlowStrength = 0.55F;
constexpr float kBrightestGlow = 12;

int cell_pixels(const Framing& framing) {
    return std::max(1, (framing.view.y + kGlowRows / 2) / kGlowRows);
}

/// Whether any of a run of halves passes `test`. A loop with no early exit vectorises.
template <typename Test>
bool any_half(const uint16_t* halves, int pixels, Test test) {
    uint16_t found = 0;
    for (int i = 0; i < pixels * 4; ++i) found |= test(halves[i]) ? 1U : 0U;
    return found != 0;
}

std::vector<glm::vec3> blurred(const std::vector<glm::vec3>& values, Int2 size, Int2 step) {
    std::array<float, 2 * kGlowReach + 1> weights{};
    float total = 0;
    for (int tap = -kGlowReach; tap <= kGlowReach; ++tap) {
        const float left = 1 - static_cast<float>(std::abs(tap)) / (kGlowReach + 1);
        total += weights[tap + kGlowReach] = left * left;
    }
    std::vector<glm::vec3> result(values.size());
    for (int i = 0; i < size.x * size.y; ++i) {
        if (values[i] == glm::vec3(0)) continue;
        for (int tap = -kGlowReach; tap <= kGlowReach; ++tap) {
            const Int2 to = Int2(i % size.x, i / size.x) + step * tap;
            if (to == glm::clamp(to, Int2(0), size - 1))
                result[to.y * size.x + to.x] += values[i] * (weights[tap + kGlowReach] / total);
        }
    }
    return result;
}

/// The two cells whose centres lie either side of a pixel along one axis, and the second one's weight.
struct Between {
    int first, second;
    float weight;
};

Between cells_around(const Glow& glow, int pixel, int axis) {
    const float position = (static_cast<float>(pixel) + 0.5F) / static_cast<float>(glow.cell_pixels) - 0.5F;
    const int cell = static_cast<int>(std::floor(position)) - glow.cells.corner[axis];
    return {std::max(cell, 0), std::min(cell + 1, glow.cells.size[axis] - 1), position - std::floor(position)};
}

/// The glow of each column of cells at the height of one row of pixels. Empty when none glows.
std::vector<glm::vec3> glow_of_row(const Glow& glow, int y) {
    if (glow.values.empty()) return {};
    const Between rows = cells_around(glow, y, 1);
    const int width = glow.cells.size.x;
    std::vector<glm::vec3> row(width);
    for (int x = 0; x < width; ++x)
        row[x] = glm::mix(glow.values[rows.first * width + x], glow.values[rows.second * width + x], rows.weight);
    if (std::all_of(row.begin(), row.end(), [](const glm::vec3& value) { return value == glm::vec3(0); })) row.clear();
    return row;
}

}  // namespace

Rect area_to_draw(const Framing& framing) {
    return framing.crop.grown((kGlowReach + 2) * cell_pixels(framing), framing.view);
}

Glow spread_glow(const DrawnLight& light, const Framing& framing) {
    const int side = cell_pixels(framing);
    const Rect& area = light.area;
    Glow glow{side, {area.corner / side, (area.end() + side - 1) / side - area.corner / side}};
    const float share = kGlowStrength / static_cast<float>(side * side);
    const auto is_bright = [](uint16_t half) { return half > kHalfOne && half < kHalfInfinity; };
    for (int y = area.corner.y; y < area.end().y; ++y) {
        if (!any_half(light.at({area.corner.x, y}), area.size.x, is_bright)) continue;
        glow.values.resize(static_cast<size_t>(glow.cells.size.x) * glow.cells.size.y);
        for (int x = area.corner.x; x < area.end().x; ++x) {
            const uint16_t* pixel = light.at({x, y});
            if (!is_bright(pixel[0]) && !is_bright(pixel[1]) && !is_bright(pixel[2])) continue;
            const glm::vec3 colour(light_of(pixel[0]), light_of(pixel[1]), light_of(pixel[2]));
            const float peak = std::max({colour.x, colour.y, colour.z});
            const Int2 cell = Int2(x, y) / side - glow.cells.corner;
            glow.values[cell.y * glow.cells.size.x + cell.x] +=
                colour * (std::min(peak - 1, kBrightestGlow) / peak * share);
        }
    }
    if (!glow.values.empty())
        glow.values = blurred(blurred(glow.values, glow.cells.size, {1, 0}), glow.cells.size, {0, 1});
    return glow;
}

Image tonemap(const DrawnLight& light, const Glow& glow, const Grade& grade, const Rect& crop) {
    const bool graded = grade != Grade{};
    Image image(crop.size, Image::Depth::kByte);
    static const std::vector<uint8_t> kShown = shown_bytes(kWorldTone);
    const uint8_t* shown = kShown.data();
    std::vector<Between> columns;
    for (int x = crop.corner.x; x < crop.end().x; ++x) columns.push_back(cells_around(glow, x, 0));
    parallel_for(crop.size.y, [&](int y) {
        const std::vector<glm::vec3> row = glow_of_row(glow, crop.corner.y + y);
        const uint16_t* from = light.at(crop.corner + Int2(0, y));
        uint8_t* to = &image.bytes[image.offset({0, y})];
        for (const Between& cells : columns) {
            std::array<uint16_t, 3> halves{from[0], from[1], from[2]};
            const glm::vec3 added =
                row.empty() ? glm::vec3(0) : glm::mix(row[cells.first], row[cells.second], cells.weight);
            if (graded || added != glm::vec3(0)) {
                const Vec3 colour =
                    Vec3(glm::vec3(light_of(from[0]), light_of(from[1]), light_of(from[2])) + added) * grade.gain;
                const glm::vec3 shown_colour =
                    glm::max(colour + (luminance(colour) - colour) * (1 - grade.saturation), 0.0);
                halves = {to_half(shown_colour.x), to_half(shown_colour.y), to_half(shown_colour.z)};
            }
            const std::array<uint8_t, 4> pixel{shown[halves[0]], shown[halves[1]], shown[halves[2]], 255};
            std::memcpy(to, pixel.data(), pixel.size());
            from += 4;
            to += 4;
        }
    });
    return image;
}

Image linear_image(const DrawnLight& light, const Rect& crop, bool encoded) {
    Image image(crop.size, Image::Depth::kFloat);
    parallel_for(crop.size.y, [&](int y) {
        for (int x = 0; x < crop.size.x; ++x) {
            const uint16_t* pixel = light.at(crop.corner + Int2(x, y));
            const Vec3 colour(from_half(pixel[0]), from_half(pixel[1]), from_half(pixel[2]));
            image.set({x, y}, {encoded ? srgb_to_linear(colour) : colour, 1});
        }
    });
    return image;
}

std::optional<Int2> first_non_finite(const DrawnLight& light, const Rect& crop) {
    const auto is_bad = [](uint16_t half) { return (half & kHalfInfinity) == kHalfInfinity; };
    for (int y = 0; y < crop.size.y; ++y) {
        const uint16_t* row = light.at(crop.corner + Int2(0, y));
        if (any_half(row, crop.size.x, is_bad))
            return Int2((std::find_if(row, light.at({crop.end().x, crop.corner.y + y}), is_bad) - row) / 4, y);
    }
    return std::nullopt;
}

}  // namespace squall
