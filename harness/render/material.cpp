#include "render/material.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.h"
#include "base/text.h"
#include "gdshader/spirv.h"
#include "world/mesh.h"

namespace squall {
namespace {

using gdshader::Shader;
using gdshader::Stage;

enum EngineText : uint8_t { kFrame, kVertexMain, kLighting, kFragmentMain };

std::vector<std::string> engine_texts(ShaderLibrary& library, Slot slot) {
    const bool sky = slot == Slot::kSky;
    return {library.engine_text("frame.glsl"), library.engine_text(sky ? "sky.vert" : "spatial.vert"),
            sky ? "" : library.engine_text("lighting.glsl"), library.engine_text(sky ? "sky.frag" : "spatial.frag")};
}

gpu::VertexLayout vertex_layout() {
    return {sizeof(Vertex),
            {{0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, position)},
             {1, 0, VK_FORMAT_R8G8B8A8_SNORM, offsetof(Vertex, normal)},
             {2, 0, VK_FORMAT_R8G8B8A8_SNORM, offsetof(Vertex, tangent)},
             {3, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(Vertex, uv)},
             {4, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(Vertex, uv2)},
             {5, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(Vertex, colour)},
             {6, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(Vertex, custom0)}}};
}

void refuse_undrawn_features(const Shader& shader) {
    static const std::vector<std::string> kUndrawn = split(
        "RIM RIM_TINT CLEARCOAT CLEARCOAT_ROUGHNESS ANISOTROPY ANISOTROPY_FLOW SSS_STRENGTH SSS_TRANSMITTANCE_COLOR"
        " SSS_TRANSMITTANCE_DEPTH SSS_TRANSMITTANCE_BOOST BENT_NORMAL_MAP LIGHT_VERTEX DEPTH ALPHA_HASH_SCALE"
        " ALPHA_ANTIALIASING_EDGE ALPHA_TEXTURE_COORDINATE PREMUL_ALPHA_FACTOR POINT_SIZE POINT_COORD Z_CLIP_SCALE"
        " HALF_RES_COLOR QUARTER_RES_COLOR wireframe diffuse_toon diffuse_lambert_wrap specular_toon vertex_lighting"
        " shadow_to_opacity depth_prepass_alpha depth_test_inverted alpha_to_coverage alpha_to_coverage_and_one"
        " use_half_res_pass use_quarter_res_pass use_debanding hint_normal_roughness_texture",
        " ");
    const auto refuse_if = [&](bool undrawn, const std::string& what, const gdshader::Position& at) {
        if (undrawn) shader.sources.fail(at, fmt::format("squall does not draw {}", what));
    };
    const auto check = [&](const std::string& name, const gdshader::Position& at) {
        refuse_if(std::find(kUndrawn.begin(), kUndrawn.end(), name) != kUndrawn.end() ||
                      (name == "RADIANCE" && shader.type == "sky"),
                  name, at);
    };
    for (const auto& [mode, at] : shader.render_modes) check(mode, at);
    for (const auto& [function, names] : shader.builtins_used) {
        for (const auto& [name, at] : names) check(name, at);
    }
    for (const gdshader::Uniform& uniform : shader.uniforms) {
        if (!uniform.used || uniform.type.base != gdshader::Base::kSampler) continue;
        const std::string type = uniform.type.spelling();
        refuse_if(type != "sampler2D" && type != "sampler2DArray", "with a " + type, uniform.at);
        for (const std::string& hint : uniform.hints) {
            check(hint, uniform.at);
            refuse_if(contains(hint, "mipmap") && uniform.hints.contains("hint_screen_texture"),
                      "a screen texture with mipmaps", uniform.at);
        }
    }
}

std::string defines_for(Purpose purpose, const std::string& channel) {
    switch (purpose) {
        case Purpose::kDepth:
        case Purpose::kShadow: return "#define PASS_DEPTH\n";
        case Purpose::kCapture: return "#define PASS_CAPTURE\n";
        case Purpose::kRadiance: return "#define PASS_RADIANCE\n";
        case Purpose::kChannel: break;
        default: return "#define PASS_COLOUR\n";
    }
    const bool standard = std::find(kChannelNames.begin(), kChannelNames.end(), channel) != kChannelNames.end();
    return fmt::format("#define PASS_CHANNEL\n#define CHANNEL_{}\n// {}\n", standard ? channel : "probe", channel);
}

}  // namespace

