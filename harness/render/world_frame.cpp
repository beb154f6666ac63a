#include "render/world_frame.h"

#include "render/passes.h"

namespace squall {
namespace {

/// One frame's passes, in order.
class FrameRecorder {
public:
    FrameRecorder(Canvas& canvas, const Camera& camera, const Rect& area)
        : canvas_(canvas),
          camera_(camera),
          area_(area),
          lamps_(set_lights(canvas, camera)),
          world_(canvas, camera, area, lamps_) {}

    /// Leaves the lit frame in the image that it gives.
    const gpu::Image& record_colour() {
        gpu::Target target = record_backdrop();
        gpu::Commands& commands = canvas_.commands;
        if (world_.shows(Slot::kWater)) {
            commands.timed("water", [&] {
                if (water_reads_screen()) copy_screen(canvas_, target);
                commands.pass(target, [&] { world_.draw(Slot::kWater, Purpose::kColour); });
            });
        }
        const auto pass = [&](const char* name, const std::function<void()>& draw) {
            commands.timed(name, [&] { commands.pass(target, draw); });
        };
        if (!canvas_.shot.frame.bolts.empty()) pass("lightning", [&] { draw_bolts(canvas_, camera_); });
        if (const std::vector<Sprite> sprites = visible_sprites(canvas_, camera_, area_); !sprites.empty()) {
            pass("particles", [&] { draw_sprites(canvas_, camera_, sprites, Purpose::kColour, !lamps_.empty()); });
        }
        for (size_t index = 0; index < kFallingKinds; ++index) {
            const auto kind = static_cast<WeatherKind>(index);
            if (!canvas_.shot.frame.draws(kind)) continue;
            pass(name_of(kind), [&] {
                for (const FallingSlot& falling : kFallingSlots) {
                    // Far rain is too faint for a lamp to be worth its cost.
                    if (falling.kind == kind)
                        draw_falling(canvas_, camera_, falling, Purpose::kColour,
                                     !lamps_.empty() && falling.slot != Slot::kFarRain);
                }
            });
        }
        return *target.colour;
    }

    gpu::Target record_channel(const std::set<Slot>& slots) {
        if (slots.contains(Slot::kWater) && water_reads_screen()) copy_screen(canvas_, record_backdrop());
        const gpu::Target target{&canvas_.cache.target("channel", VK_FORMAT_R32G32B32A32_SFLOAT, camera_.size),
                                 &depth(), area_, true};
        canvas_.commands.pass(target, [&] {
            for (const Purpose purpose : {Purpose::kDepth, Purpose::kChannel}) {
                for (const Slot slot : {Slot::kGround, Slot::kCutout, Slot::kFoliage, Slot::kWater}) {
                    if (purpose == Purpose::kDepth || slots.contains(slot)) world_.draw(slot, purpose);
                }
            }
            for (const FallingSlot& falling : kFallingSlots) {
                if (slots.contains(falling.slot) && canvas_.shot.frame.draws(falling.kind))
                    draw_falling(canvas_, camera_, falling, Purpose::kChannel, false);
            }
            const std::vector<Sprite> sprites = visible_sprites(canvas_, camera_, area_);
            if (slots.contains(Slot::kParticleMix) && !sprites.empty())
                draw_sprites(canvas_, camera_, sprites, Purpose::kChannel, false);
        });
        return target;
    }

private:
    const gpu::Image& depth() { return canvas_.cache.target("depth", VK_FORMAT_D32_SFLOAT, camera_.size); }
    bool water_reads_screen() { return world_.shows(Slot::kWater) && canvas_.material(Slot::kWater).reads_screen(); }

    /// All that lies behind the water and the rain.
    gpu::Target record_backdrop() {
        gpu::Commands& commands = canvas_.commands;
        // A shader can read the screen anywhere, so then all of the view is drawn behind the crop.
        const Rect area = water_reads_screen() ? Rect{Int2(0), camera_.size} : area_;
        const gpu::Target target{&canvas_.cache.target("colour", VK_FORMAT_R16G16B16A16_SFLOAT, camera_.size), &depth(),
                                 area};
        commands.timed("radiance", [&] { draw_radiance(canvas_, camera_); });
        if (canvas_.shot.frame.environment.light != Vec3(0))
            commands.timed("shadows", [&] { draw_shadows(canvas_, camera_); });
        commands.timed("terrain", [&] {
            draw_terrain(canvas_, area == area_ ? world_ : WorldView(canvas_, camera_, area, lamps_), target);
        });
        if (canvas_.shot.frame.draws_player) {
            commands.timed("body", [&] { commands.pass(target, [&] { draw_player(canvas_, camera_); }); });
        }
        commands.timed("sky", [&] { draw_sky(canvas_, camera_, target); });
        return {target.colour, target.depth, area_};
    }

    Canvas& canvas_;
    const Camera& camera_;
    Rect area_;
    std::vector<Vec4> lamps_;
    WorldView world_;
};

}  // namespace

const gpu::Image& record_world(Canvas& canvas, const Camera& camera, const Rect& area) {
    return FrameRecorder(canvas, camera, area).record_colour();
}

gpu::Target record_world_channel(Canvas& canvas, const ChannelRequest& request) {
    return FrameRecorder(canvas, request.camera, request.crop).record_channel(request.slots);
}

}  // namespace squall
