#include "gdshader/godot3.h"

#include <fmt/core.h>

#include <map>

namespace squall::gdshader {

std::optional<std::string> godot3_advice(const std::string& name, const std::string& shader_type) {
    // A name that changed in one type of shader only has that type before it.
    static const std::map<std::string, std::string> kAdvice{
        {"SCREEN_TEXTURE", "declare `uniform sampler2D SCREEN_TEXTURE : hint_screen_texture, filter_linear_mipmap;`"},
        {"DEPTH_TEXTURE", "declare `uniform sampler2D DEPTH_TEXTURE : hint_depth_texture;`"},
        {"NORMAL_ROUGHNESS_TEXTURE",
         "declare `uniform sampler2D NORMAL_ROUGHNESS_TEXTURE : hint_normal_roughness_texture;`"},
        {"WORLD_MATRIX", "use MODEL_MATRIX"},
        {"WORLD_NORMAL_MATRIX", "use MODEL_NORMAL_MATRIX"},
        {"CAMERA_MATRIX", "use INV_VIEW_MATRIX"},
        {"INV_CAMERA_MATRIX", "use VIEW_MATRIX"},
        {"NORMALMAP", "use NORMAL_MAP"},
        {"NORMALMAP_DEPTH", "use NORMAL_MAP_DEPTH"},
        {"TRANSMISSION", "use BACKLIGHT"},
        {"ALPHA_SCISSOR", "use ALPHA_SCISSOR_THRESHOLD"},
        {"CLEARCOAT_GLOSS", "use CLEARCOAT_ROUGHNESS, which is 1.0 minus it"},
        {"canvas_item MODULATE", "use COLOR, or pass the colour in a uniform"},
        {"canvas_item EXTRA_MATRIX", "use MODEL_MATRIX, which includes it"},
        {"canvas_item PROJECTION_MATRIX", "use SCREEN_MATRIX * CANVAS_MATRIX"},
        {"canvas_item LIGHT_VEC", "use LIGHT_DIRECTION, or LIGHT_POSITION and LIGHT_VERTEX"},
        {"canvas_item LIGHT_HEIGHT", "use LIGHT_POSITION.z"},
        {"canvas_item LIGHT_UV", "use LIGHT_COLOR, which has the light's texture in it"},
        {"canvas_item SHADOW_COLOR", "use SHADOW_MODULATE"},
        {"canvas_item SHADOW_VEC", "use SHADOW_VERTEX in fragment()"},
        {"particles vertex", "use start() and process()"},
        {"fog EXTENTS", "use SIZE, which is twice it"},
        {"hint_color", "use source_color"},
        {"hint_albedo", "use source_color"},
        {"hint_black_albedo", "use source_color, hint_default_black"},
        {"hint_black", "use hint_default_black"},
        {"hint_white", "use hint_default_white"},
        {"hint_transparent", "use hint_default_transparent"},
        {"hint_aniso", "use hint_anisotropy"},
        {"depth_draw_alpha_prepass", "use depth_prepass_alpha"},
        {"depth_test_disable", "use depth_test_disabled"},
        {"diffuse_oren_nayar", "use diffuse_burley"},
        {"specular_blinn", "use specular_schlick_ggx"},
        {"specular_phong", "use specular_schlick_ggx"},
        {"async_visible", "leave it out"},
        {"async_hidden", "leave it out"}};
    auto found = kAdvice.find(name);
    if (found == kAdvice.end()) found = kAdvice.find(shader_type + " " + name);
    if (found == kAdvice.end()) return std::nullopt;
    return fmt::format("\"{}\" is gone from Godot 4; {}", name, found->second);
}

}  // namespace squall::gdshader
