#include <algorithm>
#include <random>

#include "base/text.h"
#include "image/image_file.h"
#include "tests/support.h"
#include "tests/worlds.h"
#include "world/visibility.h"

namespace squall::test {
namespace {

size_t triangles(const World& world) {
    return world.mesh.mesh.indices.size() / 3;
}

size_t triangles_of(const World& world, Surface surface) {
    size_t count = 0;
    for (const Chunk& chunk : world.mesh.chunks) {
        for (const Batch& batch : chunk.batches) count += batch.surface == surface ? batch.index_count / 3 : 0;
    }
    return count;
}

TEST_CASE("a schematic comes back as it was written, and one cut short anywhere is refused") {
    const Schematic pond = Sketch({3, 2, 4}).fill({1, 0, 1}, {2, 0, 2}, "water", 5).schematic();
    const std::string whole = encode_schematic(pond);
    const Schematic again = decode_schematic(whole, "w");
    CHECK(again.content == pond.content);
    CHECK(again.param2 == pond.param2);
    CHECK(again.names == pond.names);
    for (size_t size = 0; size < whole.size(); ++size) {
        CAPTURE(size);
        CHECK_THROWS_AS(decode_schematic(std::string(whole, 0, size), "w"), InputError);
    }
    CHECK(
        contains(error_of([&] { decode_schematic(std::string(whole).replace(6, 6, "\x7f\xff\x7f\xff\x7f\xff"), "w"); }),
                 "32767x32767x32767"));
}

TEST_CASE("a real snapshot has sand under the spot where it was captured, and water in its lake") {
    DiskSource disk;
    const Snapshot lake = load_snapshot(disk, source_path("fixtures/worlds/mtg-lake"));
    CHECK(lake.definition(Int3(-400, 1, 1903) - lake.origin()).name == "default:sand");
    CHECK(lake.is_open_water({-410, 1, 1919}));
    CHECK_FALSE(lake.is_open_water({-410, 0, 1919}));
}

TEST_CASE("sunlight falls undimmed, and loses a level a node under a roof and round a lamp") {
    Sketch sketch = roofed_field();
    const Snapshot snapshot =
        sketch.fill({40, 3, 40}, {40, 3, 40}, "lamp").fill({30, 9, 5}, {40, 9, 15}, "glass").snapshot();
    const Light light = compute_light(snapshot);
    const auto sky = [&](Int3 cell) { return static_cast<int>(light.sky[snapshot.grid().index(cell)]); };
    const auto lamp = [&](Int3 cell) { return static_cast<int>(light.lamp[snapshot.grid().index(cell)]); };
    CHECK(sky({19, 3, 24}) == 15);
    CHECK(sky({20, 3, 24}) == 14);
    CHECK(sky({24, 3, 24}) == 10);
    CHECK(sky({35, 3, 10}) == 15);
    CHECK(sky({10, 1, 24}) == 13);
    CHECK(sky({24, 0, 24}) == 0);
    CHECK(lamp({41, 3, 40}) == 13);
    CHECK(lamp({42, 5, 43}) == 7);
    CHECK(lamp({40, 2, 40}) == 0);
}

TEST_CASE("rain stops at roofs, glass, leaves, liquids and the top of a slab, and not at plants") {
    Sketch sketch({6, 8, 1}, {100, -4, 7});
    const std::vector<std::pair<std::string, double>> tops{{"stone", 1.5}, {"glass", 1.5}, {"leaves", 1.5},
                                                           {"water", 1.5}, {"slab", 1},    {"tuft", -3.5}};
    sketch.fill({0, 0, 0}, {5, 0, 0}, "stone");
    for (int x = 0; x < 6; ++x) {
        const Snapshot snapshot = sketch.fill({x, 5, 0}, {x, 5, 0}, tops[x].first).snapshot();
        CHECK(snapshot.shelter_height({100 + x, 50, 7}) == tops[x].second);
        CHECK(snapshot.shelter_height({100 + x, 0, 7}) == -3.5);
    }
    CHECK_FALSE(sketch.snapshot().shelter_height({99, 50, 7}));
}

TEST_CASE("flat ground merges into one rectangle a chunk, and hidden faces are not made") {
    CHECK(triangles(Sketch({32, 4, 32}).fill({0, 0, 0}, {31, 1, 31}, "stone").world()) == 8);
    CHECK(triangles(Sketch({8, 8, 8}).fill({2, 2, 2}, {5, 5, 5}, "glass").world()) == 12);
}

TEST_CASE("each kind of node goes to its own slot") {
    const std::vector<std::tuple<std::string, Surface, size_t>> kinds{
        {"stone", Surface::kGround, 12}, {"slab", Surface::kGround, 12},    {"glass", Surface::kCutout, 12},
        {"water", Surface::kWater, 12},  {"leaves", Surface::kFoliage, 12}, {"tuft", Surface::kFoliage, 4}};
    for (const auto& [name, surface, count] : kinds)
        CHECK(triangles_of(Sketch(Int3(3)).fill(Int3(1), Int3(1), name).world(), surface) == count);
}

TEST_CASE("facedir turns a node box as Luanti does") {
    // The box fills the top of the node's +z half. Each quarter turn is clockwise from above.
    const std::vector<std::pair<uint8_t, Vec3>> centres{{0, {0, 1, 1}},  {1, {1, 1, 0}},   {2, {0, 1, -1}},
                                                        {3, {-1, 1, 0}}, {20, {0, -1, 1}}, {4, {0, -1, 1}},
                                                        {12, {1, 0, 1}}};
    for (const auto& [param2, centre] : centres) {
        const World world = Sketch(Int3(3)).fill(Int3(1), Int3(1), "stair", param2).world();
        Vec3 sum(0);
        for (const Vertex& vertex : world.mesh.mesh.vertices) sum += to_godot(Vec3(vertex.position)) - 1.5;
        CHECK(sum * 4.0 / static_cast<double>(world.mesh.mesh.vertices.size()) == centre);
    }
}

TEST_CASE("any heap of cubes meshes to a closed surface that faces out") {
    std::mt19937 random(7);
    for (int round = 0; round < 12; ++round) {
        Sketch sketch(Int3(24));
        for (int box = 0; box < 10; ++box) {
            const Int3 corner{1 + random() % 14, 1 + random() % 14, 1 + random() % 14};
            sketch.fill(corner, corner + Int3{random() % 8, random() % 4, random() % 8}, "stone");
        }
        const Mesh mesh = sketch.world().mesh.mesh;
        // With no crack, each edge is run once each way. The enclosed volume is the count of cubes.
        std::map<std::array<float, 6>, int> edges;
        double volume = 0;
        for (size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto corner = [&](size_t k) { return mesh.vertices[mesh.indices[i + k % 3]].position; };
            volume -= glm::dot(Vec3(corner(0)), glm::cross(Vec3(corner(1)), Vec3(corner(2)))) / 6;
            for (size_t k = 0; k < 3; ++k) {
                const glm::vec3 a = corner(k);
                const glm::vec3 b = corner(k + 1);
                ++edges[{a.x, a.y, a.z, b.x, b.y, b.z}];
                --edges[{b.x, b.y, b.z, a.x, a.y, a.z}];
            }
        }
        CHECK(std::all_of(edges.begin(), edges.end(), [](const auto& edge) { return edge.second == 0; }));
        const std::vector<uint16_t>& content = sketch.schematic().content;
        CHECK(near(volume, static_cast<double>(std::count(content.begin(), content.end(), 1)), 1e-3));
    }
}

TEST_CASE("a sealed cave cannot be seen from the surface, and one with a shaft can") {
    Sketch sketch({16, 64, 16});
    sketch.fill({0, 0, 0}, {15, 50, 15}, "stone").fill(Int3(4), Int3(8), "air");
    CHECK(reachable_chunks(sketch.world().mesh, {8, 60, 8}) == std::vector{false, false, true, true});
    sketch.fill({5, 5, 5}, {5, 50, 5}, "air");
    CHECK(reachable_chunks(sketch.world().mesh, {8, 60, 8}) == std::vector{true, true, true, true});
}

TEST_CASE("a tile's image and its LabPBR maps are used where they exist, and the rest are generated") {
    const auto flat = [](const glm::vec4& colour) {
        Image image(Int2(2), Image::Depth::kByte);
        for (int i = 0; i < 4; ++i) image.set({i % 2, i / 2}, colour / 255.0F);
        return encode_png(image, Effort::kFast);
    };
    OverlaySource files;
    files.put("w/textures/cobble.png", flat({10, 20, 30, 255}));
    files.put("w/textures/cobble_n.png", flat({100, 110, 120, 130}));
    files.put("w/textures/cobble_s.png", flat({200, 10, 40, 255}));
    const World world = build_world(roofed_field().snapshot(), files, "w");
    const auto first_texel = [&](const TexturePtr& texture) {
        const size_t start = size_t{4} * texture->size.x * texture->size.y * world.tiles.layers[1][kTop].index;
        return std::vector<int>(&texture->levels[0][start], &texture->levels[0][start + 4]);
    };
    CHECK(first_texel(world.tiles.albedo) == std::vector{10, 20, 30, 255});
    CHECK(first_texel(world.tiles.normal) == std::vector{100, 110, 120, 130});
    CHECK(first_texel(world.tiles.specular) == std::vector{200, 10, 40, 0});
    CHECK_FALSE(world.tiles.generated.contains("cobble.png"));
    CHECK(world.tiles.generated.contains("water.png"));
    CHECK(contains(join(approximations(world), " "), "generated"));
}

TEST_CASE("generated ground has hollows for water to fill, and crests that stay above it") {
    for (const char* name :
         {"sand.png", "dirt.png", "grass.png", "gravel.png", "cobble.png", "stone.png", "wood.png"}) {
        const Image relief = generate_tile(name, {}, false).normal;
        int low = 0;
        for (int i = 0; i < relief.size.x * relief.size.y; ++i)
            low += relief.at({i % relief.size.x, i / relief.size.x}).w < 0.45F ? 1 : 0;
        CAPTURE(name);
        CHECK(near(static_cast<double>(low) / (relief.size.x * relief.size.y), 0.16, 0.11));
    }
}

}  // namespace
}  // namespace squall::test
