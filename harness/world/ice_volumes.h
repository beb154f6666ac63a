#pragma once

#include "image/texture.h"

// What is inside all ice. Both volumes repeat, are the same on every run, and are made when first asked for.
namespace squall {

/// 128 texels a side. Red and green are each a difference of distances to the seeds of warped cells, and pass through
/// one half exactly on a fracture. A sample on each side therefore finds a fracture however thin it is.
const TexturePtr& fracture_volume();

/// 64 texels a side, of four independent Perlin noises round one half.
const TexturePtr& cloud_volume();

}  // namespace squall
