#include "render/canvas.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "gdshader/emitter.h"

namespace squall {
namespace {

using gdshader::Base;
using gdshader::Shader;
using gdshader::Uniform;

constexpr int64_t kTimeRolloverTicks = int64_t{3600} * kTicksPerSecond;

const Value* find(const Values& values, const std::string& name) {
    const auto found = values.find(name);
    return found == values.end() ? nullptr : &found->second;
}

const Uniform& uniform_named(const Shader& shader, const std::string& name) {
    return *std::find_if(shader.uniforms.begin(), shader.uniforms.end(),
                         [&](const Uniform& uniform) { return uniform.name == name; });
}

/// What Godot gives a uniform that nothing sets.
Value default_value(const Uniform& uniform) {
    const auto has = [&](const char* hint) { return uniform.hints.contains(hint); };
    if (uniform.type.base == Base::kSampler) {
        std::vector<uint8_t> texel{255, 255, 255, 255};
        if (has("hint_default_black")) texel = {0, 0, 0, 255};
        if (has("hint_default_transparent")) texel = {0, 0, 0, 0};
        if (has("hint_normal") || has("hint_roughness_normal")) texel = {128, 128, 255, 255};
        if (has("hint_anisotropy")) texel = {255, 128, 255, 255};
        return std::make_shared<const Texture>(Texture{.levels = {texel}});
    }
    Value value;
    value.numbers = uniform.initial;
    for (int i = 0; uniform.initial.empty() && i < uniform.type.components(); ++i) {
        const bool one =
            uniform.type.base == Base::kMatrix ? i % (uniform.type.size + 1) == 0 : has("source_color") && i == 3;
        value.numbers.push_back(one ? 1 : 0);
    }
    return value;
}

gpu::Sampling sampling_of(const Uniform& uniform) {
    gpu::Sampling sampling{true, true, !uniform.hints.contains("repeat_disable")};
    for (const std::string& hint : uniform.hints) {
        if (hint.starts_with("filter_"))
            sampling = {contains(hint, "linear"), contains(hint, "mipmap"), sampling.repeat};
    }
    return sampling;
}

Values camera_values(const Camera& camera, const Mat4& model) {
    return {{"model_matrix", to_value(model)},
            {"view_matrix", to_value(camera.view)},
            {"inv_view_matrix", to_value(glm::inverse(camera.view))},
            {"modelview_matrix", to_value(camera.view * model)},
            {"projection_matrix", to_value(camera.projection)},
            {"inv_projection_matrix", to_value(glm::inverse(camera.projection))},
            {"viewport_size", Vec2(camera.size)}};
}

}  // namespace

Canvas::Canvas(gpu::Commands& recorder, DeviceCache& device_cache, const Shot& drawn)
    : commands(recorder), cache(device_cache), shot(drawn) {
    engine["time"] = static_cast<double>(shot.frame.tick % kTimeRolloverTicks) / kTicksPerSecond;
    engine["main_inv_view_matrix"] = to_value(glm::inverse(shot.camera().view));
}

Material& Canvas::material(Slot slot) {
    if (!materials_.contains(slot)) materials_[slot] = &cache.material(shot.shaders, slot);
    return *materials_[slot];
}

Value Canvas::uniform_value(const Shader& shader, const Uniform& uniform, const Draw& draw) const {
    const bool is_global = uniform.scope == Uniform::Scope::kGlobal;
    const Value* given = find(shot.uniforms, uniform.name);
    const bool from_user = given != nullptr;
    if (!from_user) given = find(is_global ? shot.frame.signals : draw.inputs, uniform.name);
    if (given == nullptr && is_global) {
        const std::vector<std::string> names = names_in(shot.frame.signals);
        shader.sources.fail(uniform.at,
                            fmt::format("there is no signal \"{}\"; {}", uniform.name, suggest(uniform.name, names)));
    }
    Value value = given != nullptr ? *given : default_value(uniform);
    const bool fits = uniform.type.base == Base::kSampler
                          ? !value.textures.empty()
                          : value.textures.empty() &&
                                (uniform.type.array != 0 || std::ssize(value.numbers) == uniform.type.components());
    if (!fits) {
        const std::string is = !value.textures.empty() ? "a texture" : count_of(value.numbers.size(), "number");
        shader.sources.fail(uniform.at, fmt::format("\"{}\" is given {}, which a {} cannot hold", uniform.name, is,
                                                    uniform.type.spelling()));
    }
    // A colour that a person wrote, in the shader or in a scene, is sRGB.
    for (size_t i = 0;
         (given == nullptr || from_user) && uniform.hints.contains("source_color") && i < value.numbers.size(); ++i) {
        if (i % uniform.type.size < 3) value.numbers[i] = srgb_to_linear(value.numbers[i]);
    }
    return value;
}

gpu::Resource Canvas::earlier_image(const std::string& name, const gpu::Sampling& sampling) {
    if (images.contains(name)) return {.image = images[name], .sampling = sampling};
    // No pass made it, so a switch has compiled its reads out. Vulkan still wants something bound.
    return {.image = &cache.target("unused", VK_FORMAT_D32_SFLOAT, Int2(1)),
            .sampling = {false, false, false, sampling.compare}};
}

gpu::Resource Canvas::material_sampler(const Shader& shader, const Uniform& uniform, const Draw& draw) {
    const gpu::Sampling sampling = sampling_of(uniform);
    for (const char* hint : {"hint_screen_texture", "hint_depth_texture"}) {
        if (!uniform.hints.contains(hint)) continue;
        if (!images.contains(hint)) shader.sources.fail(uniform.at, "this slot cannot read the screen or its depth");
        return earlier_image(hint, {sampling.linear, false, uniform.hints.contains("repeat_enable")});
    }
    const TexturePtr texture = uniform_value(shader, uniform, draw).textures[0];
    return {
        .image = &cache.texture(texture, uniform.type.name == "sampler2DArray", uniform.hints.contains("source_color")),
        .sampling = sampling};
}

void Canvas::bind(const Draw& draw, const Camera& camera) {
    Material& drawn = material(draw.slot);
    const Shader& shader = drawn.shader();
    gpu::Program& program = drawn.program(draw.purpose, channel);
    Values own = camera_values(camera, draw.model);
    own.insert(draw.engine.begin(), draw.engine.end());
    own.insert(engine.begin(), engine.end());
    own["over_depth"] = Value::of(draw.purpose == Purpose::kColourOverDepth);
    own["in_shadow_pass"] = Value::of(draw.purpose == Purpose::kShadow);
    const auto numbers_of = [&](const std::string& glsl_name) {
        const std::string name = gdshader::source_name(glsl_name);
        return name.empty() ? own[glsl_name].numbers : uniform_value(shader, uniform_named(shader, name), draw).numbers;
    };

    gpu::PipelineState state = drawn.pipeline_state(draw.purpose);
    for (const auto& [id, name] : program.interface().switches) {
        const std::vector<double> numbers = numbers_of(name);
        state.switches.push_back(!numbers.empty() && numbers[0] != 0 ? VK_TRUE : VK_FALSE);
    }
    commands.bind(program, state, [&](const gpu::Binding& binding) -> gpu::Resource {
        if (binding.kind == gpu::Binding::Kind::kStorage) return {.storage = capture};
        if (binding.kind == gpu::Binding::Kind::kSampler) {
            const std::string name = gdshader::source_name(binding.name);
            if (!name.empty()) return material_sampler(shader, uniform_named(shader, name), draw);
            return earlier_image(binding.name, {.compare = binding.name == "shadow_map"});
        }
        return {.fill = [&numbers_of, &binding](uint8_t* block) {
            for (const gpu::Member& member : binding.members) member.write(numbers_of(member.name), block);
        }};
    });
}

void Canvas::draw_mesh(const std::shared_ptr<const Mesh>& mesh, size_t most_indices) {
    const DeviceMesh& held = cache.mesh(mesh);
    commands.bind_mesh(held.vertices, held.indices);
    commands.draw_indexed(0, std::min(mesh->indices.size(), most_indices));
}

}  // namespace squall
