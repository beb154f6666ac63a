#pragma once

#include <deque>
#include <map>
#include <vector>

#include "water/body.h"

namespace squall {

/// Where a ring starts on the water.
struct WakePoint {
    Vec2 at{0};
    double birth_seconds = 0;
    double strength = 0;  ///< From 0 to 1.
    Vec2 heading{0};      ///< The body's velocity, cut to a length of 1.
};

/// The trail of rings that bodies leave where the ripple patch does not draw them.
class Wakes {
public:
    static constexpr size_t kMostPoints = 64;
    static constexpr int kTicksPerSample = 6;
    // The water shader is given these as signals.
    static constexpr double kLifeSeconds = 2;
    static constexpr double kFirstRadius = 0.075;
    static constexpr double kSpreadSpeed = 0.6;
    static constexpr double kHalfWidth = 0.12;

    /// Lays points along each body's path since the last sample. A body that is not there is forgotten.
    void sample(const std::vector<Body>& bodies, double seconds);
    /// Past kMostPoints, it takes the place of the oldest.
    void add(const WakePoint& point);

    [[nodiscard]] std::vector<WakePoint> live(double seconds) const;
    [[nodiscard]] size_t followed() const { return trails_.size(); }

private:
    struct Trail {
        Vec3 feet{0};
        bool wet = false;
        double since_point_nodes = 0;
        double next_bob_seconds = 0;
    };

    void follow(const Body& body, Trail& trail, double seconds);

    std::map<int64_t, Trail> trails_;
    std::deque<WakePoint> points_;
};

/// The least x and z, then the greatest, that the points' rings reach now. All 0 for no points.
Vec4 ring_bounds(const std::vector<WakePoint>& points, double seconds);

}  // namespace squall