Material::Material(const gpu::Device& device, ShaderLibrary& library, Slot slot, std::string cache_folder)
    : device_(device),
      shader_(library.shader(slot)),
      engine_texts_(engine_texts(library, slot)),
      cache_folder_(std::move(cache_folder)) {
    refuse_undrawn_features(*shader_);
}

std::string Material::key(ShaderLibrary& library, Slot slot) {
    std::string key = content_hash(join(engine_texts(library, slot), "\n"));
    for (const auto& file : library.shader(slot)->sources.files) key += file.path + content_hash(file.text);
    return key;
}

bool Material::reads_screen() const {
    return std::any_of(shader_->uniforms.begin(), shader_->uniforms.end(), [](const gdshader::Uniform& uniform) {
        return uniform.used &&
               (uniform.hints.contains("hint_screen_texture") || uniform.hints.contains("hint_depth_texture"));
    });
}

bool Material::has_holes() const {
    return shader_->discards || shader_->uses("fragment", "ALPHA_SCISSOR_THRESHOLD");
}

gpu::Blend Material::blend() const {
    if (shader_->has_mode("blend_add")) return gpu::Blend::kAdd;
    if (shader_->has_mode("blend_sub")) return gpu::Blend::kSubtract;
    if (shader_->has_mode("blend_mul")) return gpu::Blend::kMultiply;
    if (shader_->has_mode("blend_premul_alpha")) return gpu::Blend::kPremultiplied;
    const bool has_alpha = shader_->uses("fragment", "ALPHA") && !shader_->uses("fragment", "ALPHA_SCISSOR_THRESHOLD");
    return has_alpha ? gpu::Blend::kMix : gpu::Blend::kOpaque;
}

gpu::PipelineState Material::pipeline_state(Purpose purpose) const {
    const Shader& shader = *shader_;
    gpu::PipelineState state;
    state.depth_test = VK_COMPARE_OP_GREATER_OR_EQUAL;
    if (shader.type == "sky") return state;

    if (!shader.has_mode("cull_disabled"))
        state.cull = shader.has_mode("cull_front") ? VK_CULL_MODE_FRONT_BIT : VK_CULL_MODE_BACK_BIT;
    state.depth_write = true;
    state.colour_write = purpose != Purpose::kDepth;
    state.depth_clamp = purpose == Purpose::kShadow;
    state.rasterise = purpose != Purpose::kCapture;
    if (purpose == Purpose::kColourOverDepth) {
        state.depth_test = VK_COMPARE_OP_EQUAL;
        state.depth_write = false;
    } else if (purpose == Purpose::kColour) {
        state.blend = blend();
        const bool transparent = state.blend != gpu::Blend::kOpaque || reads_screen();
        state.depth_write =
            shader.has_mode("depth_draw_always") || !(transparent || shader.has_mode("depth_draw_never"));
        if (shader.has_mode("depth_test_disabled")) state.depth_test = VK_COMPARE_OP_ALWAYS;
    }
    return state;
}

gpu::Program& Material::program(Purpose purpose, const std::string& channel) {
    const std::string defines = defines_for(purpose, channel);
    if (const auto made = programs_.find(defines); made != programs_.end()) return made->second;

    const auto compile = [&](Stage stage, const std::string& main) {
        const std::string material = gdshader::emit_glsl(*shader_, stage, purpose == Purpose::kChannel ? channel : "");
        const std::string glsl =
            fmt::format("#version 450\n{}{}{}#line 1 0\n{}", defines, engine_texts_[kFrame], material, main);
        return gdshader::compile_glsl(glsl, stage, shader_->sources, cache_folder_);
    };
    const bool depth_only = purpose == Purpose::kDepth || purpose == Purpose::kShadow;
    const bool needs_fragment = purpose != Purpose::kCapture && (!depth_only || has_holes());
    const gdshader::Spirv vertex = compile(Stage::kVertex, engine_texts_[kVertexMain]);
    const gdshader::Spirv fragment =
        needs_fragment ? compile(Stage::kFragment, engine_texts_[kLighting] + engine_texts_[kFragmentMain])
                       : gdshader::Spirv();
    return programs_.try_emplace(defines, device_, vertex, fragment, vertex_layout()).first->second;
}

}  // namespace squall
