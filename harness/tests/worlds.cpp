#include "tests/worlds.h"

#include <fmt/core.h>

#include <algorithm>

namespace squall::test {

Sketch::Sketch(Int3 size, Int3 origin) : origin_(origin) {
    const Grid grid{size};
    schematic_ = {grid,
                  {"air", "stone", "water", "leaves", "glass", "tuft", "slab", "stair", "lamp", "ice"},
                  std::vector<uint16_t>(grid.volume()),
                  std::vector<uint8_t>(grid.volume())};
}

Sketch& Sketch::fill(Int3 first, Int3 last, const std::string& name, uint8_t param2) {
    for_each_cell(first, last + 1, [&](const Int3& cell) {
        const size_t index = schematic_.grid.index(cell);
        schematic_.content.at(index) =
            std::find(schematic_.names.begin(), schematic_.names.end(), name) - schematic_.names.begin();
        schematic_.param2.at(index) = param2;
    });
    return *this;
}

std::string Sketch::nodes_json() const {
    return fmt::format(R"({{"format":"squall-nodes","version":1,"origin":[{},{},{}],)", origin_.x, origin_.y,
                       origin_.z) +
           R"("nodes":{
"stone":{"tiles":["cobble.png"]},
"water":{"drawtype":"liquid","liquidtype":"source","walkable":false,"paramtype":"light","tiles":["water.png"]},
"leaves":{"drawtype":"allfaces_optional","walkable":false,"paramtype":"light","tiles":["leaves.png"]},
"glass":{"drawtype":"glasslike","paramtype":"light","sunlight_propagates":true,"tiles":["glass.png"]},
"tuft":{"drawtype":"plantlike","walkable":false,"paramtype":"light","sunlight_propagates":true,"tiles":["grass_1.png"]},
"slab":{"drawtype":"nodebox","paramtype":"light","tiles":["wood.png"],"node_box":[[-0.5,-0.5,-0.5,0.5,0,0.5]]},
"stair":{"drawtype":"nodebox","paramtype":"light","paramtype2":"facedir","tiles":["wood.png"],"node_box":[[-0.5,0,0,0.5,0.5,0.5]]},
"ice":{"paramtype":"light","groups":{"ice":1},"tiles":["clear_ice.png"]},
"lamp":{"light_source":14,"paramtype":"light","tiles":["lamp.png"]}}})";
}

Snapshot Sketch::snapshot() const {
    return {schematic_, parse_node_file(nodes_json(), "nodes.json"), "nodes.json"};
}

World Sketch::world() const {
    OverlaySource no_files;
    return build_world(snapshot(), no_files, "sketch");
}

Sketch roofed_field(Int3 origin) {
    Sketch field({48, 16, 48}, origin);
    return field.fill({0, 0, 0}, {47, 2, 47}, "stone")
        .fill({20, 7, 20}, {28, 7, 28}, "stone")
        .fill({4, 1, 4}, {16, 2, 43}, "water");
}

Stream stream_of(const std::string& events) {
    return parse_stream("{\"format\":\"squall-stream\",\"version\":1}\n" + events, "test.jsonl");
}

std::string rain_event(double seconds, int id, int amount) {
    return fmt::format(R"({{"t":{},"event":"add_spawner","id":{},"amount":{},)", seconds, id, amount) +
           R"("time":0,"attached":"player","pos":{"min":[-15,20,-15],"max":[15,25,15]},)"
           R"("vel":{"min":[0,-20,0],"max":[0,-15,0]},"size":{"min":4,"max":8},"texture":"raindrop.png"})"
           "\n";
}

}  // namespace squall::test
