#include "water/ripples.h"

#include <utility>

namespace squall {
namespace {

constexpr int kFollowNodes = 4;
constexpr double kMarginNodes = 3;
constexpr double kMaxSinkSpeed = 3;
constexpr double kAnimalShare = 0.7;

}  // namespace

void Ripples::place(RippleField& field, Int2 centre, double surface) const {
    field.place(centre, [&](Int2 column) { return is_open_water_({column.x, std::floor(surface), column.y}); });
}

RippleField& Ripples::placed_field() {
    if (!std::exchange(placed_, true)) place(field_, centre_, surface_height());
    return field_;
}

void Ripples::lie_on(double surface) {
    if (surface == surface_) return;
    field_.clear();
    surface_ = surface;
    placed_ = false;
}

bool Ripples::covers(const Vec3& at) const {
    const Vec2 away = glm::abs(across(at) - (Vec2(centre_) - 0.5));
    return std::max(away.x, away.y) <= RippleField::kNodes / 2.0 - kMarginNodes;
}

void Ripples::note_change(const Int3& node) {
    if (std::abs(node.y - surface_height()) < 1) placed_ = false;
}

void Ripples::stir(const Body& body) {
    if (body.feet == body.before) return;
    constexpr double kMost = kMaxSinkSpeed * kTickSeconds;
    const double shoving = body.draught(body.feet) * (body.id == Body::kPlayer ? 1 : kAnimalShare);
    if (shoving > 0) placed_field().shove(across(body.before), across(body.feet), shoving);
    if (body.sunk() != 0) placed_field().sink(across(body.feet), std::clamp(body.sunk(), -kMost, kMost));
}

void Ripples::tick(const Vec3& eye, std::vector<Body>& bodies) {
    const Int2 column = across(node_at(eye));
    if (const Int2 away = glm::abs(column - centre_); std::max(away.x, away.y) >= kFollowNodes) {
        centre_ = column;
        placed_ = false;
    }
    const auto first_wet =
        std::find_if(bodies.begin(), bodies.end(), [&](const Body& body) { return body.surface && covers(body.feet); });
    // Only the player takes the patch from waves that are still moving, so a frog cannot wipe out a dive's.
    if (first_wet != bodies.end() && (first_wet->id == Body::kPlayer || !field_.awake()))
        lie_on(first_wet->surface.value_or(0));
    held_ = false;
    for (Body& body : bodies) {
        body.claimed = body.surface && body.surface == surface_ && covers(body.feet);
        held_ = held_ || body.claimed;
        if (body.claimed) stir(body);
    }
    if (field_.awake()) placed_field().step();
}

bool Ripples::offer(const Vec3& at) {
    if (!held_ && covers(at)) lie_on(at.y);
    return covers(at) && at.y == surface_;
}

void Ripples::kick(const Vec3& at, double radius_nodes, double depth_nodes) {
    if (at.y == surface_) placed_field().kick(across(at), radius_nodes, depth_nodes);
}

std::optional<double> Ripples::steepest_slope(const Vec3& feet, double inner_nodes, double outer_nodes) const {
    if (field_.awake()) {
        if (const std::optional<double> slope = field_.steepest_slope(across(feet), inner_nodes, outer_nodes))
            return slope;
    }
    RippleField still;
    for (int below = -2; below <= 3; ++below) {
        place(still, across(node_at(feet)), node_at(feet).y - below + 0.5);
        if (const std::optional<double> slope = still.steepest_slope(across(feet), inner_nodes, outer_nodes))
            return slope;
    }
    return std::nullopt;
}

}  // namespace squall
