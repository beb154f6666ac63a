// A material scene's [[light]] and [environment] tables.
#include <fmt/core.h>

#include "scene/stage_spec.h"

namespace squall {
namespace {

constexpr Limits kPlace{-1e7, 1e7};
constexpr Limits kAmount{0, 1e6};

Vec3 linear_colour(const Item& item) {
    return srgb_to_linear(Vec3(read_colour(item)));
}

Vec3 read_direction(Fields& fields, const Item& table, const Vec3& position) {
    const Item* direction = fields.find("direction");
    const Item* target = fields.find("look_at");
    if ((direction == nullptr) == (target == nullptr))
        table.fail(R"(this light needs "direction" or "look_at", and not both)");
    const Vec3 toward = direction != nullptr ? direction->as_vec3(kPlace) : target->as_vec3(kPlace) - position;
    if (glm::length(toward) < 1e-9) (direction != nullptr ? direction : target)->fail("that points the light nowhere");
    return glm::normalize(toward);
}

LightNode read_light(const Item& table) {
    Fields fields(table);
    LightNode light;
    if (const Item* type = fields.find("type"))
        light.kind = static_cast<LightNode::Kind>(type->as_choice({"directional", "omni", "spot"}));
    if (const Item* position = fields.find("position")) light.position = position->as_vec3(kPlace);
    if (const Item* colour = fields.find("color")) light.colour = linear_colour(*colour);
    light.energy = fields.number("energy", kAmount, light.energy);
    light.specular = fields.number("specular", kAmount, light.specular);
    if (light.kind != LightNode::Kind::kOmni) light.direction = read_direction(fields, table, light.position);
    if (light.kind != LightNode::Kind::kDirectional) {
        light.range = fields.number("range", {1e-3, 1e6}, light.range);
        light.attenuation = fields.number("attenuation", {-10, 10}, light.attenuation);
    }
    if (light.kind == LightNode::Kind::kSpot) {
        light.cone_degrees = fields.number("angle", {0.1, 180}, light.cone_degrees);
        light.cone_attenuation = fields.number("angle_attenuation", {1e-4, 1e4}, light.cone_attenuation);
    }
    fields.finish();
    return light;
}

Fog read_fog(const Item& table) {
    Fields fields(table);
    Fog fog{srgb_to_linear(Vec3(0.518, 0.553, 0.608))};
    if (const Item* colour = fields.find("color")) fog.colour = linear_colour(*colour);
    if (const Item* depths = fields.find("depth")) {
        const Vec2 ends(depths->as_list(2)[0].as_number(kAmount), depths->items[1].as_number(kAmount));
        if (ends.x >= ends.y) depths->fail("depth fog must begin before it ends");
        fog.depths = ends;
        fog.depth_curve = fields.number("curve", {1e-3, 1e3}, fog.depth_curve);
    }
    fog.density = fields.number("density", kAmount, fog.depths ? 1 : fog.density);
    fog.height = fields.number("height", kPlace, fog.height);
    fog.height_density = fields.number("height_density", {-1e3, 1e3}, fog.height_density);
    fog.sun_scatter = fields.number("sun_scatter", kAmount, fog.sun_scatter);
    fog.sky_affect = fields.number("sky_affect", {0, 1}, fog.sky_affect);
    fields.finish();
    return fog;
}

}  // namespace

Vec4 read_colour(const Item& item) {
    if (item.kind != Item::Kind::kList) return item.as_colour();
    if (item.items.size() != 3 && item.items.size() != 4)
        item.expected(R"(a colour: "#rrggbb", or three or four numbers)");
    Vec4 colour(1);
    for (int i = 0; i < std::ssize(item.items); ++i) colour[i] = item.items[i].as_number(kAmount);
    return colour;
}

std::vector<LightNode> read_lights(const Item& list) {
    if (list.as_list().size() > kMaxLights) list.fail(fmt::format("a scene can have up to {} lights", kMaxLights));
    std::vector<LightNode> lights;
    for (const Item& table : list.items) lights.push_back(read_light(table));
    return lights;
}

void read_surroundings(const Item& table, StageSpec& stage) {
    Fields fields(table);
    Surroundings& around = stage.surroundings;
    if (const Item* background = fields.find("background")) {
        around.background = linear_colour(*background);
        stage.has_background = true;
    }
    if (const Item* ambient = fields.find("ambient"))
        around.ambient = linear_colour(*ambient) * fields.number("ambient_energy", kAmount, 1);
    around.reflections = fields.flag("reflections", around.reflections);
    if (const Item* fog = fields.find("fog")) around.fog = read_fog(*fog);
    ToneCurve& tone = around.tone;
    if (const Item* curve = fields.find("tonemap"))
        tone.kind = static_cast<ToneCurve::Kind>(curve->as_choice({"linear", "reinhard", "filmic", "aces", "agx"}));
    tone.exposure = fields.number("exposure", kAmount, tone.exposure);
    tone.white = fields.number("white", kAmount, tone.kind == ToneCurve::Kind::kAgx ? 16.29 : tone.white);
    fields.finish();
}

}  // namespace squall
