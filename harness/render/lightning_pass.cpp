#include "render/passes.h"

namespace squall {

void draw_bolts(Canvas& canvas, const Camera& camera) {
    static const std::shared_ptr<const Mesh> kQuad = repeated_quads(1);
    for (const FrameState::Bolt& bolt : canvas.shot.frame.bolts) {
        const TexturePtr texture = canvas.shot.sprites.file(bolt.strike.texture);
        Values inputs{{"bolt_has_texture", Value::of(texture != nullptr)},
                      {"bolt_height", bolt.strike.height_nodes},
                      {"bolt_brightness", bolt.brightness},
                      {"bolt_seed", bolt.seed}};
        if (texture) inputs["bolt_texture"] = texture;
        canvas.bind({Slot::kLightning, Purpose::kColour, inputs, {}, translation(bolt.strike.foot)}, camera);
        canvas.draw_mesh(kQuad);
    }
}

}  // namespace squall
