#pragma once

#include "water/body.h"
#include "water/ripple_field.h"

namespace squall {

/// The ripple patch round the eye: which water it lies on, which bodies it draws, and what they do to it.
class Ripples {
public:
    explicit Ripples(IsOpenWater is_open_water) : is_open_water_(std::move(is_open_water)) {}

    /// One tick. `bodies` has the player first and then the rest, nearest first. It sets their `claimed`.
    void tick(const Vec3& eye, std::vector<Body>& bodies);
    /// Lays the patch on the surface that `at` lies on, unless a body holds it elsewhere. Gives whether it covers `at`.
    bool offer(const Vec3& at);
    /// Dents the water at `at`, if that lies on the patch's surface.
    void kick(const Vec3& at, double radius_nodes, double depth_nodes);
    /// The world has changed at `node`, so a bank may have come or gone.
    void note_change(const Int3& node);

    [[nodiscard]] const RippleField& field() const { return field_; }
    /// The world height of the water that the patch lies on.
    [[nodiscard]] double surface_height() const { return surface_.value_or(0.5); }
    /// Steepest slope from `inner_nodes` to `outer_nodes` from `feet`. Still water there measures 0. Empty
    /// when that ring holds no open water near the height of `feet`.
    [[nodiscard]] std::optional<double> steepest_slope(const Vec3& feet, double inner_nodes, double outer_nodes) const;

private:
    void place(RippleField& field, Int2 centre, double surface) const;
    /// The field, with its banks read. They are not read while it sleeps.
    RippleField& placed_field();
    void lie_on(double surface);
    [[nodiscard]] bool covers(const Vec3& at) const;
    void stir(const Body& body);

    IsOpenWater is_open_water_;
    RippleField field_;
    Int2 centre_{0};
    std::optional<double> surface_;
    bool placed_ = false;
    bool held_ = false;  ///< It draws a body.
};

}  // namespace squall
