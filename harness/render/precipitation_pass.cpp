#include <algorithm>

#include "render/passes.h"

namespace squall {

const FallingSlot* falling_slot(Slot slot) {
    const auto* found = std::find_if(kFallingSlots.begin(), kFallingSlots.end(),
                                     [&](const FallingSlot& one) { return one.slot == slot; });
    return found == kFallingSlots.end() ? nullptr : found;
}

bool takes_instances(Slot slot) {
    return falling_slot(slot) != nullptr;
}

std::shared_ptr<const Mesh> repeated_quads(uint32_t count) {
    Mesh mesh;
    for (uint32_t instance = 0; instance < count; ++instance) {
        for (const glm::vec2 uv : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 1}})
            mesh.vertices.push_back({.position = {uv.x - 0.5F, 0.5F - uv.y, 0}, .uv = uv});
        close_quad(mesh);
    }
    return std::make_shared<const Mesh>(std::move(mesh));
}

void draw_falling(Canvas& canvas, const Camera& camera, const FallingSlot& falling, Purpose purpose, bool has_lamps) {
    // lavapipe shades vertices eight at a time and starts afresh for each instance, so one long mesh is quicker
    // than real instancing. Shaders still see an INSTANCE_ID.
    static const std::shared_ptr<const Mesh> kQuads = repeated_quads(kMostInstances);
    const uint32_t count = canvas.setup(falling.slot).instances.value_or(falling.instances);
    const Values engine{{"repeats_quad", Value::of(true)}, {"has_lamps", Value::of(has_lamps)}};
    canvas.bind({falling.slot, purpose, {}, engine, translation(camera.viewpoint.eye)}, camera);
    canvas.draw_mesh(count <= kMostInstances ? kQuads : repeated_quads(count), size_t{count} * 6);
}

}  // namespace squall
