#include "render/renderer.h"

#include <cstring>

#include "render/passes.h"
#include "render/post.h"
#include "render/world_frame.h"

namespace squall {
namespace {

constexpr size_t kHalfPixelBytes = 8;

size_t pixels_in(const Rect& area) {
    return static_cast<size_t>(area.size.x) * area.size.y;
}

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
        const gpu::Image& colour = record_world(canvas, camera, area);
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
        const gpu::Target target = record_world_channel(canvas, request);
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
