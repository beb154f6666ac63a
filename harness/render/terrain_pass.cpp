#include "render/passes.h"

namespace squall {

void draw_terrain(Canvas& canvas, const WorldView& world, gpu::Target target) {
    target.clear = true;
    canvas.commands.pass(target, [&] {
        // The ground is dear to shade, so all depth comes first and each of its pixels is shaded once. Foliage
        // is cheap, and its depth costs nearly as much as its colour, so it is drawn in one go.
        world.draw(Slot::kGround, Purpose::kDepth);
        world.draw(Slot::kCutout, Purpose::kDepth);
        world.draw(Slot::kFoliage, Purpose::kColour);
        world.draw(Slot::kCutout, Purpose::kColourOverDepth);
        world.draw(Slot::kGround, Purpose::kColourOverDepth);
    });
}

void copy_screen(Canvas& canvas, const gpu::Target& target) {
    for (const auto& [hint, image] :
         {std::pair{"hint_screen_texture", target.colour}, {"hint_depth_texture", target.depth}}) {
        const gpu::Image& copy = canvas.cache.target(hint, image->shape().format, image->shape().size);
        canvas.commands.copy(*image, copy);
        canvas.images[hint] = &copy;
    }
}

}  // namespace squall
