#include <algorithm>

#include "base/hash.h"
#include "base/text.h"
#include "render/sprite_library.h"

namespace squall {
namespace {

/// A soft ellipse, in widths of the picture.
struct Blot {
    Vec2 centre, radii;
    double opacity;
};

struct Style {
    uint32_t colour;
    Vec2 radii;        ///< Of one that fills its picture.
    Vec2 sheet_radii;  ///< Of each of a sheet's many.
    double opacity;
};

Style style_of(const std::string& texture, WeatherKind kind) {
    switch (kind) {
        case WeatherKind::kRain: return {0xc8dcff, {0.06, 0.48}, {0.007, 0.09}, 0.8};
        case WeatherKind::kSnow: return {0xffffff, {0.25, 0.25}, {0.016, 0.016}, 1};
        case WeatherKind::kHail: return {0xf0f4ff, {0.2, 0.3}, {0.012, 0.024}, 1};
        case WeatherKind::kDust: return {0xe0c08c, {0.2, 0.2}, {0.012, 0.012}, 0.8};
        default: break;
    }
    for (const auto& [word, colour] : {std::pair{"flame", 0xffb040U},
                                       {"lava", 0xff7020U},
                                       {"cherry", 0xf4b0ccU},
                                       {"pollen", 0xf0e070U},
                                       {"lea", 0x5c9440U},
                                       {"water", 0x6c9ce0U}}) {
        if (contains(texture, word)) return {colour, {0.3, 0.3}, {0.3, 0.3}, 1};
    }
    return {0x9c9a98, {0.48, 0.48}, {0.48, 0.48}, 0.55};
}

std::vector<Blot> bolt_blots(uint32_t seed) {
    std::vector<Blot> blots;
    double x = 0.5;
    for (int step = 0; step < 200; ++step) {
        blots.push_back({{x, 1 - step / 200.0}, Vec2(0.008), 1});
        x += (keyed_random(seed, step / 8) - 0.5) * 0.008;
    }
    return blots;
}

}  // namespace

Image generate_sprite(const std::string& texture, WeatherKind kind, bool is_sheet, int side) {
    const uint32_t seed = name_seed(texture);
    Style style = style_of(lower_case(texture), kind);
    std::vector<Blot> blots{{Vec2(0.5), style.radii, style.opacity}};
    if (kind == WeatherKind::kLightning) {
        blots = bolt_blots(seed);
        style.colour = 0xffffff;
    } else if (is_sheet && kind != WeatherKind::kNone) {
        blots.clear();
        for (int i = 0; i < 20; ++i)
            blots.push_back({0.1 + 0.8 * Vec2(keyed_random(seed, i, 0), keyed_random(seed, i, 1)), style.sheet_radii,
                             style.opacity});
    }
    Image image(Int2(side), Image::Depth::kByte);
    for (int i = 0; i < side * side; ++i) {
        const Vec2 at = (Vec2(i % side, i / side) + 0.5) / static_cast<double>(side);
        double alpha = 0;
        for (const Blot& blot : blots)
            alpha = std::max(
                alpha, blot.opacity * (1 - glm::smoothstep(0.4, 1.0, glm::length((at - blot.centre) / blot.radii))));
        image.set({i % side, i / side}, {rgb(style.colour), alpha});
    }
    return image;
}

}  // namespace squall
