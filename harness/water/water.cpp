#include "water/water.h"

#include <utility>

namespace squall {
namespace {

constexpr double kOwnObjectNodes = 0.4;  // An object this near the player is taken to be the player's own.
constexpr double kMaxBodySpeed = 40;     // Anything faster was teleported.
constexpr double kHandNodes = 4;
constexpr double kBodyHalfWidth = 0.3;

bool holds(const Body& body, const Vec3& point) {
    const Vec3 offset = point - body.feet;
    return std::max(std::abs(offset.x), std::abs(offset.z)) < kBodyHalfWidth && offset.y > 0 &&
           offset.y < Body::kHeight;
}

}  // namespace

void WaterSystem::follow(const Company& company) {
    std::vector<std::pair<double, int64_t>> nearest;
    for (const auto& [id, feet] : company.others) {
        const double distance = glm::distance(feet, company.eye);
        const bool is_own = company.player && glm::distance(feet, *company.player) < kOwnObjectNodes;
        if (distance <= kRangeNodes && !is_own) nearest.emplace_back(distance, id);
    }
    std::sort(nearest.begin(), nearest.end());
    nearest.resize(std::min(nearest.size(), kMostOtherBodies));

    const std::vector<Body> earlier = std::exchange(bodies_, {});
    const auto add = [&](int64_t id, const Vec3& feet) {
        const auto was = std::find_if(earlier.begin(), earlier.end(), [&](const Body& body) { return body.id == id; });
        const bool moved = was != earlier.end() && glm::distance(was->feet, feet) < kMaxBodySpeed * kTickSeconds;
        bodies_.push_back({id, feet, moved ? was->feet : feet, touched_surface(nodes_.is_open_water, feet)});
    };
    if (company.player) add(Body::kPlayer, *company.player);
    for (const auto& [distance, id] : nearest) add(id, company.others.at(id));
}

void WaterSystem::tick(const Company& company, int64_t tick) {
    const double seconds = static_cast<double>(tick) / kTicksPerSecond;
    follow(company);
    ripples_.tick(company.player.value_or(company.eye), bodies_);
    if (tick % Wakes::kTicksPerSample == 0) wakes_.sample(bodies_, seconds);
    for (const Vec3& landing : splashes_.tick(bodies_, seconds)) ripples_.kick(landing, 0.12, 0.03);
    for (const auto& [from, direction] : std::exchange(blows_, {})) deal_blow(from, direction, seconds);
}

std::optional<Vec3> WaterSystem::struck_water(const Vec3& from, const Vec3& direction) const {
    constexpr int kSteps = 200;
    Int3 last = node_at(from);
    for (int step = 1; step <= kSteps; ++step) {
        const Vec3 point = from + direction * (kHandNodes * step / kSteps);
        const Int3 node = node_at(point);
        const auto is_struck = [&](const Body& body) { return body.id != Body::kPlayer && holds(body, point); };
        if (nodes_.stops_blow(node) || std::any_of(bodies_.begin(), bodies_.end(), is_struck)) break;
        const int lower = std::min(node.y, last.y);
        if (node.y != last.y && nodes_.is_open_water({node.x, lower, node.z}))
            return Vec3(point.x, lower + 0.5, point.z);
        last = node;
    }
    return std::nullopt;
}

void WaterSystem::deal_blow(const Vec3& from, const Vec3& direction, double seconds) {
    const double length = glm::length(direction);
    const std::optional<Vec3> at = length > 0 ? struck_water(from, direction / length) : std::nullopt;
    if (!at) return;
    splashes_.blow(*at, direction / length, seconds);
    if (ripples_.offer(*at)) {
        ripples_.kick(*at, 0.22, 0.3);
    } else {
        wakes_.add({across(*at), seconds, 1});
    }
}

void WaterSystem::impact(const Vec3& at, double seconds, double amplitude) {
    impacts_.add(at, seconds, amplitude);
    if (amplitude > 0 && touched_surface(nodes_.is_open_water, at - Vec3(0, 0.5, 0)))
        wakes_.add({across(at), seconds, std::min(amplitude, 1.0)});
}

}  // namespace squall
