#include <algorithm>
#include <numeric>

#include "replay/replay.h"
#include "tests/support.h"
#include "tests/worlds.h"
#include "water/ripples.h"

namespace squall::test {
namespace {

constexpr double kSwimmingFeet = -0.6;  // 1.1 nodes under a surface at 0.5.

bool open_lake(const Int3& node) {
    return node.y == 0;
}

/// Moves a player along `path(seconds)` for a while, and gives where it ends.
template <typename Path>
Vec3 swim(Ripples& ripples, double seconds, Path path) {
    for (int tick = 0; tick <= seconds * kTicksPerSecond; ++tick) ripples.tick(path(tick * kTickSeconds));
    return path(seconds);
}

double height_at(const RippleField& field, const Vec2& at) {
    const Int2 cell = (at - field.corner()) * double{RippleField::kCellsPerNode};
    return field.heights().at(cell.y * RippleField::kCells + cell.x);
}

double energy(const RippleField& field) {
    return std::inner_product(field.heights().begin(), field.heights().end(), field.heights().begin(), 0.0);
}

TEST_CASE("a body first seen in water, and holding still, leaves it still") {
    Ripples ripples(open_lake);
    const Vec3 feet = swim(ripples, 3, [](double) { return Vec3(5, kSwimmingFeet, 5); });
    CHECK_FALSE(ripples.field().awake());
    CHECK(ripples.steepest_slope(feet, 0.4, 1.5) == 0.0);
}

TEST_CASE("far from water there is no slope to measure") {
    Ripples ripples([](const Int3& node) { return node.y == 0 && node.x > 20; });
    CHECK_FALSE(ripples.steepest_slope(swim(ripples, 1, [](double) { return Vec3(0, 0.5, 0); }), 1.5, 6));
}

TEST_CASE("a swimmer's slopes are in the range that the eye picks out, on any heading and anywhere") {
    for (const double speed : {1.0, 2.0, 3.0}) {
        for (const double heading : {0.0, 0.9, 3.7}) {
            Ripples ripples(open_lake);
            const Vec3 start(heading * 8000, kSwimmingFeet, -30000);
            const Vec3 feet = swim(ripples, 5, [&](double t) {
                return start + Vec3(std::cos(heading), 0, std::sin(heading)) * speed * t;
            });
            CAPTURE(speed, heading);
            CHECK(near(ripples.steepest_slope(feet, 0.4, 1.5).value(), 0.775, 0.425));
            if (speed > 1) CHECK(near(ripples.steepest_slope(feet, 1.5, 6).value(), 0.26, 0.06));
        }
    }
}

TEST_CASE("a swimmer has a crest ahead, quiet water beyond it, and a symmetric V behind") {
    Ripples ripples(open_lake);
    const Vec3 feet = swim(ripples, 3, [](double t) { return Vec3(3 * t, kSwimmingFeet, 0); });
    const RippleField& field = ripples.field();
    CHECK(height_at(field, {feet.x + 0.3, 0}) > 0.02);
    CHECK(std::abs(height_at(field, {feet.x + 2, 0})) < 1e-3);
    double widest = 0;
    for (int cell = 0; cell < 24; ++cell) {
        const double side = (cell + 0.5) / RippleField::kCellsPerNode;
        CHECK(near(height_at(field, {feet.x - 3, side}), height_at(field, {feet.x - 3, -side}), 1e-5));
        if (height_at(field, {feet.x - 3, side}) > height_at(field, {feet.x - 3, widest})) widest = side;
    }
    CHECK(near(std::atan(widest / 3), radians(28.5), radians(16.5)));
}

TEST_CASE("shoving and sinking make no water and lose none, beside a bank too") {
    RippleField field;
    field.place({0, 0}, [](Int2 column) { return column.x <= 0; });
    field.shove({0.2, 0}, {0.24, 0.01}, 1);
    field.sink({0.3, 0}, 0.05);
    CHECK(energy(field) > 1e-4);
    CHECK(near(std::accumulate(field.heights().begin(), field.heights().end(), 0.0), 0, 1e-5));
}

TEST_CASE("a bank stops a wave, and a splash sleeps within 20 seconds") {
    RippleField field;
    field.place({0, 0}, [](Int2 column) { return column.x != 2; });
    field.sink({0, 0}, 1);
    for (int tick = 0; tick < 3 * kTicksPerSecond; ++tick) field.step();
    CHECK(field.steepest_slope({-4, 0}, 0, 1).value() > 1e-3);
    CHECK(field.steepest_slope({4, 0}, 0, 1) == 0.0);
    for (int tick = 0; tick < 17 * kTicksPerSecond; ++tick) field.step();
    CHECK_FALSE(field.awake());
}

TEST_CASE("moving the patch keeps its waves where they are in the world") {
    RippleField field;
    const auto everywhere = [](Int2 /*column*/) { return true; };
    field.place({0, 0}, everywhere);
    field.sink({1, 2}, 0.5);
    const double before = height_at(field, {1.1, 2.1});
    field.place({4, -3}, everywhere);
    CHECK(before < 0);
    CHECK(height_at(field, {1.1, 2.1}) == before);
}

TEST_CASE("a teleport makes no wave") {
    Ripples ripples(open_lake);
    swim(ripples, 2, [](double t) { return Vec3(t < 1 ? 0 : 3, kSwimmingFeet, 0); });
    CHECK_FALSE(ripples.field().awake());
}

TEST_CASE("the seventeenth impact takes the first one's slot, mirrored only in a world") {
    std::string events;
    for (int i = 0; i < 17; ++i)
        events += R"({"t":1,"event":"impact","amplitude":3,"pos":[)" + std::to_string(i) + ",0,5]}\n";
    const Stream stream = stream_of(events);
    const Snapshot world = roofed_field().snapshot();
    for (const Snapshot* snapshot : {&world, static_cast<const Snapshot*>(nullptr)}) {
        Replay replay(stream, snapshot, {}, std::nullopt);
        replay.seek(tick_at(2));
        const std::vector<double> slots = replay.frame_state().signals.at("squall_impacts").numbers;
        REQUIRE(slots.size() == 64);
        CHECK(Vec4(slots[0], slots[1], slots[2], slots[3]) == Vec4(16, snapshot != nullptr ? -5 : 5, 1, 1));
        CHECK(slots[4] == 1);
    }
}

TEST_CASE("an impact's age is exact as a float after hours, and across a rebase of its clock") {
    const Stream stream = stream_of(R"({"t":7423.7,"event":"impact","pos":[0,0,0]})");
    Replay replay(stream, nullptr, {}, std::nullopt);
    replay.seek(tick_at(7424.1));
    const Values signals = replay.frame_state().signals;
    const auto single = [&](const char* name, size_t i) { return static_cast<float>(signals.at(name).numbers.at(i)); };
    CHECK(near(single("squall_impact_clock", 0) - single("squall_impacts", 2), 0.4, 2e-5));
}

}  // namespace
}  // namespace squall::test
