#include "water/ripples.h"

#include <algorithm>
#include <utility>

namespace squall {
namespace {

constexpr double kBodyHeight = 1.7;
constexpr double kReachBelowFeet = 0.5;
constexpr int kFollowNodes = 4;
constexpr double kMaxSinkSpeed = 3;
constexpr double kMaxBodySpeed = 40;  // Anything faster was teleported.

Vec2 flat(const Vec3& position) {
    return {position.x, position.z};
}

}  // namespace

std::optional<int> Ripples::touched_surface(const Vec3& feet) const {
    Int3 node = node_at(feet);
    for (node.y = static_cast<int>(std::ceil(feet.y - kReachBelowFeet - 0.5)); node.y + 0.5 <= feet.y + kBodyHeight;
         ++node.y) {
        if (is_open_water_(node)) return node.y;
    }
    return std::nullopt;
}

void Ripples::place(RippleField& field, const Vec3& feet, int surface_node) const {
    const Int3 node = node_at(feet);
    field.place({node.x, node.z}, [&](Int2 column) { return is_open_water_({column.x, surface_node, column.y}); });
}

void Ripples::note_change(const Int3& node) {
    banks_changed_ = banks_changed_ || (surface_node_ && (node.y == *surface_node_ || node.y == *surface_node_ + 1));
}

void Ripples::tick(const Vec3& feet) {
    if (std::exchange(banks_changed_, false)) place(field_, {field_.centre().x, 0, field_.centre().y}, *surface_node_);
    const Vec3 before = std::exchange(last_feet_, feet).value_or(feet);
    if (const std::optional<int> surface = touched_surface(feet)) {
        const Int2 away = glm::abs(Int2(flat(node_at(feet))) - field_.centre());
        if (surface != surface_node_) field_.clear();
        if (surface != surface_node_ || std::max(away.x, away.y) >= kFollowNodes) place(field_, feet, *surface);
        surface_node_ = surface;

        const auto draught = [&](const Vec3& at) { return std::clamp(surface_height() - at.y, 0.0, kBodyHeight); };
        if (glm::distance(before, feet) < kMaxBodySpeed * kTickSeconds) {
            const double most = kMaxSinkSpeed * kTickSeconds;
            if (draught(feet) > 0) field_.shove(flat(before), flat(feet), draught(feet));
            field_.sink(flat(feet), std::clamp(draught(feet) - draught(before), -most, most));
        }
    }
    field_.step();
}

std::optional<double> Ripples::steepest_slope(const Vec3& feet, double inner_nodes, double outer_nodes) const {
    if (field_.awake()) {
        if (const std::optional<double> slope = field_.steepest_slope(flat(feet), inner_nodes, outer_nodes))
            return slope;
    }
    RippleField still;
    for (int below = -2; below <= 3; ++below) {
        place(still, feet, node_at(feet).y - below);
        if (const std::optional<double> slope = still.steepest_slope(flat(feet), inner_nodes, outer_nodes))
            return slope;
    }
    return std::nullopt;
}

}  // namespace squall
