#include "render/passes.h"

namespace squall {

void draw_terrain(Canvas& canvas, const WorldView& world, gpu::Target target) {
    target.clear = true;
    canvas.commands.pass(target, [&] {
        // The ground is dear to shade, so all depth comes first and each of its pixels is shaded once. Foliage
        // is cheap, and its depth costs nearly as much as its colour, so it is drawn in one go.
        world.draw(Slot::kGround, Purpose::kDepth);
        world.draw(Slot::kCutout, Purpose::kDepth);
        world.draw(Slot::kSolidIce, Purpose::kDepth);
        world.draw(Slot::kFoliage, Purpose::kColour);
        world.draw(Slot::kCutout, Purpose::kColourOverDepth);
        world.draw(Slot::kGround, Purpose::kColourOverDepth);
        world.draw(Slot::kSolidIce, Purpose::kColourOverDepth);
    });
}

void draw_ice(Canvas& canvas, const WorldView& world, const gpu::Target& target) {
    const gpu::PipelineState state = canvas.material(Slot::kIce).pipeline_state(Purpose::kColour);
    // Ice that hides ice is dear enough for its depth to come first too.
    const bool hides = state.blend == gpu::Blend::kOpaque && state.depth_write;
    canvas.commands.pass(target, [&] {
        if (hides) world.draw(Slot::kIce, Purpose::kDepth);
        world.draw(Slot::kIce, hides ? Purpose::kColourOverDepth : Purpose::kColour);
    });
}

}  // namespace squall
