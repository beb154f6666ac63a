#pragma once

#include <vector>

#include "image/image.h"

namespace squall {

/// The perceived difference at each pixel of two finite images of one size, from 0 to 1, in rows.
///
/// This is FLIP (Andersson et al. 2020) at 67 pixels a degree. Two float images get HDR-FLIP (Andersson
/// et al. 2021), over the exposures that `reference` spans. Alpha is not looked at.
std::vector<float> flip_errors(const Image& reference, const Image& test);

}  // namespace squall
