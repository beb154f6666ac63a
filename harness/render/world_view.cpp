#include "render/world_view.h"

#include <algorithm>

#include "render/passes.h"
#include "world/ice_volumes.h"
#include "world/visibility.h"

namespace squall {
namespace {

// Relief and splashes have faded out by here, so a batch beyond it looks the same without them.
constexpr double kDetailNodes = 22;
// A vertex shader may sway a leaf or lift a wave this far without its batch being culled.
constexpr double kSwayNodes = 0.5;

double distance_to_box(const Vec3& point, const Vec3& min, const Vec3& max) {
    return glm::distance(point, glm::clamp(point, min, max));
}

bool faces_away(const Batch& batch, const Camera& camera, const Vec3& min, const Vec3& max) {
    if (batch.face == kFaceCount) return false;
    const Vec3 normal = to_godot(axes_of(batch.face).normal);
    if (camera.is_orthographic()) return glm::dot(normal, camera.viewpoint.forward) >= 0;
    return glm::dot(normal, camera.viewpoint.eye) < std::min(glm::dot(normal, min), glm::dot(normal, max));
}

}  // namespace

WorldView::WorldView(Canvas& canvas, const Camera& camera, const Rect& pixels, const std::vector<Vec4>& lamps)
    : canvas_(canvas),
      camera_(camera),
      corner_(canvas.shot.frame.to_frame(Vec3(canvas.shot.world->snapshot.origin()) - 0.5)) {
    const World& world = *canvas.shot.world;
    const FrameState& frame = canvas.shot.frame;
    const Vec3 eye = camera.viewpoint.eye;
    const Frustum frustum(camera, pixels);
    // Parallel rays come from the sky, so they reach only what the sky lights. An eye sees as far as the fog.
    const bool from_sky = camera.is_orthographic();
    const std::vector<bool> reachable =
        reachable_chunks(world.mesh, from_sky ? Int3(-1) : node_at(frame.to_world(eye)) - world.snapshot.origin());
    for (size_t chunk = 0; chunk < reachable.size(); ++chunk) {
        if (!reachable[chunk]) continue;
        for (const Batch& batch : world.mesh.chunks[chunk].batches) {
            const Vec3 min = corner_ + Vec3(batch.min) - kSwayNodes;
            const Vec3 max = corner_ + Vec3(batch.max) + kSwayNodes;
            const double distance = distance_to_box(eye, min, max);
            if (from_sky ? !batch.sky_lit : distance > frame.environment.fog_end) continue;
            if (!canvas.is_exporting() && (faces_away(batch, camera, min, max) || !frustum.may_see(min, max))) continue;
            const auto reaches = [&](const Vec4& lamp) { return distance_to_box(lamp, min, max) < lamp.w; };
            // A lake's bed is shaded as a far wall is: no rain reaches it, and the water blurs its relief.
            const bool is_ice = batch.surface == Surface::kIce;
            const Variant variant{distance > kDetailNodes || (batch.submerged && !is_ice),
                                  (batch.face != kTop && batch.face != kFaceCount) || batch.submerged,
                                  batch.lamp_lit && std::any_of(lamps.begin(), lamps.end(), reaches)};
            const Slot slot = is_ice && frame.solid_ice ? Slot::kSolidIce : static_cast<Slot>(batch.surface);
            seen_.push_back({&batch, slot, distance, variant});
        }
    }
    std::stable_sort(seen_.begin(), seen_.end(), [](const Seen& a, const Seen& b) {
        return std::tie(a.variant, a.distance) < std::tie(b.variant, b.distance);
    });
}

bool WorldView::shows(Slot slot) const {
    return std::any_of(seen_.begin(), seen_.end(), [&](const Seen& seen) { return seen.slot == slot; });
}

void WorldView::bind(Slot slot, Purpose purpose, const Variant& variant) const {
    const std::shared_ptr<const World>& world = canvas_.shot.world;
    const TileSet& tiles = world->tiles;
    Values inputs{{"tile_albedo", tiles.albedo},
                  {"tile_normal", tiles.normal},
                  {"tile_specular", tiles.specular},
                  {"tile_weather", canvas_.shot.tile_weather},
                  {"tile_side", static_cast<double>(tiles.albedo->size.x)},
                  {"detail_distance", kDetailNodes},
                  {"near_eye", Value::of(!variant.far)},
                  {"faces_up", Value::of(!variant.wall)}};
    if (slot == Slot::kWater) inputs["eye_light"] = light_at(canvas_.shot, camera_.viewpoint.eye);
    if (slot == Slot::kIce || slot == Slot::kSolidIce) {
        const Int3 size = world->snapshot.grid().size;
        inputs.insert({{"ice_fractures", fracture_volume()},
                       {"ice_clouds", cloud_volume()},
                       {"ice_thickest", static_cast<double>(kThickestIce)},
                       {"water_columns", world->water_columns},
                       {"water_columns_corner", corner_ - Vec3(0, 0, size.z)}});
    }
    canvas_.bind({slot, purpose, inputs, {{"has_lamps", Value::of(variant.lamps)}}, translation(corner_)}, camera_);
    canvas_.use_mesh({world, &world->mesh.mesh});
}

void WorldView::draw(Slot slot, Purpose purpose) const {
    const bool shaded = purpose != Purpose::kDepth && purpose != Purpose::kShadow;
    std::optional<Variant> bound;
    for (const Seen& seen : seen_) {
        if (seen.slot != slot) continue;
        const Variant variant = shaded ? seen.variant : Variant{};
        if (variant != bound) bind(slot, purpose, bound.emplace(variant));
        canvas_.draw_range(seen.batch->first_index, seen.batch->index_count);
    }
}

}  // namespace squall
