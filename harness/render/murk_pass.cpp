#include "render/passes.h"

namespace squall {

Vec2 light_at(const Shot& shot, const Vec3& position) {
    return light_at(shot.world->snapshot, shot.world->light, shot.frame.to_world(position));
}

void draw_murk(Canvas& canvas, const Camera& camera) {
    static const std::shared_ptr<const Mesh> kQuad = repeated_quads(1);
    const Vec3 eye = camera.viewpoint.eye;
    canvas.bind(
        {Slot::kUnderWater, Purpose::kColour, {{"eye_light", light_at(canvas.shot, eye)}}, {}, translation(eye)},
        camera);
    canvas.draw_mesh(kQuad);
}

}  // namespace squall
