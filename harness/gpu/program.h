#pragma once

#include "gpu/reflection.h"
#include "gpu/resources.h"

namespace squall::gpu {

enum class Blend : uint8_t { kOpaque, kMix, kAdd, kSubtract, kMultiply, kPremultiplied };

struct Stencil {
    VkCompareOp test = VK_COMPARE_OP_ALWAYS;
    uint32_t reference = 0;
    bool write = false;
    bool write_where_hidden = false;

    auto operator<=>(const Stencil&) const = default;
};

/// All of a pipeline that is not its shaders.
struct PipelineState {
    VkFormat colour = VK_FORMAT_UNDEFINED;
    VkFormat depth = VK_FORMAT_UNDEFINED;
    VkCullModeFlags cull = VK_CULL_MODE_NONE;
    VkCompareOp depth_test = VK_COMPARE_OP_ALWAYS;
    bool depth_write = false;
    bool depth_clamp = false;
    bool colour_write = true;
    bool wireframe = false;
    bool points = false;
    Stencil stencil;
    Blend blend = Blend::kOpaque;
    std::vector<VkBool32> switches;  ///< In the order of the interface's.

    auto operator<=>(const PipelineState&) const = default;
};

struct VertexLayout {
    uint32_t stride = 0;
    std::vector<VkVertexInputAttributeDescription> attributes;  ///< By location.
};

/// A vertex shader, and an optional fragment shader.
class Program {
public:
    Program(const Device& device, const std::vector<uint32_t>& vertex, const std::vector<uint32_t>& fragment,
            VertexLayout vertices);

    [[nodiscard]] const Interface& interface() const { return interface_; }
    [[nodiscard]] VkDescriptorSetLayout set_layout() const { return set_layout_.get(); }
    [[nodiscard]] VkPipelineLayout layout() const { return layout_.get(); }
    /// No other program has it, even after this one is gone.
    [[nodiscard]] uint64_t id() const { return id_; }
    /// Triangles face front when they run clockwise. Several threads can call it at once.
    [[nodiscard]] Owned<VkPipeline> make_pipeline(const PipelineState& state) const;

private:
    const Device& device_;
    Interface interface_;
    VertexLayout vertices_;
    std::vector<Owned<VkShaderModule>> modules_;
    Owned<VkDescriptorSetLayout> set_layout_;
    Owned<VkPipelineLayout> layout_;
    uint64_t id_;
};

VkDescriptorType descriptor_type(Binding::Kind kind);

}  // namespace squall::gpu
