#pragma once

#include "godot/resources.h"
#include "image/image.h"

namespace squall::godot {

/// The image of a NoiseTexture2D, or the slices of a NoiseTexture3D. None when it has no noise.
std::vector<Image> noise_images(Resources& resources, const Resource& texture, std::vector<std::string>& notes);

}  // namespace squall::godot
