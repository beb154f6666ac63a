#include <set>

#include "tests/lake.h"
#include "tests/support.h"

namespace squall::test {
namespace {

/// Feet that meet the water after 0.1 s, and stop 1.6 nodes deep.
Vec3 falling(double t, double speed, double run = 0) {
    return {run * t, std::max(0.5 - speed * (t - 0.1), -1.1), 0};
}

TEST_CASE("a fall makes one crown, however long it lasts") {
    Lake lake;
    std::set<double> seeds;
    size_t most_bursts = 0;
    lake.swim(2, [&](double t) {
        for (const Crown& crown : lake.crowns()) seeds.insert(crown.seed);
        most_bursts = std::max(most_bursts, lake.water.splashes().bursts());
        return falling(t, 1.6);
    });
    CHECK(seeds.size() == 1);
    CHECK(most_bursts == 1);
    CHECK(lake.crowns().empty());
    CHECK(lake.droplets().empty());
}

TEST_CASE("droplets and crowns grow with the speed of going in") {
    const auto thrown = [](double speed) {
        Lake lake;
        lake.swim(0.27, [&](double t) { return falling(t, speed); });
        return std::pair(lake.droplets().size(), lake.crowns().empty() ? 0 : lake.crowns()[0].height_nodes);
    };
    CHECK(thrown(1.1) == std::pair(size_t{0}, 0.0));
    CHECK(thrown(1.21) == std::pair(size_t{20}, 0.0));
    CHECK(thrown(2.1).first == 58);
    CHECK(near(thrown(2.1).second, 0.63, 1e-9));
    CHECK(thrown(9) == std::pair(size_t{96}, 0.9));
}

TEST_CASE("a crown leans the way the body was going, wholly at 4 nodes a second") {
    for (const double run : {0.0, 2.0, 4.0, 7.0}) {
        Lake lake;
        lake.swim(0.2, [&](double t) { return falling(t, 3, run); });
        CHECK(near(lake.crowns().at(0).lean.x, std::min(run / 4, 1.0), 1e-9));
    }
}

TEST_CASE("droplets come down on the surface round where they were thrown, 0.3 to 0.9 seconds later") {
    Splashes splashes;
    splashes.tick({{1, {0, 0.45, 0}, {0, 0.5, 0}, 0.5, true}}, 0);
    int kicks = 0;
    for (int tick = 1; tick < 120; ++tick) {
        for (const Vec3& at : splashes.tick({}, tick * kTickSeconds)) {
            ++kicks;
            CHECK(near(tick * kTickSeconds, 0.61, 0.31));
            CHECK(near(glm::length(across(at)), 1.4, 0.8));
            CHECK(at.y == 0.5);
        }
    }
    CHECK(kicks > 20);
}

TEST_CASE("droplets that land make rings ahead of the splash's own wave") {
    Lake lake;
    lake.swim(0.35, [](double t) { return falling(t, 3); });
    CHECK(lake.field().steepest_slope({0, 0}, 2, 3).value() < 1e-4);
    lake.wait(0.6);
    CHECK(lake.field().steepest_slope({0, 0}, 2, 3).value() > 0.01);
}

TEST_CASE("climbing out drips from below the eye, and makes no crown") {
    Lake lake;
    size_t most = 0;
    lake.swim(1.5, [&](double t) {
        most = std::max(most, lake.droplets().size());
        for (const Droplet& drip : lake.droplets()) {
            REQUIRE(drip.position.y < lake.player.value().y + 1.3);
            REQUIRE(drip.velocity.y <= 0);
        }
        REQUIRE(lake.crowns().empty());
        return Vec3(0, std::min(-1 + 3 * t, 1.2), 0);
    });
    CHECK(most > 10);
    CHECK(lake.droplets().empty());
}

TEST_CASE("a body splashes at most once in 0.3 seconds") {
    Lake lake;
    lake.swim(0.5, [](double t) { return Vec3(0, 0.1 * std::sin(60 * t), 0); });
    CHECK(lake.water.splashes().bursts() == 2);
}

TEST_CASE("spray comes off the bow at 3 nodes a second, more at 5, and none wading, floating or skimming") {
    const auto sprayed = [](double speed, double feet) {
        Lake lake;
        lake.swim(2, [&](double t) { return Vec3(speed * t, feet, 0); });
        for (const Droplet& droplet : lake.droplets()) CHECK(droplet.velocity.x > 0);
        return lake.droplets().size();
    };
    CHECK(sprayed(3, kSwimmingFeet) > 15);
    CHECK(sprayed(5, kSwimmingFeet) > 2 * sprayed(3, kSwimmingFeet));
    CHECK(sprayed(1, kSwimmingFeet) == 0);
    CHECK(sprayed(0, kSwimmingFeet) == 0);
    CHECK(sprayed(5, 0.7) == 0);
}

TEST_CASE("only the bodies that the patch draws splash") {
    Lake lake;
    lake.play(0.3, [&](double t) { lake.others[1] = falling(t, 3) + Vec3(20, 0, 0); });
    CHECK(lake.droplets().empty());
    CHECK(lake.crowns().empty());
}

TEST_CASE("a blow from the bank hits the lake, but not past the hand's reach, through a block or a mob, or level") {
    const auto hits = [](
                          const Vec3& direction, const std::function<void(Lake&)>& prepare = [](Lake&) {}) {
        Lake lake(lake_with_island);
        lake.player = {-1, 0.5, 0};
        prepare(lake);
        lake.water.punch({-1, 2.125, 0}, direction);
        lake.wait(0.1);
        CHECK(lake.field().awake() == !lake.crowns().empty());
        for (const Crown& crown : lake.crowns()) {
            CHECK(glm::distance(crown.foot, Vec3(0.625, 0.5, 0)) < 0.03);
            CHECK(crown.height_nodes == 0.45);
            CHECK(crown.lean.x > 0.3);
        }
        return lake.field().awake();
    };
    CHECK(hits({5, -5, 0}));
    CHECK_FALSE(hits({1, -0.4, 0}));
    CHECK_FALSE(hits({1, 0, 0}));
    CHECK_FALSE(hits({0, 0, 0}));
    CHECK_FALSE(hits({-1, -1, 0}));
    CHECK_FALSE(hits({1, -1, 0}, [](Lake& lake) { lake.block = {0, 1, 0}; }));
    CHECK_FALSE(hits({1, -1, 0}, [](Lake& lake) { lake.others[1] = {0, 0.5, 0}; }));
}

TEST_CASE("a blow at a pond lays a ring when a swimmer holds the patch on the lake") {
    Lake lake(lake_with_island);
    lake.player = {12, kSwimmingFeet, 0};
    lake.water.punch({15, 5, 0}, {0, -1, 0});
    lake.wait(0.1);
    CHECK(lake.water.ripples().surface_height() == 0.5);
    CHECK(lake.points().size() == 1);
    CHECK(lake.crowns().size() == 1);
}

TEST_CASE("there are at most 8 crowns, 16 bursts and 6 sprays") {
    Lake lake;
    for (int blow = 0; blow < 30; ++blow) lake.water.punch({blow * 0.1, 2, -5}, {0, -1, 0});
    lake.play(0.2, [&](double t) {
        for (int id = 0; id < 10; ++id) lake.others[id] = {4 * t, kSwimmingFeet, id};
    });
    CHECK(lake.crowns().size() == 8);
    CHECK(lake.water.splashes().bursts() == 16);
    CHECK(lake.water.splashes().sprays() == 6);
}

}  // namespace
}  // namespace squall::test
