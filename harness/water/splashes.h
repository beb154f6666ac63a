#pragma once

#include <deque>
#include <map>
#include <vector>

#include "water/body.h"
#include "water/thrown.h"

namespace squall {

/// The crowns and droplets that bodies throw out of the water.
class Splashes {
public:
    static constexpr size_t kMostCrowns = 8;
    static constexpr size_t kMostBursts = 16;
    static constexpr size_t kMostSprays = 6;

    /// One tick, in which only claimed bodies splash. Gives where droplets have come down hard enough to kick the
    /// water.
    std::vector<Vec3> tick(const std::vector<Body>& bodies, double seconds);
    /// A blow along `direction`, of length 1, has met the water at `at`.
    void blow(const Vec3& at, const Vec3& direction, double seconds);

    [[nodiscard]] std::vector<Crown> crowns(double seconds) const;
    [[nodiscard]] std::vector<Droplet> droplets(double seconds) const;
    /// Those with droplets still to land.
    [[nodiscard]] size_t bursts() const { return bursts_.size(); }
    /// The bodies that spray now.
    [[nodiscard]] size_t sprays() const { return sprays_; }

private:
    struct Flight {
        Vec3 from, velocity;
        double birth_seconds, life_seconds, size;
        bool kicks;
    };
    struct Burst {
        uint32_t number;
        double end_seconds;
        std::vector<Flight> flights;
    };
    struct Standing {
        Crown crown;
        double birth_seconds;
    };
    struct Splasher {
        bool armed = true;  ///< It has been slow since it last splashed.
        double splashed_seconds = -1;
        std::optional<uint32_t> drips;  ///< The burst that it is dripping into.
        double surface = 0;             ///< That it last touched.
        double spray_owed = 0;
    };

    /// Past kMostBursts, it takes the place of the oldest.
    Burst& start_burst(double seconds);
    void launch(std::vector<Flight>& flights, const Vec3& from, const Vec3& velocity, double surface, double seconds);
    /// A ring of droplets from the crown's foot, and with `stands` the crown and the drops that it sheds.
    void splash(Crown crown, int droplets, double speed_share, bool stands, double seconds);
    void plunge(const Body& body, Splasher& splasher, double seconds);
    void drip(const Body& body, Splasher& splasher, double seconds);
    void spray(const Body& body, Splasher& splasher, double seconds);
    /// From 0 up to 1, for the droplet about to be launched.
    [[nodiscard]] double random(int part) const;

    std::map<int64_t, Splasher> splashers_;
    std::deque<Standing> crowns_;
    std::deque<Burst> bursts_;
    std::vector<Flight> spray_;
    size_t sprays_ = 0;
    uint32_t launched_ = 0;
    uint32_t bursts_started_ = 0;
};

}  // namespace squall
