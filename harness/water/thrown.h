#pragma once

#include "base/math.h"

// The water that a splash has in the air at one moment.
namespace squall {

/// A sheet that stands up in a ring, and falls back.
struct Crown {
    Vec3 foot{0};
    double radius_nodes = 0;  ///< That its foot spreads to.
    double height_nodes = 0;  ///< That it rises to.
    Vec3 lean{0};             ///< Level, toward its taller side. Of length 1 when it is wholly lopsided.
    double seed = 0;          ///< A whole number below 65536.
    double age_share = 0;
};

struct Droplet {
    Vec3 position{0};
    Vec3 velocity{0};
    double size = 1;  ///< Against the usual droplet's.
    double age_share = 0;
};

}  // namespace squall
