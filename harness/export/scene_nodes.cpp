#include "export/scene_nodes.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "export/godot_text.h"

namespace squall::godot {
namespace {

using Properties = TextFile::Properties;

std::string lines_of(const Properties& properties) {
    std::string text;
    for (const auto& [name, value] : properties) text += fmt::format("{} = {}\n", name, value);
    return text;
}

void add_fog(const Fog& fog, Properties& properties) {
    properties.insert(properties.end(), {{"fog_enabled", "true"},
                                         {"fog_mode", fog.depths ? "1" : "0"},
                                         {"fog_light_color", colour_text(fog.colour)},
                                         {"fog_density", number_text(fog.density)},
                                         {"fog_sun_scatter", number_text(fog.sun_scatter)},
                                         {"fog_sky_affect", number_text(fog.sky_affect)},
                                         {"fog_height", number_text(fog.height)},
                                         {"fog_height_density", number_text(fog.height_density)}});
    if (!fog.depths) return;
    properties.insert(properties.end(), {{"fog_depth_curve", number_text(fog.depth_curve)},
                                         {"fog_depth_end", number_text(fog.depths->y)},
                                         {"fog_depth_begin", number_text(fog.depths->x)}});
}

}  // namespace

std::string TextFile::external(const std::string& type, const std::string& path) {
    const auto [entry, is_new] = external_ids_.try_emplace(path, external_ids_.size() + 1);
    if (is_new)
        externals_ += fmt::format("[ext_resource type=\"{}\" path=\"{}\" id=\"{}\"]\n", type, path, entry->second);
    return fmt::format("ExtResource(\"{}\")", entry->second);
}

std::string TextFile::internal(const std::string& type, const Properties& properties) {
    internals_ +=
        fmt::format("\n[sub_resource type=\"{}\" id=\"{}\"]\n{}", type, ++internal_count_, lines_of(properties));
    return fmt::format("SubResource(\"{}\")", internal_count_);
}

void TextFile::node(const std::string& name, const std::string& type, const Properties& properties) {
    std::string own = safe_name(name);
    for (size_t number = node_names_.size(); !node_names_.insert(own).second; ++number)
        own = fmt::format("{}_{}", safe_name(name), number);
    nodes_ += fmt::format("\n[node name=\"{}\" type=\"{}\"{}]\n{}", own, type, nodes_.empty() ? "" : " parent=\".\"",
                          lines_of(properties));
}

std::string TextFile::scene() const {
    return "[gd_scene format=3]\n\n" + externals_ + internals_ + nodes_;
}

std::string TextFile::resource(const std::string& type, const Properties& properties) const {
    return fmt::format("[gd_resource type=\"{}\" format=3]\n\n{}{}\n[resource]\n{}", type, externals_, internals_,
                       lines_of(properties));
}

void add_camera(TextFile& scene, const Camera& camera, const Lens& lens, double fov_degrees) {
    Properties properties{{"transform", transform_text(glm::inverse(camera.view))},
                          {"fov", number_text(fov_degrees)},
                          {"near", number_text(lens.near)},
                          {"far", number_text(lens.far)}};
    if (lens.orthogonal_height)
        properties.insert(properties.end(), {{"projection", "1"}, {"size", number_text(*lens.orthogonal_height)}});
    scene.node("camera", "Camera3D", properties);
}

void add_light(TextFile& scene, const LightNode& light, bool shadows) {
    const bool is_sun = light.kind == LightNode::Kind::kDirectional;
    const Vec3 up = std::abs(light.direction.y) < 0.99 ? Vec3(0, 1, 0) : Vec3(0, 0, 1);
    Properties properties{
        {"transform",
         transform_text(glm::inverse(glm::lookAtRH(light.position, light.position + light.direction, up)))},
        {"light_color", colour_text(light.colour)},
        {"light_energy", number_text(light.energy)},
        // Godot doubles this for the lights that have a position.
        {"light_specular", number_text(light.specular / (is_sun ? 1 : 2))}};
    if (is_sun && shadows) {
        properties.insert(properties.end(), {{"shadow_enabled", "true"},
                                             {"directional_shadow_mode", "0"},
                                             {"directional_shadow_max_distance", "48.0"}});
    }
    const std::string prefix = light.kind == LightNode::Kind::kOmni ? "omni_" : "spot_";
    if (!is_sun)
        properties.insert(properties.end(), {{prefix + "range", number_text(light.range)},
                                             {prefix + "attenuation", number_text(light.attenuation)}});
    if (light.kind == LightNode::Kind::kSpot) {
        properties.insert(properties.end(), {{"spot_angle", number_text(light.cone_degrees)},
                                             {"spot_angle_attenuation", number_text(light.cone_attenuation)}});
    }
    constexpr std::array kTypes{"DirectionalLight3D", "OmniLight3D", "SpotLight3D"};
    scene.node(is_sun ? "sun" : "lamp", kTypes[static_cast<size_t>(light.kind)], properties);
}

void add_environment(TextFile& scene, const Surroundings& around, const std::string& sky_material) {
    const bool has_sky = !sky_material.empty();
    Properties properties{{"background_mode", has_sky ? "2" : "1"},
                          {"background_color", colour_text(around.background)},
                          {"ambient_light_source", has_sky && !around.ambient ? "3" : "2"},
                          {"ambient_light_color", colour_text(around.ambient.value_or(around.background))},
                          {"reflected_light_source", has_sky && around.reflections ? "2" : "1"},
                          {"tonemap_mode", std::to_string(static_cast<int>(around.tone.kind))},
                          {"tonemap_exposure", number_text(around.tone.exposure)},
                          {around.tone.kind == ToneCurve::Kind::kAgx ? "tonemap_agx_white" : "tonemap_white",
                           number_text(around.tone.white)}};
    // Its radiance is 128 texels wide, as squall's is, and is filtered once and whole.
    if (has_sky)
        properties.emplace_back(
            "sky",
            scene.internal("Sky", {{"sky_material", sky_material}, {"process_mode", "1"}, {"radiance_size", "2"}}));
    if (around.fog) add_fog(*around.fog, properties);
    scene.node("environment", "WorldEnvironment", {{"environment", scene.internal("Environment", properties)}});
}

}  // namespace squall::godot
