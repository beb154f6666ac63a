#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "render/stage_frame.h"

namespace squall {
namespace {

/// What a GGX surface reflects of an even sky: weighted by Schlick's term in x, and in all in y.
glm::vec2 facet_response(float n_v, float roughness) {
    constexpr int kTilts = 16;
    constexpr std::array kTurns{0.9808F, 0.8315F, 0.5556F, 0.1951F, -0.1951F, -0.5556F, -0.8315F, -0.9808F};
    const float alpha = roughness * roughness;
    const float sideways = std::sqrt(1 - n_v * n_v);
    const auto unmasked = [&](float cosine) { return cosine / (cosine * (1 - alpha / 2) + alpha / 2); };
    glm::vec2 sum(0);
    for (int tilt = 0; tilt < kTilts; ++tilt) {
        const float share = (static_cast<float>(tilt) + 0.5F) / kTilts;
        const float n_h = std::sqrt((1 - share) / (1 + (alpha * alpha - 1) * share));
        for (const float turn : kTurns) {
            const float v_h = sideways * std::sqrt(std::max(1 - n_h * n_h, 0.0F)) * turn + n_v * n_h;
            const float n_l = 2 * v_h * n_h - n_v;
            const float left = 1 - v_h;
            if (n_l > 0)
                sum += glm::vec2(left * left * left * left * left, 1) *
                       (unmasked(n_v) * unmasked(n_l) * v_h / (n_h * n_v));
        }
    }
    return sum / static_cast<float>(kTilts * kTurns.size());
}

TexturePtr facet_table() {
    constexpr int kSide = 48;
    std::vector<uint8_t> bytes(sizeof(glm::vec4) * kSide * kSide);
    for (int i = 0; i < kSide * kSide; ++i) {
        const glm::vec2 at = (glm::vec2(Int2(i % kSide, i / kSide)) + 0.5F) / float{kSide};
        const glm::vec4 texel(facet_response(at.x, at.y), 0, 1);
        std::memcpy(&bytes[i * sizeof texel], &texel, sizeof texel);
    }
    return std::make_shared<const Texture>(Texture{Texture::Format::kRgbaFloat, Int2(kSide), 1, {bytes}});
}

void set_fog(const Fog& fog, Values& engine) {
    engine.insert({{"has_fog", 1.0},
                   {"fog_colour", fog.colour},
                   {"fog_density", fog.density},
                   {"fog_depths", Vec3(fog.depths.value_or(Vec2(0)), fog.depth_curve)},
                   {"fog_height", Vec2(fog.height, fog.height_density)},
                   {"fog_sun_scatter", fog.sun_scatter},
                   {"fog_sky_affect", fog.sky_affect}});
}

}  // namespace

void set_stage_lights(Canvas& canvas, const Camera& camera) {
    static const TexturePtr kFacets = facet_table();
    const Stage& stage = *canvas.shot.stage;
    const Surroundings& around = stage.surroundings;
    Values& engine = canvas.engine;
    canvas.images["facet_table"] = &canvas.cache.texture(kFacets);
    engine["ambient_is_sky"] = Value::of(stage.sky && !around.ambient);
    engine["ambient_light"] = around.ambient.value_or(around.background);
    engine["reflects_sky"] = Value::of(stage.sky && around.reflections);
    if (around.fog) set_fog(*around.fog, engine);

    std::vector<LightNode> lights = stage.lights;
    const auto suns_end = std::stable_partition(lights.begin(), lights.end(), [](const LightNode& light) {
        return light.kind == LightNode::Kind::kDirectional;
    });
    canvas.defines =
        fmt::format("#define LIGHT_COUNT {}\n#define SUN_COUNT {}\n", lights.size(), suns_end - lights.begin());
    for (const LightNode& light : lights) {
        const bool is_spot = light.kind == LightNode::Kind::kSpot;
        engine["light_places"].append({Vec3(camera.view * Vec4(light.position, 1)), 1 / light.range});
        engine["light_axes"].append(
            {Vec3(camera.view * Vec4(-light.direction, 0)), std::cos(radians(light.cone_degrees))});
        engine["light_colours"].append({light.colour, light.energy});
        engine["light_shapes"].append({light.attenuation, is_spot ? 1 / light.cone_attenuation : 0, light.specular, 0});
    }
}

}  // namespace squall
