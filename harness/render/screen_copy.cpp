#include "render/screen_copy.h"

#include <bit>

namespace squall {
namespace {

constexpr const char* kScreen = "hint_screen_texture";

void blur_levels(Canvas& canvas, const gpu::Image& screen) {
    const gpu::Image& between = canvas.cache.target("half blurred", screen.shape());
    Object blur{"blur", canvas.shot.shaders.named("engine/blur"), {}, unit_square()};
    for (uint32_t level = 1; level < screen.shape().levels; ++level) {
        const Camera camera{.size = screen.shape().size_of(level)};
        blur.transform = rectangle_transform(Vec2(0), camera.size);
        for (const bool across : {true, false}) {
            blur.uniforms = {{"axis", across ? Vec2(1, 0) : Vec2(0, 1)}, {"level", across ? level - 1.0 : level}};
            canvas.images[kScreen] = across ? &screen : &between;
            canvas.commands.pass(
                {.colour = across ? &between : &screen, .area = {Int2(0), camera.size}, .level = level},
                [&] { canvas.draw_object(blur, Purpose::kColour, camera); });
        }
    }
}

}  // namespace

void copy_screen(Canvas& canvas, const gpu::Target& target, bool mipmaps) {
    gpu::ImageShape shape = target.colour->shape();
    if (mipmaps) shape.levels = std::bit_width(static_cast<uint32_t>(std::max(shape.size.x, shape.size.y)));
    const gpu::Image& screen = canvas.cache.target(mipmaps ? "screen with mipmaps" : "screen", shape);
    canvas.commands.copy(*target.colour, screen);
    if (target.depth == nullptr) {
        blur_levels(canvas, screen);
    } else {
        canvas.commands.make_mipmaps(screen);
        const gpu::Image& depth = canvas.cache.target("screen depth", target.depth->shape());
        canvas.commands.copy(*target.depth, depth);
        canvas.images["hint_depth_texture"] = &depth;
    }
    canvas.images[kScreen] = &screen;
}

}  // namespace squall
