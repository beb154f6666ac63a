#include <algorithm>

#include "render/passes.h"

namespace squall {
namespace {

constexpr size_t kLamps = 4;  // As in frame.glsl.
constexpr double kRangePerLevel = 0.6;
constexpr double kFarthestLamp = 32;

void append(Value& list, const Vec4& entry) {
    list.numbers.insert(list.numbers.end(), {entry.x, entry.y, entry.z, entry.w});
}

}  // namespace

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

    // Every lamp's spread light is in the mesh. The nearest are real lights too, for glints, relief and rain.
    std::vector<std::pair<double, size_t>> nearest;
    const std::vector<Lamp>& all = canvas.shot.world->lamps;
    for (size_t i = 0; i < all.size() && environment.lamp_light != Vec3(0); ++i) {
        const double distance = glm::distance(frame.to_frame(all[i].node), camera.viewpoint.eye);
        if (distance < kFarthestLamp) nearest.emplace_back(distance, i);
    }
    std::sort(nearest.begin(), nearest.end());
    nearest.resize(std::min(nearest.size(), kLamps));
    std::vector<Vec4> lamps;
    for (const auto& [distance, index] : nearest) {
        const Lamp& lamp = all[index];
        const Vec3 position = frame.to_frame(Vec3(lamp.node) + Vec3(0, 0.3, 0));
        const double range = lamp.level * kRangePerLevel;
        lamps.emplace_back(position, range);
        append(engine["lamp_places"], {Vec3(camera.view * Vec4(position, 1)), 1 / range});
        append(engine["lamp_lights"], {environment.lamp_light * (lamp.level / 14.0), 0});
    }
    return lamps;
}

}  // namespace squall
