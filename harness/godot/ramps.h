#pragma once

#include "godot/resources.h"
#include "image/image.h"

// Godot's gradients and curves, and the textures made of them.
namespace squall::godot {

class Gradient {
public:
    explicit Gradient(const Resource& resource);
    [[nodiscard]] Vec4 at(double offset) const;

private:
    enum class Mode : uint8_t { kLinear, kConstant, kCubic };
    enum class Space : uint8_t { kSrgb, kLinear, kOklab };

    [[nodiscard]] Vec4 into_space(const Vec4& colour) const;
    [[nodiscard]] Vec4 out_of_space(const Vec4& colour) const;

    Mode mode_;
    Space space_;
    std::vector<std::pair<double, Vec4>> stops_;
};

/// A GradientTexture1D or a GradientTexture2D. Empty when it has no gradient.
std::optional<Image> gradient_image(Resources& resources, const Resource& texture);

/// A CurveTexture or a CurveXYZTexture.
Image curve_image(Resources& resources, const Resource& texture);

}  // namespace squall::godot
