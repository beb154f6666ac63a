#include "tests/lake.h"
#include "tests/support.h"

namespace squall::test {
namespace {

constexpr double kFloating = 0.2;

/// A lake whose bodies are all beyond the ripple patch.
struct FarLake : Lake {
    FarLake() : Lake(lake_with_island) { eye = {5, 2, 0}; }

    template <typename Path>
    void paddle(double duration, Path path) {
        play(duration, [&](double t) { others[1] = path(t); });
    }
};

TEST_CASE("points are evenly spaced, born when the body passed, and stronger the faster it goes") {
    for (const double speed : {1.0, 2.0, 4.0}) {
        FarLake lake;
        lake.paddle(1.5, [&](double t) { return Vec3(2 + speed * t, kFloating, 20); });
        const double spacing = std::max(0.25, 0.12 * speed);
        const std::vector<WakePoint> points = lake.points();
        CAPTURE(speed);
        CHECK(near(static_cast<double>(points.size()), 1.5 * speed / spacing, 1.01));
        for (size_t i = 0; i < points.size(); ++i) {
            CHECK(near(points[i].at.x, 2 + spacing * static_cast<double>(i + 1), 1e-9));
            CHECK(near(points[i].birth_seconds, (points[i].at.x - 2) / speed, 1e-9));
            CHECK(near(points[i].strength, std::min(0.35 + 0.2 * speed, 1.0), 1e-9));
        }
    }
}

TEST_CASE("a body that stands or drifts bobs every 1.2 seconds, out of step with the next, and lays no trail") {
    for (const double drift : {0.0, 0.25}) {
        FarLake lake;
        std::map<double, WakePoint> bobs;
        lake.play(6, [&](double t) {
            lake.others = {{1, {5 + drift * t, kFloating, 20}}, {2, {5, kFloating, -20}}};
            for (const WakePoint& point : lake.points()) bobs[point.birth_seconds] = point;
        });
        std::erase_if(bobs, [](const auto& entry) { return entry.second.at.y < 0; });
        REQUIRE(near(static_cast<double>(bobs.size()), 4.5, 0.5));
        double expected = bobs.begin()->first;
        for (const auto& [birth, point] : bobs) {
            CHECK(near(birth, expected, 1e-9));
            CHECK(near(point.at.x, 5 + drift * birth, 0.03));
            CHECK(point.strength == 0.3);
            expected += 1.2;
        }
        CHECK(lake.points().at(0).birth_seconds != lake.points().at(1).birth_seconds);
    }
}

TEST_CASE("a body on land, deep under the water or on a bank over it lays nothing") {
    for (const Vec3 start : {Vec3(-8, 0.5, 20), Vec3(5, -3, 20), Vec3(5, 1.5, 20)}) {
        FarLake lake;
        lake.paddle(2, [&](double t) { return start + Vec3(2 * t, 0, 0); });
        CHECK(lake.water.wakes().followed() == 1);
        CHECK(lake.points().empty());
    }
}

TEST_CASE("walking in from the bank makes one splash") {
    FarLake lake;
    lake.paddle(1.5, [](double t) { return Vec3(t - 1.25, kFloating, 20); });
    const std::vector<WakePoint> points = lake.points();
    CHECK(std::count_if(points.begin(), points.end(), [](const WakePoint& point) { return point.strength == 1; }) == 1);
    CHECK(points.at(0).strength == 1);
}

TEST_CASE("a teleport lays nothing across the gap, and a body that leaves is forgotten") {
    FarLake lake;
    lake.paddle(1, [](double t) { return Vec3(t < 0.45 ? 2 + t : 8 + t, kFloating, 20); });
    CHECK(lake.points().size() >= 3);
    for (const WakePoint& point : lake.points()) CHECK((point.at.x < 2.5 || point.at.x > 8.4));
    lake.others.clear();
    lake.wait(0.2);
    CHECK(lake.water.wakes().followed() == 0);
}

TEST_CASE("the bounds hold the live rings, and none outlives two seconds") {
    FarLake lake;
    lake.paddle(4, [](double t) { return Vec3(2 + t, kFloating, 20 + t); });
    const Vec4 bounds = ring_bounds(lake.points(), lake.seconds());
    REQUIRE(lake.points().size() > 5);
    for (const WakePoint& point : lake.points()) {
        const double age = lake.seconds() - point.birth_seconds;
        const double radius = 0.075 + 0.6 * age + 0.12;
        CHECK(age < 2);
        CHECK(std::min({point.at.x - bounds.x, point.at.y - bounds.y, bounds.z - point.at.x, bounds.w - point.at.y}) >
              radius);
    }
    lake.others.clear();
    lake.wait(2);
    CHECK(lake.points().empty());
}

TEST_CASE("the sixty-fifth point takes the place of the oldest") {
    Wakes wakes;
    for (int i = 0; i < 65; ++i) wakes.add({{i, 0}, 0, 1});
    CHECK(wakes.live(1).size() == 64);
    CHECK(wakes.live(1).front().at.x == 1);
}

TEST_CASE("the player and the fifteen nearest bodies within range are followed, but not the player's own object") {
    Lake lake;
    lake.player = {0, 0, 0};
    lake.others = {{100, {0.3, 0, 0}}, {101, {33, 0, 0}}, {102, {31, 0, 0}}};
    lake.wait(0);
    REQUIRE(lake.water.bodies().size() == 2);
    CHECK(lake.water.bodies()[1].id == 102);
    for (int id = 0; id < 20; ++id) lake.others[id] = {0, 0, 21 - id};
    lake.wait(0);
    CHECK(lake.water.bodies().size() == 16);
    CHECK(lake.water.bodies()[1].id == 19);
    CHECK(lake.water.bodies().back().id == 5);
}

TEST_CASE("an impact starts a ring on water, and none on land or high over it") {
    Lake lake(lake_with_island);
    for (const Vec3 at : {Vec3(-5, 0.5, 0), Vec3(5, 4, 0), Vec3(5, 0.5, 7)}) lake.water.impact(at, 0, 0.5);
    lake.wait(0.5);
    REQUIRE(lake.points().size() == 1);
    CHECK(lake.points()[0].at == Vec2(5, 7));
    CHECK(lake.points()[0].strength == 0.5);
}

}  // namespace
}  // namespace squall::test
