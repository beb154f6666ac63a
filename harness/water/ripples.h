#pragma once

#include <functional>

#include "water/ripple_field.h"

namespace squall {

/// The ripple patch round the player: which water it lies on, and what the player does to it.
class Ripples {
public:
    /// Whether a node is water with none over it.
    using IsOpenWater = std::function<bool(const Int3& node)>;

    explicit Ripples(IsOpenWater is_open_water) : is_open_water_(std::move(is_open_water)) {}

    /// One tick, with the player's feet where they now are. A body first seen in water makes no splash.
    void tick(const Vec3& feet);

    /// The world has changed at `node`, so a bank may have come or gone.
    void note_change(const Int3& node);

    [[nodiscard]] const RippleField& field() const { return field_; }
    /// The world height of the water that the patch lies on.
    [[nodiscard]] double surface_height() const { return surface_node_.value_or(0) + 0.5; }
    /// Steepest slope from `inner_nodes` to `outer_nodes` from `feet`. Still water there measures 0. Empty
    /// when that ring holds no open water near the height of `feet`.
    [[nodiscard]] std::optional<double> steepest_slope(const Vec3& feet, double inner_nodes, double outer_nodes) const;

private:
    void place(RippleField& field, const Vec3& feet, int surface_node) const;
    /// The height of the open water node whose top lies along a body standing at `feet`.
    [[nodiscard]] std::optional<int> touched_surface(const Vec3& feet) const;

    IsOpenWater is_open_water_;
    RippleField field_;
    std::optional<int> surface_node_;
    std::optional<Vec3> last_feet_;
    bool banks_changed_ = false;
};

}  // namespace squall
