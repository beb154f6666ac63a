#include "render/renderer.h"

#include <cstring>

#include "render/passes.h"
#include "render/post.h"

namespace squall {
namespace {

constexpr size_t kHalfPixelBytes = 8;

size_t pixels_in(const Rect& area) {
    return static_cast<size_t>(area.size.x) * area.size.y;
}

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

struct Renderer::Parts {
    Parts(const DeviceChoice& choice, const std::string& spirv_folder)
        : device(choice), commands(device), cache(device, spirv_folder) {}

    void record(const Shot& shot, bool rehearsal, const std::function<void(Canvas&)>& passes) {
        cache.trim();
        commands.begin(rehearsal);
        Canvas canvas(commands, cache, shot);
        passes(canvas);
    }

    gpu::Device device;
    gpu::Commands commands;
    DeviceCache cache;
};

Renderer::Renderer(const DeviceChoice& choice, const std::string& spirv_cache_folder)
    : parts_(std::make_unique<Parts>(choice, spirv_cache_folder)) {}

Renderer::~Renderer() = default;

const DeviceInfo& Renderer::device_info() const {
    return parts_->device.info();
}

Picture Renderer::draw(const Shot& shot, Image::Depth depth) {
    const Camera camera = shot.camera();
    const Rect area = area_to_draw(shot.framing);
    const gpu::Buffer& readback = parts_->cache.buffer("pixels", pixels_in(area) * kHalfPixelBytes);
    const auto passes = [&](Canvas& canvas) {
        const gpu::Image& colour = FrameRecorder(canvas, camera, area).record_colour();
        canvas.commands.timed("readback", [&] { canvas.commands.download(colour, area, readback); });
    };

    Picture picture;
    Stopwatch recording;
    parts_->record(shot, false, passes);
    if (parts_->commands.made_pipelines()) {
        // lavapipe compiles a shader at its first draw. A rehearsal keeps that out of the passes' times.
        parts_->record(shot, true, passes);
        parts_->commands.submit();
        picture.compile_ms = recording.ms();
        recording = {};
        parts_->record(shot, false, passes);
    }
    const double record_ms = recording.ms();
    picture.passes = parts_->commands.submit();
    picture.passes.insert(picture.passes.begin(), {"record", record_ms});

    const DrawnLight light{readback.data<uint16_t>(), area};
    const Stopwatch blooming;
    picture.non_finite = first_non_finite(light, shot.framing.crop);
    if (depth == Image::Depth::kFloat) {
        picture.image = linear_image(light, shot.framing.crop);
        return picture;
    }
    const Glow glow = spread_glow(light, shot.framing);
    picture.passes.emplace_back("bloom", blooming.ms());
    const Stopwatch mapping;
    picture.image = tonemap(light, glow, shot.frame.environment.grade, shot.framing.crop);
    picture.passes.emplace_back("tonemap", mapping.ms());
    return picture;
}

Channel Renderer::draw_channel(const Shot& shot, const ChannelRequest& request) {
    Channel channel{Image(request.crop.size, Image::Depth::kFloat)};
    const gpu::Buffer& values = parts_->cache.buffer("pixels", channel.values.bytes.size());
    const gpu::Buffer& depths = parts_->cache.buffer("depths", pixels_in(request.crop) * sizeof(float));
    parts_->record(shot, false, [&](Canvas& canvas) {
        canvas.channel = request.name;
        const gpu::Target target = FrameRecorder(canvas, request.camera, request.crop).record_channel(request.slots);
        canvas.commands.download(*target.colour, request.crop, values);
        canvas.commands.download(*target.depth, request.crop, depths);
    });
    parts_->commands.submit();
    std::memcpy(channel.values.bytes.data(), values.data<uint8_t>(), channel.values.bytes.size());
    channel.depths.assign(depths.data<float>(), depths.data<float>() + pixels_in(request.crop));
    return channel;
}

std::vector<std::array<glm::vec4, 4>> Renderer::capture_motes(const Shot& shot, Slot slot) {
    using Corners = std::array<glm::vec4, 4>;
    const FallingSlot* falling = falling_slot(slot);
    if (falling == nullptr || !shot.frame.draws(falling->kind)) return {};
    const gpu::Buffer& corners = parts_->cache.buffer("corners", falling->instances * sizeof(Corners));
    parts_->record(shot, false, [&](Canvas& canvas) {
        canvas.capture = &corners;
        const gpu::Image& unused = canvas.cache.target("capture", VK_FORMAT_D32_SFLOAT, Int2(1));
        canvas.commands.pass({nullptr, &unused, {Int2(0), Int2(1)}},
                             [&] { draw_falling(canvas, shot.camera(), *falling, Purpose::kCapture, false); });
    });
    parts_->commands.submit();
    return {corners.data<Corners>(), corners.data<Corners>() + falling->instances};
}

}  // namespace squall
