#include "base/text.h"
#include "gdshader/builtins.h"

namespace squall::gdshader {
namespace {

/// A type, then the names that have it. A `*` marks one that a shader may write.
BuiltinVariables variables(const std::string& table) {
    BuiltinVariables result;
    Type type;
    for (const std::string& word : split(table, " ")) {
        if (const std::optional<Type> named = builtin_type(word)) {
            type = *named;
        } else {
            result[word.substr(word.starts_with('*') ? 1 : 0)] = {type, word.starts_with('*')};
        }
    }
    return result;
}

/// Modes joined by `|` exclude one another.
ModeGroups modes(const std::string& table) {
    ModeGroups groups;
    for (const std::string& group : split(table, " ")) groups.push_back(split(group, "|"));
    return groups;
}

ShaderKind spatial() {
    const std::string camera =
        " mat4 MODEL_MATRIX VIEW_MATRIX INV_VIEW_MATRIX INV_PROJECTION_MATRIX vec2 VIEWPORT_SIZE ";
    const std::string placement =
        " mat3 MODEL_NORMAL_MATRIX vec3 NODE_POSITION_WORLD NODE_POSITION_VIEW CAMERA_POSITION_WORLD "
        "CAMERA_DIRECTION_WORLD"
        " EYE_OFFSET uint CAMERA_VISIBLE_LAYERS int VIEW_INDEX VIEW_MONO_LEFT VIEW_RIGHT ";
    return {
        variables("float TIME PI TAU E CLIP_SPACE_FAR EXPOSURE bool IS_MULTIVIEW OUTPUT_IS_SRGB IN_SHADOW_PASS"),
        {{"vertex",
          variables(camera + placement +
                    "vec3 *VERTEX *NORMAL *TANGENT *BINORMAL vec2 *UV *UV2 vec4 *POSITION *COLOR INSTANCE_CUSTOM"
                    " BONE_WEIGHTS CUSTOM0 CUSTOM1 CUSTOM2 CUSTOM3 uvec4 BONE_INDICES float *POINT_SIZE *ROUGHNESS"
                    " *Z_CLIP_SCALE int INSTANCE_ID VERTEX_ID mat4 *PROJECTION_MATRIX *MODELVIEW_MATRIX"
                    " MAIN_CAM_INV_VIEW_MATRIX mat3 *MODELVIEW_NORMAL_MATRIX")},
         {"fragment",
          variables(camera + placement +
                    "mat4 PROJECTION_MATRIX vec3 VERTEX VIEW *LIGHT_VERTEX *NORMAL *TANGENT *BINORMAL *NORMAL_MAP"
                    " *BENT_NORMAL_MAP *ALBEDO *BACKLIGHT *EMISSION vec4 FRAGCOORD COLOR *SSS_TRANSMITTANCE_COLOR *FOG"
                    " *RADIANCE *IRRADIANCE bool FRONT_FACING vec2 UV UV2 SCREEN_UV POINT_COORD *ANISOTROPY_FLOW"
                    " *ALPHA_TEXTURE_COORDINATE float *NORMAL_MAP_DEPTH *ALPHA *PREMUL_ALPHA_FACTOR *METALLIC *SPECULAR"
                    " *ROUGHNESS *RIM *RIM_TINT *CLEARCOAT *CLEARCOAT_ROUGHNESS *ANISOTROPY *SSS_STRENGTH"
                    " *SSS_TRANSMITTANCE_DEPTH *SSS_TRANSMITTANCE_BOOST *AO *AO_LIGHT_AFFECT *DEPTH"
                    " *ALPHA_SCISSOR_THRESHOLD *ALPHA_HASH_SCALE *ALPHA_ANTIALIASING_EDGE")},
         {"light",
          variables(
              camera +
              "mat4 PROJECTION_MATRIX vec4 FRAGCOORD vec2 UV UV2 SCREEN_UV vec3 NORMAL VIEW LIGHT LIGHT_COLOR ALBEDO"
              " BACKLIGHT *DIFFUSE_LIGHT *SPECULAR_LIGHT float SPECULAR_AMOUNT ATTENUATION METALLIC ROUGHNESS *ALPHA"
              " bool LIGHT_IS_DIRECTIONAL")}},
        modes("blend_mix|blend_add|blend_sub|blend_mul|blend_premul_alpha "
              "depth_draw_opaque|depth_draw_always|depth_draw_never"
              " depth_prepass_alpha depth_test_default|depth_test_disabled|depth_test_inverted sss_mode_skin"
              " cull_back|cull_front|cull_disabled unshaded wireframe "
              "diffuse_lambert|diffuse_lambert_wrap|diffuse_burley|diffuse_toon"
              " specular_schlick_ggx|specular_toon|specular_disabled skip_vertex_transform world_vertex_coords"
              " ensure_correct_normals shadows_disabled ambient_light_disabled shadow_to_opacity vertex_lighting "
              "particle_trails"
              " alpha_to_coverage alpha_to_coverage_and_one debug_shadow_splits fog_disabled "
              "specular_occlusion_disabled"),
        modes("read write write_depth_fail compare_always|compare_less|compare_equal|compare_less_or_equal|"
              "compare_greater|compare_not_equal|compare_greater_or_equal"),
        17};
}

ShaderKind sky() {
    std::string lights;
    for (const std::string light : {" LIGHT0", " LIGHT1", " LIGHT2", " LIGHT3"}) {
        lights += join({" bool", "_ENABLED vec3", "_DIRECTION", "_COLOR float", "_ENERGY", "_SIZE"}, light);
    }
    return {variables("float TIME PI TAU E vec3 POSITION samplerCube RADIANCE bool AT_HALF_RES_PASS "
                      "AT_QUARTER_RES_PASS AT_CUBEMAP_PASS" +
                      lights),
            {{"sky", variables("vec3 *COLOR EYEDIR float *ALPHA vec2 SCREEN_UV SKY_COORDS vec4 FRAGCOORD HALF_RES_COLOR"
                               " QUARTER_RES_COLOR *FOG")}},
            modes("use_half_res_pass use_quarter_res_pass disable_fog use_debanding")};
}

ShaderKind canvas_item() {
    const std::string shared =
        " vec2 UV SCREEN_UV POINT_COORD TEXTURE_PIXEL_SIZE vec4 FRAGCOORD SPECULAR_SHININESS sampler2D TEXTURE ";
    return {
        variables("float TIME PI TAU E"),
        {{"vertex",
          variables("vec2 *VERTEX *UV TEXTURE_PIXEL_SIZE vec4 *COLOR INSTANCE_CUSTOM CUSTOM0 CUSTOM1 float *POINT_SIZE"
                    " mat4 MODEL_MATRIX CANVAS_MATRIX SCREEN_MATRIX int INSTANCE_ID VERTEX_ID bool AT_LIGHT_PASS")},
         {"fragment",
          variables(shared + "vec2 *VERTEX *SHADOW_VERTEX SCREEN_PIXEL_SIZE vec3 *LIGHT_VERTEX *NORMAL *NORMAL_MAP"
                             " float *NORMAL_MAP_DEPTH vec4 *COLOR REGION_RECT sampler2D NORMAL_TEXTURE"
                             " SPECULAR_SHININESS_TEXTURE bool AT_LIGHT_PASS")},
         {"light",
          variables(shared + "vec3 NORMAL LIGHT_POSITION LIGHT_DIRECTION LIGHT_VERTEX vec4 COLOR LIGHT_COLOR *LIGHT"
                             " *SHADOW_MODULATE float LIGHT_ENERGY bool LIGHT_IS_DIRECTIONAL")}},
        modes("blend_mix|blend_add|blend_sub|blend_mul|blend_premul_alpha|blend_disabled unshaded light_only"
              " skip_vertex_transform world_vertex_coords"),
        {},
        23};
}

ShaderKind particles() {
    const std::string shared =
        "vec4 *COLOR *CUSTOM *USERDATA1 *USERDATA2 *USERDATA3 *USERDATA4 *USERDATA5 *USERDATA6"
        " vec3 *VELOCITY EMITTER_VELOCITY float *MASS LIFETIME DELTA INTERPOLATE_TO_END AMOUNT_RATIO"
        " mat4 *TRANSFORM EMISSION_TRANSFORM uint NUMBER INDEX RANDOM_SEED FLAG_EMIT_POSITION FLAG_EMIT_ROT_SCALE"
        " FLAG_EMIT_VELOCITY FLAG_EMIT_COLOR FLAG_EMIT_CUSTOM bool *ACTIVE ";
    return {variables("float TIME PI TAU E"),
            {{"start",
              variables(shared + "RESTART_POSITION RESTART_ROT_SCALE RESTART_VELOCITY RESTART_COLOR RESTART_CUSTOM")},
             {"process",
              variables(shared + "RESTART COLLIDED vec3 COLLISION_NORMAL ATTRACTOR_FORCE float COLLISION_DEPTH")}},
            modes("collision_use_scale disable_force disable_velocity keep_data")};
}

ShaderKind fog() {
    return {variables("float TIME PI TAU E"),
            {{"fog", variables("vec3 WORLD_POSITION OBJECT_POSITION UVW SIZE *ALBEDO *EMISSION float SDF *DENSITY")}}};
}

}  // namespace

const std::map<std::string, ShaderKind>& shader_kinds() {
    static const std::map<std::string, ShaderKind> kKinds{{"spatial", spatial()},
                                                          {"sky", sky()},
                                                          {"canvas_item", canvas_item()},
                                                          {"particles", particles()},
                                                          {"fog", fog()}};
    return kKinds;
}

}  // namespace squall::gdshader
