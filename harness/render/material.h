#pragma once

#include "gpu/program.h"
#include "render/shader_library.h"

namespace squall {

/// What a draw is for.
enum class Purpose : uint8_t {
    kColour,
    kColourOverDepth,  ///< Where a depth pass has already found the pixels.
    kDepth,
    kShadow,
    kChannel,   ///< One of the material's values in place of its lit colour.
    kCapture,   ///< Its vertices' positions, into a buffer. Nothing is drawn.
    kRadiance,  ///< The sky, into the map that surfaces reflect.
};

/// A Godot shader with the device programs made from it so far.
class Material {
public:
    /// Throws ShaderError when the shader uses something that the renderer would not draw as Godot does.
    Material(const gpu::Device& device, ShaderLibrary& library, Slot slot, std::string cache_folder);

    [[nodiscard]] const gdshader::Shader& shader() const { return *shader_; }
    [[nodiscard]] bool reads_screen() const;
    /// Whether it drops pixels, so that even its depth needs its fragment shader.
    [[nodiscard]] bool has_holes() const;

    /// `channel` counts for kChannel only.
    gpu::Program& program(Purpose purpose, const std::string& channel);
    /// From its render modes. It has no formats or switches yet.
    [[nodiscard]] gpu::PipelineState pipeline_state(Purpose purpose) const;

    /// Equal for two slots whose programs would be.
    static std::string key(ShaderLibrary& library, Slot slot);

private:
    [[nodiscard]] gpu::Blend blend() const;

    const gpu::Device& device_;
    std::shared_ptr<const gdshader::Shader> shader_;
    std::vector<std::string> engine_texts_;
    std::string cache_folder_;
    std::map<std::string, gpu::Program> programs_;
};

}  // namespace squall
