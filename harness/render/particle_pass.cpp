#include <algorithm>

#include "render/passes.h"

namespace squall {
namespace {

constexpr int kBrightestGlow = 14;

void add_sprite(Mesh& mesh, const Sprite& sprite, int layer) {
    const Particles& look = *sprite.look;
    // The end of a life is faded, so that smoke does not pop.
    const double opacity = sprite.kind == WeatherKind::kNone ? std::min(1.0, 5 * (1 - sprite.age_share)) : 1;
    const glm::u8vec4 custom(std::min(look.glow, kBrightestGlow) * 255 / kBrightestGlow, sprite.needs_sky ? 255 : 0,
                             look.vertical ? 255 : 0, 0);
    for (const glm::vec2 uv : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
        mesh.vertices.push_back({.position = sprite.position,
                                 .uv = uv,
                                 .uv2 = {layer, sprite.size_nodes},
                                 .colour = Vec4(1, 1, 1, opacity) * 255.0,
                                 .custom0 = custom});
    }
    close_quad(mesh);
}

}  // namespace

Slot slot_of(const Sprite& sprite) {
    constexpr std::array kSlots{Slot::kParticleMix, Slot::kParticleAdd, Slot::kParticleSub};
    return kSlots[static_cast<size_t>(sprite.look->blend)];
}

std::vector<Sprite> visible_sprites(const Canvas& canvas, const Camera& camera, const Rect& pixels) {
    const Frustum frustum(camera, pixels);
    const auto distance = [&](const Sprite& sprite) { return glm::distance(sprite.position, camera.viewpoint.eye); };
    std::vector<Sprite> sprites = canvas.shot.frame.sprites;
    std::erase_if(sprites, [&](const Sprite& sprite) {
        const double reach = std::abs(sprite.size_nodes);
        return distance(sprite) - reach > canvas.shot.frame.environment.fog_end ||
               !frustum.may_see(sprite.position - reach, sprite.position + reach);
    });
    std::stable_sort(sprites.begin(), sprites.end(),
                     [&](const Sprite& a, const Sprite& b) { return distance(a) > distance(b); });
    return sprites;
}

void draw_sprites(Canvas& canvas, const Camera& camera, const std::vector<Sprite>& sprites, Purpose purpose,
                  bool has_lamps) {
    const SpriteLibrary::Sheet sheet = canvas.shot.sprites.sheet(sprites);
    std::map<Slot, Mesh> meshes;
    for (size_t i = 0; i < sprites.size(); ++i) {
        add_sprite(meshes[slot_of(sprites[i])], sprites[i], sheet.layers[i]);
    }
    for (auto& [slot, mesh] : meshes) {
        canvas.bind({slot, purpose, {{"sprites", sheet.texture}}, {{"has_lamps", Value::of(has_lamps)}}}, camera);
        canvas.draw_mesh(std::make_shared<const Mesh>(std::move(mesh)));
    }
}

}  // namespace squall
