#pragma once

#include "image/image.h"
#include "render/camera.h"
#include "render/drawn_light.h"

// What happens to a frame's light once it is drawn: the search for NaN, bloom, the tone curve and sRGB
// encoding. It runs on the CPU, where one table look-up does the last two and a pixel without glow costs nothing.
namespace squall {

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
/// The crop as linear floats. It is `encoded` as sRGB when it was drawn in 2D.
Image linear_image(const DrawnLight& light, const Rect& crop, bool encoded);
/// The first pixel of the crop, counted from its corner, that holds a NaN or an infinity.
std::optional<Int2> first_non_finite(const DrawnLight& light, const Rect& crop);

}  // namespace squall
