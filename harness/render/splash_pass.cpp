#include "render/passes.h"

namespace squall {
namespace {

/// A tube of radius 1 and height 1. UV runs round it and up it.
std::shared_ptr<const Mesh> crown_ring() {
    constexpr uint32_t kRound = 144;
    constexpr uint32_t kUp = 8;
    Mesh mesh;
    for (uint32_t row = 0; row <= kUp; ++row) {
        for (uint32_t column = 0; column <= kRound; ++column) {
            const double angle = 2 * kPi * (column % kRound) / kRound;
            const Vec2 uv = Vec2(column, row) / Vec2(kRound, kUp);
            mesh.vertices.push_back({.position = {std::cos(angle), uv.y, std::sin(angle)}, .uv = uv});
            if (row == kUp || column == kRound) continue;
            const uint32_t first = row * (kRound + 1) + column;
            for (const uint32_t step : {0U, 1U, kRound + 2, 0U, kRound + 2, kRound + 1})
                mesh.indices.push_back(first + step);
        }
    }
    return std::make_shared<const Mesh>(std::move(mesh));
}

}  // namespace

void draw_crowns(Canvas& canvas, const Camera& camera, Purpose purpose, bool has_lamps) {
    static const std::shared_ptr<const Mesh> kRing = crown_ring();
    for (const Crown& crown : canvas.shot.frame.crowns) {
        const Values inputs{{"crown_age", crown.age_share},
                            {"crown_size", Vec2(crown.radius_nodes, crown.height_nodes)},
                            {"crown_lean", Vec2(crown.lean.x, crown.lean.z)},
                            {"crown_seed", crown.seed},
                            {"crown_light", light_at(canvas.shot, crown.foot + Vec3(0, 0.5, 0))}};
        canvas.bind({Slot::kCrown, purpose, inputs, {{"has_lamps", Value::of(has_lamps)}}, translation(crown.foot)},
                    camera);
        canvas.draw_mesh(kRing);
    }
}

void draw_droplets(Canvas& canvas, const Camera& camera, Purpose purpose, bool has_lamps) {
    if (canvas.shot.frame.droplets.empty()) return;
    Mesh mesh;
    for (const Droplet& droplet : canvas.shot.frame.droplets) {
        const double speed = glm::length(droplet.velocity);
        const Vec3 heading = speed > 0 ? droplet.velocity / speed : Vec3(0, 1, 0);
        const Vec4 custom(light_at(canvas.shot, droplet.position), droplet.age_share, 0);
        for (const glm::vec2 uv : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
            mesh.vertices.push_back({.position = droplet.position,
                                     .normal = {heading * 127.0, 0},
                                     .uv = uv,
                                     .uv2 = {speed, droplet.size},
                                     .custom0 = custom * 255.0});
        }
        close_quad(mesh);
    }
    canvas.bind({Slot::kDroplet, purpose, {}, {{"has_lamps", Value::of(has_lamps)}}}, camera);
    canvas.draw_mesh(std::make_shared<const Mesh>(std::move(mesh)));
}

}  // namespace squall
