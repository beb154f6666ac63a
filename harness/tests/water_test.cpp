// The ripple patch, and impacts.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <numeric>

#include "base/hash.h"
#include "base/stopwatch.h"
#include "replay/replay.h"
#include "tests/lake.h"
#include "tests/support.h"
#include "tests/worlds.h"
#include "water/figures.h"

namespace squall::test {
namespace {

RippleField open_field() {
    RippleField field;
    field.place({0, 0}, [](Int2 /*column*/) { return true; });
    return field;
}

void step_for(RippleField& field, double seconds) {
    for (int tick = 0; tick < seconds * kTicksPerSecond; ++tick) field.step();
}

double slope(const Lake& lake, const Vec3& feet, double inner_nodes, double outer_nodes) {
    return lake.water.ripples().steepest_slope(feet, inner_nodes, outer_nodes).value();
}

TEST_CASE("a body first seen in water, and holding still, leaves it still") {
    Lake lake;
    lake.swim(3, [](double) { return Vec3(5, kSwimmingFeet, 5); });
    CHECK_FALSE(lake.field().awake());
    CHECK(slope(lake, {5, kSwimmingFeet, 5}, 0.4, 1.5) == 0);
    CHECK(lake.points().empty());
    CHECK(lake.droplets().empty());
}

TEST_CASE("far from water there is no slope to measure") {
    const Ripples ripples([](const Int3& node) { return node.y == 0 && node.x > 20; });
    CHECK_FALSE(ripples.steepest_slope({0, 0.5, 0}, 1.5, 6));
}

TEST_CASE("a swimmer's figures are within a quarter of the spec's, on any lake, heading and position") {
    for (int trial = 0; trial < 15; ++trial) {
        const double speed = 1 + trial % 3;
        const double angle = trial < 3 ? 0 : 2 * kPi * keyed_random(1, trial);
        const int level = static_cast<int>(2000 * keyed_random(2, trial)) - 1000;
        const Vec3 start(60000 * keyed_random(3, trial) - 30000, level + kSwimmingFeet,
                         60000 * keyed_random(4, trial) - 30000);
        Lake lake([&](const Int3& node) { return node.y == level; });
        lake.swim(4 + keyed_random(5, trial),
                  [&](double t) { return start + Vec3(std::cos(angle), 0, std::sin(angle)) * speed * t; });
        const Body& player = lake.water.bodies().at(0);
        CAPTURE(trial, speed);
        CHECK(slope(lake, player.feet, 0.4, 1.5) >= 0.35);
        CHECK(slope(lake, player.feet, 0.4, 1.5) <= 1.2 * 1.25);
        if (speed > 1) CHECK(near(slope(lake, player.feet, 1.5, 6), 0.27, 0.105));
        if (speed < 3) continue;
        const WakeShape wake = wake_shape(lake.field(), player).value();
        CHECK(near(wake.half_angle_degrees, 28.5, 16.5));
        CHECK(wake.asymmetry < 0.25);
    }
}

TEST_CASE("a swimmer has a crest ahead, a trough behind, and quiet water further ahead") {
    Lake lake;
    lake.swim(3, [](double t) { return Vec3(3 * t, kSwimmingFeet, 0); });
    const RippleField& field = lake.field();
    CHECK(field.height_at({9.3, 0}) > 0.02);
    CHECK(field.height_at({8.2, 0}) < -0.02);
    CHECK(std::abs(field.height_at({11, 0})) < 1e-3);
    CHECK(near(field.height_at({9.3, 0.2}), field.height_at({9.3, -0.2}), 2e-3));
}

TEST_CASE("a player or an animal, treading water or swimming, leaves a slope that the eye picks out") {
    for (const double speed : {0.0, 1.0, 2.0, 3.0}) {
        const auto path = [&](double t) {
            return Vec3(speed * (t - 2), kSwimmingFeet + (speed == 0 ? 0.18 * std::sin(5 * t) : 0), 0);
        };
        Lake player;
        player.swim(4, path);
        Lake animal;
        animal.play(4, [&](double t) { animal.others[1] = path(t); });
        CAPTURE(speed);
        CHECK(slope(player, path(4), 1.5, 6) > 0.015);
        CHECK(slope(animal, path(4), 1.5, 6) > 0.015);
        if (speed == 2) CHECK(near(slope(animal, path(4), 1.5, 6) / slope(player, path(4), 1.5, 6), 0.7, 0.01));
    }
}

TEST_CASE("a body that stands in the water makes a dimple, which never deepens into a hole") {
    RippleField field = open_field();
    field.sink({0, 0}, 0.5);
    const double dimple = field.height_at({0, 0});
    CHECK(near(dimple, -0.08, 0.05));
    CHECK(field.height_at({0.7, 0}) > 0);
    for (int tick = 0; tick < 5 * kTicksPerSecond; ++tick) {
        field.step();
        REQUIRE(field.height_at({0, 0}) >= dimple * 1.1);
    }
}

TEST_CASE("going up or down in the air or wholly under the water does nothing to it") {
    for (const double feet : {0.8, -1.5, -4.0}) {
        Lake lake;
        lake.swim(2, [&](double t) { return Vec3(0, feet + 0.2 * std::sin(9 * t), 0); });
        CHECK_FALSE(lake.field().awake());
    }
}

TEST_CASE("shoving, sinking and kicking make no water and lose none, beside a bank too") {
    RippleField field;
    field.place({0, 0}, [](Int2 column) { return column.x <= 0; });
    field.shove({0.2, 0}, {0.24, 0.01}, 1);
    field.sink({0.3, 0}, 0.05);
    field.kick({0.4, 1}, 0.2, 0.1);
    CHECK(field.energy() > 1e-5);
    CHECK(near(std::accumulate(field.heights().begin(), field.heights().end(), 0.0), 0, 1e-5));
}

TEST_CASE("a bank stops a wave, and a splash sleeps within 20 seconds") {
    RippleField field;
    field.place({0, 0}, [](Int2 column) { return column.x != 2; });
    field.sink({0, 0}, 1);
    step_for(field, 3);
    CHECK(field.steepest_slope({-4, 0}, 0, 1).value() > 1e-3);
    CHECK(field.steepest_slope({4, 0}, 0, 1) == 0.0);
    step_for(field, 17);
    CHECK_FALSE(field.awake());
}

TEST_CASE("waves halve in a second and a half, and sooner in the sponge") {
    const auto half_life = [](const Vec2& at) {
        RippleField field = open_field();
        field.sink(at, 1);
        return half_life_seconds(field).value();
    };
    CHECK(near(half_life({0, 0}), 1.5, 0.1));
    CHECK(half_life({0, 14.5}) < 1);
    CHECK(half_life({-15.5, 0}) < 1);
}

TEST_CASE("moving the patch keeps its waves where they are in the world") {
    RippleField field = open_field();
    field.sink({1, 2}, 0.5);
    const double before = field.height_at({1.125, 2.25});
    field.place({4, -3}, [](Int2 /*column*/) { return true; });
    CHECK(before < 0);
    CHECK(field.height_at({1.125, 2.25}) == before);
    field.place({400, -300}, [](Int2 /*column*/) { return true; });
    CHECK(field.energy() == 0);
}

TEST_CASE("a fast body that turns hard stays finite and low") {
    Lake lake;
    lake.swim(6,
              [](double t) { return Vec3(std::cos(12 * t), kSwimmingFeet + 0.5 * std::sin(7 * t), std::sin(12 * t)); });
    REQUIRE(lake.field().awake());
    CHECK(std::all_of(lake.field().heights().begin(), lake.field().heights().end(),
                      [](float height) { return std::abs(height) < 1; }));
}

TEST_CASE("a teleport makes no wave") {
    Lake lake;
    lake.swim(2, [](double t) { return Vec3(t < 1 ? 0 : 3, kSwimmingFeet, 0); });
    CHECK_FALSE(lake.field().awake());
}

TEST_CASE("the step gives the same bytes at every vector width") {
    const auto stepped = [](const WaveStep& with) {
        RippleField field;
        field.place({0, 0}, [](Int2 column) { return keyed_random(1, column.x, column.y) < 0.9; });
        for (int tick = 0; tick < 120; ++tick) {
            field.sink(Vec2(keyed_random(2, tick), keyed_random(3, tick)) * 32.0 - 16.5, 0.3);
            field.step(with);
        }
        REQUIRE(field.energy() > 0);
        return content_hash(
            {reinterpret_cast<const char*>(field.heights().data()), field.heights().size() * sizeof(float)});
    };
    REQUIRE(wave_steps().size() >= 2);
    for (const WaveStep& with : wave_steps()) CHECK(stepped(with) == stepped(wave_steps().front()));
}

TEST_CASE("a swimmer and a duck in the lake are the patch's, and a frog on a higher pond keeps its rings") {
    Lake lake(lake_with_island);
    lake.play(2, [&](double t) {
        lake.player = {8 + 2 * t, kSwimmingFeet, 0};
        lake.others = {{1, {10, 0.2, 4 + t}}, {2, {15, 3.2, 0}}};
    });
    for (const Body& body : lake.water.bodies()) CHECK(body.claimed == (body.id != 2));
    REQUIRE_FALSE(lake.points().empty());
    for (const WakePoint& point : lake.points()) CHECK(point.at == Vec2(15, 0));
    CHECK(lake.water.ripples().surface_height() == 0.5);
    CHECK(lake.field().height_at({12.3, 0}) > 0.02);
    CHECK(slope(lake, {10, 0.2, 6}, 0, 1) > 0.1);
    // The island and its pond are banks.
    CHECK(lake.field().steepest_slope({13, 0}, 0, 0.4));
    CHECK_FALSE(lake.field().steepest_slope({14.5, 0}, 0, 0.9));
}

TEST_CASE("with the player on land the patch lies under the nearest wet body, and draws none near its edge") {
    Lake lake(lake_with_island);
    lake.player = {14, 4.5, 0};
    lake.others = {{1, {20, 0.2, 0}}, {2, {15, 3.2, 0}}};
    lake.wait(0.1);
    CHECK(lake.water.ripples().surface_height() == 3.5);
    lake.others = {{1, {26, 0.2, 0}}, {3, {27, 0.2, 0}}};
    lake.wait(0.1);
    CHECK(lake.water.ripples().surface_height() == 0.5);
    CHECK(lake.water.bodies().at(1).claimed);
    CHECK_FALSE(lake.water.bodies().at(2).claimed);
}

TEST_CASE("coming in splashes the patch and lays no ring, and it sleeps once the swimmer is out") {
    const Snapshot world = roofed_field().snapshot();
    const Stream stream = stream_of(R"({"t":0,"event":"player","pos":[15,4,10]}
{"t":1,"event":"player","pos":[15,1.4,10]}
{"t":2,"event":"player","pos":[16.4,2.5,10]}
{"t":3,"event":"player","pos":[19,2.5,10]})");
    Replay replay(stream, &world, {}, std::nullopt);
    replay.seek(tick_at(1));
    const Values signals = replay.frame_state().signals;
    CHECK(signals.at("squall_rippling").numbers[0] == 1);
    CHECK(signals.at("squall_wake_count").numbers[0] == 0);
    CHECK(signals.at("squall_ripple_area").numbers == std::vector{-1.5, -25.5, 32.0, 2.5});
    replay.seek(tick_at(22));
    CHECK(replay.frame_state().signals.at("squall_rippling").numbers[0] == 0);
}

TEST_CASE("a body moves linearly between its events, but not across its removal") {
    const Snapshot world = roofed_field().snapshot();
    const Stream stream = stream_of(R"({"t":0,"event":"body","id":7,"pos":[6,2.2,10]}
{"t":2,"event":"body","id":7,"pos":[10,2.2,10]}
{"t":3,"event":"remove_body","id":7}
{"t":4,"event":"body","id":7,"pos":[6,2.2,20]})");
    Replay replay(stream, &world, {}, Viewpoint{{10, 5, 5}});
    const auto x_at = [&](double seconds) {
        replay.seek(tick_at(seconds));
        return replay.water().bodies().empty() ? 0 : replay.water().bodies()[0].feet.x;
    };
    CHECK(x_at(0.5) == 7);
    CHECK(replay.ripples().field().awake());
    CHECK(x_at(2.9) == 10);
    CHECK(x_at(3.5) == 0);
    CHECK(x_at(5) == 6);
}

TEST_CASE("a node set in the water becomes a bank") {
    const Snapshot world = roofed_field().snapshot();
    const Stream stream = stream_of(R"({"t":0,"event":"player","pos":[6,1.4,10]}
{"t":1,"event":"set_node","pos":[8,2,11],"name":"stone"}
{"t":2,"event":"player","pos":[10,1.4,10]})");
    Replay replay(stream, &world, {}, std::nullopt);
    replay.seek(tick_at(0.9));
    CHECK(replay.ripples().field().steepest_slope({8, 11}, 0, 0.4));
    replay.seek(tick_at(1.1));
    CHECK_FALSE(replay.ripples().field().steepest_slope({8, 11}, 0, 0.4));
}

// Hidden: `squall_tests [bench]` prints the times that docs/water.md quotes.
TEST_CASE("the time of a step and of a seek", "[.bench]") {
    RippleField field = open_field();
    const auto least_ms = [](int rounds, const std::function<void()>& work) {
        double least = 1e9;
        for (int round = 0; round < rounds; ++round) {
            const Stopwatch watch;
            work();
            least = std::min(least, watch.ms());
        }
        return least;
    };
    for (const WaveStep& with : wave_steps()) {
        field.sink({0, 0}, 1);
        fmt::print("a step, {} lanes: {:.1f} us\n", with.lanes, 1000 * least_ms(300, [&] { field.step(with); }));
    }
    const std::vector<float> fields(2 * field.heights().size(), 1);
    std::vector<float> copy(fields.size());
    fmt::print("a copy of both fields: {:.1f} us\n",
               1000 * least_ms(300, [&] { std::memcpy(copy.data(), fields.data(), fields.size() * sizeof(float)); }));

    const Snapshot world = roofed_field().snapshot();
    std::string events = rain_event();
    for (int lap = 0; lap <= 18; ++lap)
        events += fmt::format(R"({{"t":{},"event":"player","pos":[10,1.4,{}]}})", lap * 10, 8 + lap % 2 * 30) + "\n";
    const Stream stream = stream_of(events);
    const double ms = least_ms(15, [&] { Replay(stream, &world, {}, std::nullopt).seek(tick_at(180)); });
    fmt::print("180 s of a storm and a swimmer: {:.0f} ms, {:.0f} times real time\n", ms, 180000 / ms);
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
