#include "render/passes.h"

namespace squall {

void draw_terrain(Canvas& canvas, const WorldView& world, gpu::Target target) {
    constexpr std::array kSlots{Slot::kCutout, Slot::kFoliage, Slot::kGround};
    target.clear = true;
    canvas.commands.pass(target, [&] {
        // Depth first, so that each pixel is shaded once.
        for (const Slot slot : kSlots) world.draw(slot, Purpose::kDepth);
        for (const Slot slot : kSlots) world.draw(slot, Purpose::kColourOverDepth);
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
