#pragma once

#include "image/image.h"
#include "render/camera.h"

// What happens to a frame's light once it is drawn: the search for NaN, bloom, the tone curve and sRGB
// encoding. It runs on the CPU, where one table look-up does the last two and a pixel without glow costs nothing.
namespace squall {

/// A rectangle of a view, as RGBA half floats in rows.
struct DrawnLight {
    const uint16_t* halves = nullptr;
    Rect area;

    [[nodiscard]] const uint16_t* at(Int2 pixel) const {
        return halves + (static_cast<size_t>(pixel.y - area.corner.y) * area.size.x + pixel.x - area.corner.x) * 4;
    }
};

/// The part of the view that must be drawn for the crop's bloom to equal the full frame's.
Rect area_to_draw(const Framing& framing);

/// The light above white, blurred, on a coarse grid that is fixed to the view.
struct Glow {
    int cell_pixels = 1;
    Rect cells;
    std::vector<glm::vec3> values;  ///< Empty when nothing glows.
};

Glow spread_glow(const DrawnLight& light, const Framing& framing);
/// The crop as 8-bit sRGB.
Image tonemap(const DrawnLight& light, const Glow& glow, const Grade& grade, const Rect& crop);
/// The crop as floats, unchanged.
Image linear_image(const DrawnLight& light, const Rect& crop);
/// The first pixel of the crop, counted from its corner, that holds a NaN or an infinity.
std::optional<Int2> first_non_finite(const DrawnLight& light, const Rect& crop);

}  // namespace squall
