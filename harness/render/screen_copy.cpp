#include "render/screen_copy.h"

#include <bit>

namespace squall {
namespace {

constexpr const char* kScreen = "hint_screen_texture";

/// A 2D screen has 8 bits in Godot, and each of its levels is rounded to them.
const gpu::Image& blurred_copy(Canvas& canvas, const gpu::Image& drawn, gpu::ImageShape shape) {
    shape.format = VK_FORMAT_R8G8B8A8_UNORM;
    const gpu::Image& screen = canvas.cache.target("blurred screen", shape);
    shape.format = VK_FORMAT_R32G32B32A32_SFLOAT;
    shape.size = shape.size_of(1);
    shape.levels = std::max(shape.levels - 1, 1U);
    const gpu::Image& between = canvas.cache.target("half blurred", shape);
    canvas.commands.blit(drawn, 0, screen, 0);
    Object blur{"blur", canvas.shot.shaders.named("engine/blur"), {}, unit_square()};
    for (uint32_t level = 1; level < screen.shape().levels; ++level) {
        const Camera camera{.size = screen.shape().size_of(level)};
        blur.transform = rectangle_transform(Vec2(0), camera.size);
        for (const bool across : {true, false}) {
            blur.uniforms = {{"axis", across ? Vec2(1, 0) : Vec2(0, 1)}, {"level", level - 1.0}};
            canvas.images[kScreen] = across ? &screen : &between;
            canvas.commands.pass(
                {.colour = across ? &between : &screen,
                 .area = {Int2(0), camera.size},
                 .level = across ? level - 1 : level},
                [&] { canvas.draw_object(blur, Purpose::kColour, camera, {}, across ? "#define UNROUNDED\n" : ""); });
        }
    }
    return screen;
}

}  // namespace

void copy_screen(Canvas& canvas, const gpu::Target& target, bool mipmaps) {
    gpu::ImageShape shape = target.colour->shape();
    if (mipmaps) shape.levels = std::bit_width(static_cast<uint32_t>(std::max(shape.size.x, shape.size.y)));
    const bool is_2d = target.depth == nullptr;
    const gpu::Image& screen = mipmaps && !is_2d ? canvas.cache.target("screen with mipmaps", shape)
                                                 : canvas.cache.target("screen", target.colour->shape());
    canvas.commands.copy(*target.colour, screen);
    canvas.commands.make_mipmaps(screen);
    canvas.images[kScreen] = &screen;
    if (is_2d && mipmaps) {
        // Nothing reads this, but the renderer searches it for a NaN, which 8 bits would lose.
        canvas.images["hint_unrounded_screen"] = &screen;
        const gpu::Image& blurred = blurred_copy(canvas, screen, shape);
        canvas.images[kScreen] = &blurred;
    }
    if (!is_2d) {
        // It goes into a colour image, since lavapipe cannot filter a depth image linearly.
        const gpu::Image& depth = canvas.cache.target("screen depth", VK_FORMAT_R32_SFLOAT, shape.size);
        const gpu::Buffer& between = canvas.cache.buffer("screen depth", sizeof(float) * shape.size.x * shape.size.y);
        canvas.commands.download(*target.depth, {Int2(0), shape.size}, between);
        canvas.commands.upload(between, depth, 0);
        canvas.images["hint_depth_texture"] = &depth;
    }
}

}  // namespace squall
