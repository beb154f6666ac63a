#pragma once

#include "image/image.h"
#include "render/drawn_light.h"
#include "stage/surroundings.h"

namespace squall {

constexpr ToneCurve kWorldTone{ToneCurve::Kind::kFilmic, 1, 3};

/// The byte shown for each half float, by a curve that treats the channels apart.
std::vector<uint8_t> shown_bytes(const ToneCurve& tone);

/// The crop as 8-bit sRGB, by one of Godot's curves. With none, its values are sRGB-encoded already.
Image shown_image(const DrawnLight& light, const std::optional<ToneCurve>& tone, const Rect& crop);

}  // namespace squall
