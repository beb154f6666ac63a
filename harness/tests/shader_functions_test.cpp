// Calls functions of the shaders' includes on the device, over a grid of inputs.
#include <fmt/core.h>

#include <algorithm>

#include "suite/measures.h"
#include "tests/support.h"
#include "tests/worlds.h"

namespace squall::test {
namespace {

constexpr int kSide = 256;

/// The value of `expression`, a vec3, at each point `at` of a grid from 0 to 1, in steady rain.
std::vector<glm::vec4> evaluate(const std::string& expression, double seconds = 10) {
    static auto* studio = new Studio({"", true}, "");  // Never freed: the layer is unloaded before statics are.
    DiskSource disk;
    OverlaySource files(&disk);
    const Sketch floor = Sketch({16, 2, 16}).fill({0, 0, 0}, {15, 0, 15}, "stone");
    files.put("w/world.mts", encode_schematic(floor.schematic()));
    files.put("w/nodes.json", floor.nodes_json());
    files.put("s.jsonl", "{\"format\":\"squall-stream\",\"version\":1}\n" + rain_event());
    files.put(
        "a.toml",
        "world='w'\nstream='s.jsonl'\nsize=[256,256]\nweather.storm='off'\ncamera={position=[8,3,8],look_at=[8,0,8]}");
    files.put("p/shaders/ground.gdshader", fmt::format(R"(shader_type spatial;
#include "include/rings.gdshaderinc"
#include "include/wet_ground.gdshaderinc"
void fragment() {{ vec2 at = SCREEN_UV; EMISSION = {}; }})",
                                                       expression));
    Playback playback(*studio, files, load_scene(files, "a.toml"), "p");
    std::vector<glm::vec4> values(size_t{kSide} * kSide);
    channel_in_view(playback.at(seconds, playback.scene().look), "emission", {Slot::kGround})
        .values.read({0, 0}, values);
    REQUIRE(std::all_of(values.begin(), values.end(), [](const glm::vec4& value) { return value.w == 1; }));
    return values;
}

Range<double> range_of(const std::vector<glm::vec4>& values, int component = 0) {
    std::optional<Range<double>> range;
    for (const glm::vec4& value : values) widen(range, value[component]);
    return range.value();
}

TEST_CASE("water stands at no height below a wetness of 0.35, at 0.15 by 0.6, and at 0.4 after a minute") {
    const glm::vec4 level = evaluate("vec3(water_level(0.35), water_level(0.6), water_level(0.865))")[0];
    CHECK(level.x == 0);
    CHECK(near(level.y, 0.15, 0.005));
    CHECK(near(level.z, 0.4, 0.005));
}

TEST_CASE("a hollow is under water, a crest is dry, and between them is a margin") {
    const auto at_height = [](const char* wetness, const char* height) {
        const std::string wet = fmt::format("wetting(1.0, water_level({}), {}, 0.025)", wetness, height);
        return glm::vec2(evaluate(fmt::format("vec3({0}.water, {0}.margin, 0.0)", wet))[0]);
    };
    CHECK(at_height("0.6", "0.05").x == 1);
    CHECK(at_height("0.6", "0.95") == glm::vec2(0));
    CHECK(at_height("0.6", "0.19").x == 0);
    CHECK(at_height("0.6", "0.19").y > 0.8);
    CHECK(at_height("0.3", "0.0") == glm::vec2(0));
}

TEST_CASE("every mix of film, margin, water, depth, mark and porosity scales albedo by 0.35 to 1") {
    const std::string digits = "vec3(ivec3(int(at.{0} * 256.0)) / ivec3(1, 6, 36) % 6) / 5.0";
    const std::string a = fmt::format(fmt::runtime(digits), "x");
    const std::string b = fmt::format(fmt::runtime(digits), "y");
    const Range<double> scale = range_of(evaluate(
        fmt::format("vec3(wet_albedo_scale(Wetting(({0}).x, ({0}).y, ({0}).z, ({1}).x, ({1}).y), ({1}).z))", a, b)));
    CHECK(near(scale.min, 0.36, 0.01));
    CHECK(scale.max == 1);
}

/// How many separate marks a grid of splashes holds, and the widest one's width in cells of the grid.
std::pair<int, int> count_marks(const std::vector<glm::vec4>& values) {
    const auto marked = [&](int x, int y) { return x >= 0 && y >= 0 && x < kSide && values[y * kSide + x].z > 0; };
    int count = 0;
    int widest = 0;
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0, run = 0; x < kSide; ++x) {
            run = marked(x, y) ? run + 1 : 0;
            widest = std::max(widest, run);
            if (run == 0 || marked(x + 1, y)) continue;
            // A round mark has one row with none of it above.
            bool is_top = true;
            for (int above = x - run; above <= x + 1; ++above) is_top = is_top && !marked(above, y - 1);
            count += is_top ? 1 : 0;
        }
    }
    return {count, widest};
}

TEST_CASE("about 31 drops land on a square node each second, and their rings grow to 15 cm") {
    // One of the two grids, over 4 by 4 nodes. A mark lasts 0.36 s.
    double marks = 0;
    int widest = 0;
    for (const double seconds : {10, 11, 12, 13, 14, 15}) {
        const auto [count, width] =
            count_marks(evaluate("ring_of_grid(SPLASH_GRID, at * 4.0, 0.001, 0.0, 11u)", seconds));
        marks += count / 6.0;
        widest = std::max(widest, width);
    }
    CHECK(near(2 * marks / 16 / 0.36, 31, 3));
    // The mark reaches to the outer edge of the crest, 1.3 cm past the ring.
    CHECK(near(widest * 4.0 / kSide - 2 * 0.013, 0.15, 0.016));
}

TEST_CASE("a ring spreads at each tenth of its life while it dies away, and is gone where a pixel is 5 cm") {
    const std::vector<glm::vec4> life = evaluate("vec3(ring_life(floor(at.x * 11.0) / 10.0), 0.0)");
    const auto tenth = [&](int step) { return life[step * kSide / 11 + 4]; };
    for (int step = 1; step <= 10; ++step) {
        CHECK(tenth(step).x > tenth(step - 1).x);
        CHECK(tenth(step).y < tenth(step - 1).y);
    }
    CHECK(tenth(0).y == 1);
    CHECK(tenth(10).y == 0);
    CHECK(range_of(evaluate("ground_splashes(at * 4.0, 0.005)")).max > 0.5);
    CHECK(range_of(evaluate("abs(ground_splashes(at * 4.0, 0.05))")).max == 0);
}

}  // namespace
}  // namespace squall::test
