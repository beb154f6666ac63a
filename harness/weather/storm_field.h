#pragma once

#include "base/math.h"

namespace squall {

/// The place in a storm cell of the point `at` (x and z, less the field's drift): 0 at a cell's edge, which
/// is about a third of the world, and 1 at its heart, about a fifth. Cells are some 600 nodes across and
/// change slowly. `thunder`, from 0 to 1, widens the hearts.
double storm_severity(const Vec2& at, double seconds, double thunder);

}  // namespace squall
