#pragma once

#include "water/impacts.h"
#include "water/ripples.h"
#include "water/splashes.h"
#include "water/wakes.h"

namespace squall {

/// All that bodies do to water. It hands each one to the ripple patch or to the wakes.
class WaterSystem {
public:
    static constexpr size_t kMostOtherBodies = 15;
    static constexpr double kRangeNodes = 32;

    /// What the world is made of.
    struct Nodes {
        IsOpenWater is_open_water;
        std::function<bool(const Int3& node)> stops_blow;
    };
    /// Where all are at one tick.
    struct Company {
        Vec3 eye{0};                 ///< That frames are seen from.
        std::optional<Vec3> player;  ///< Its feet. The patch follows them, or without a player the eye.
        const std::map<int64_t, Vec3>& others;
    };

    explicit WaterSystem(Nodes nodes) : nodes_(std::move(nodes)), ripples_(nodes_.is_open_water) {}

    void tick(const Company& company, int64_t tick);
    /// A blow from `from` along `direction`, which the next tick deals.
    void punch(const Vec3& from, const Vec3& direction) { blows_.emplace_back(from, direction); }
    /// It takes a slot among the impacts, and starts a ring where there is open water.
    void impact(const Vec3& at, double seconds, double amplitude);
    void note_change(const Int3& node) { ripples_.note_change(node); }

    /// Those that are followed: the player first, and then the nearest.
    [[nodiscard]] const std::vector<Body>& bodies() const { return bodies_; }
    [[nodiscard]] const Ripples& ripples() const { return ripples_; }
    [[nodiscard]] const Wakes& wakes() const { return wakes_; }
    [[nodiscard]] const Splashes& splashes() const { return splashes_; }
    [[nodiscard]] const Impacts& impacts() const { return impacts_; }

private:
    void follow(const Company& company);
    /// Where a blow meets open water before anything else, within the hand's reach.
    [[nodiscard]] std::optional<Vec3> struck_water(const Vec3& from, const Vec3& direction) const;
    void deal_blow(const Vec3& from, const Vec3& direction, double seconds);

    Nodes nodes_;
    std::vector<Body> bodies_;
    std::vector<std::pair<Vec3, Vec3>> blows_;
    Ripples ripples_;
    Wakes wakes_;
    Splashes splashes_;
    Impacts impacts_;
};

}  // namespace squall
