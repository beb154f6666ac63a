#include "render/lights.h"

#include <algorithm>

#include "render/passes.h"

namespace squall {
namespace {

constexpr size_t kLamps = 4;  // As in frame.glsl.
constexpr double kRangePerLevel = 0.6;
constexpr double kFarthestLamp = 32;

}  // namespace

std::vector<LightNode> nearest_lamps(const Shot& shot, const Vec3& eye) {
    // Every lamp's spread light is in the mesh. The nearest are real lights too, for glints, relief and rain.
    const FrameState& frame = shot.frame;
    std::vector<std::pair<double, size_t>> nearest;
    const std::vector<Lamp>& all = shot.world->lamps;
    for (size_t i = 0; i < all.size() && frame.environment.lamp_light != Vec3(0); ++i) {
        const double distance = glm::distance(frame.to_frame(all[i].node), eye);
        if (distance < kFarthestLamp) nearest.emplace_back(distance, i);
    }
    std::sort(nearest.begin(), nearest.end());
    nearest.resize(std::min(nearest.size(), kLamps));
    std::vector<LightNode> lamps;
    lamps.reserve(nearest.size());
    for (const auto& [distance, index] : nearest) {
        const Lamp& lamp = all[index];
        lamps.push_back({.kind = LightNode::Kind::kOmni,
                         .position = frame.to_frame(Vec3(lamp.node) + Vec3(0, 0.3, 0)),
                         .colour = frame.environment.lamp_light * (lamp.level / 14.0),
                         .range = lamp.level * kRangePerLevel});
    }
    return lamps;
}

std::vector<Vec4> set_lights(Canvas& canvas, const Camera& camera) {
    const FrameState& frame = canvas.shot.frame;
    const Environment& environment = frame.environment;
    Values& engine = canvas.engine;
    engine["has_sun"] = Value::of(environment.light != Vec3(0));
    engine["sun_direction"] = Vec3(camera.view * Vec4(environment.light_direction, 0));
    engine["sun_light"] = environment.light;
    engine["ambient_light"] = environment.ambient;
    engine["fog_colour"] = environment.fog_colour;
    engine["fog_end"] = environment.fog_end;
    engine["fog_linear"] = environment.fog_linear;

    std::vector<Vec4> lamps;
    for (const LightNode& lamp : nearest_lamps(canvas.shot, camera.viewpoint.eye)) {
        lamps.emplace_back(lamp.position, lamp.range);
        engine["lamp_places"].append({Vec3(camera.view * Vec4(lamp.position, 1)), 1 / lamp.range});
        engine["lamp_lights"].append({lamp.colour, 0});
    }
    return lamps;
}

}  // namespace squall
