#include "render/passes.h"

namespace squall {
namespace {

/// A centred unit quad in XY for each instance. lavapipe shades vertices eight at a time and starts afresh
/// for each instance, so one long mesh is quicker than real instancing. Shaders still see an INSTANCE_ID.
std::shared_ptr<const Mesh> repeated_quads() {
    Mesh mesh;
    for (uint32_t instance = 0; instance < kDropInstances; ++instance) {
        for (const glm::vec2 uv : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 1}})
            mesh.vertices.push_back({.position = {uv.x - 0.5F, 0.5F - uv.y, 0}, .uv = uv});
        for (const uint32_t corner : {0, 1, 2, 0, 2, 3}) mesh.indices.push_back(instance * 4 + corner);
    }
    return std::make_shared<const Mesh>(std::move(mesh));
}

}  // namespace

void draw_drops(Canvas& canvas, const Camera& camera, Purpose purpose, const std::vector<Vec4>& lamps) {
    static const std::shared_ptr<const Mesh> kQuads = repeated_quads();
    const Values engine{{"repeats_quad", Value::of(true)}, {"has_lamps", Value::of(!lamps.empty())}};
    canvas.bind({Slot::kPrecipitation, purpose, {}, engine, translation(camera.viewpoint.eye)}, camera);
    canvas.draw_whole(kQuads);
}

}  // namespace squall
