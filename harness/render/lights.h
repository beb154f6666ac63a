#pragma once

#include "render/renderer.h"

namespace squall {

/// The lamps of a world that are real lights when seen from `eye`, nearest first.
std::vector<LightNode> nearest_lamps(const Shot& shot, const Vec3& eye);

}  // namespace squall
