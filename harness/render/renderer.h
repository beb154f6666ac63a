#pragma once

#include <memory>
#include <set>

#include "base/stopwatch.h"
#include "gpu/device_choice.h"
#include "image/image.h"
#include "render/camera.h"
#include "render/shader_library.h"
#include "render/sprite_library.h"
#include "stage/attributes.h"
#include "world/world.h"

namespace squall {

/// What a project or a scene says of one slot.
struct SlotSetup {
    std::map<std::string, Formula> uniforms;
    std::optional<uint32_t> instances;
    AttributeMap attributes;
};

/// Whether the slot is drawn as a quad for each instance.
bool takes_instances(Slot slot);

/// One moment of one scene. A picture depends on this and on nothing else.
struct Shot {
    std::shared_ptr<const World> world;  ///< Null in a material scene, which has a stage.
    ShaderLibrary& shaders;
    SpriteLibrary& sprites;
    TexturePtr tile_weather;  ///< A texel for each tile: red where it gets wet, and green where snow lies on it.
    FrameState frame;
    Framing framing;
    Values uniforms;        ///< By name, over any material's own values and the signals.
    bool sanitize = false;  ///< Instruments the shaders, for `Renderer::take_findings`.
    std::set<Slot> only;    ///< Unless it is empty, no other slot adds any light.
    std::shared_ptr<const Stage> stage;
    std::map<Slot, SlotSetup> slots;

    [[nodiscard]] Camera camera() const {
        return Camera::perspective(frame.viewpoint, framing.view, framing.fov_degrees,
                                   stage ? stage->lens : Lens{frame.near_nodes});
    }
};

/// What the instrumented code of one shader wrote while a frame was drawn.
struct FindingsBuffer {
    std::shared_ptr<const gdshader::Shader> shader;
    std::vector<uint32_t> words;
};

struct Picture {
    Image image;
    /// The first pixel, in the crop's coordinates, that was NaN or infinite before the tone curve clamped it.
    std::optional<Int2> non_finite;
    Timings passes;
    double compile_ms = 0;        ///< Spent on shaders that this renderer had not drawn with before. It is in no pass.
    std::string non_finite_pass;  ///< The first pass to leave such a value there.
};

struct ChannelRequest {
    std::string name;  ///< A standard channel or a probe.
    /// The slots that write it. The world's other surfaces only hide what is behind them.
    std::set<Slot> slots;
    Camera camera;
    Rect crop;
};

struct Channel {
    Image values;               ///< Floats. A pixel that no slot wrote is all zero.
    std::vector<float> depths;  ///< The depth buffer, in rows.
};

/// Draws shots. It keeps shaders and buffers between calls, and nothing that could change a picture.
/// Its functions throw ShaderError and MachineError.
class Renderer {
public:
    Renderer(const DeviceChoice& choice, const std::string& spirv_cache_folder);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    [[nodiscard]] const DeviceInfo& device_info() const;
    /// With `Depth::kByte` the picture as shown. With `Depth::kFloat` its linear light, before bloom and the tone
    /// curve.
    Picture draw(const Shot& shot, Image::Depth depth = Image::Depth::kByte);
    Channel draw_channel(const Shot& shot, const ChannelRequest& request);
    /// Where the shader of something that falls puts each instance's four corners, in view space and in order round the
    /// quad.
    std::vector<std::array<glm::vec4, 4>> capture_motes(const Shot& shot, Slot slot);
    /// What sanitized shaders have written since the last call: an entry for each shader of each draw.
    std::vector<FindingsBuffer> take_findings();
    /// Everything that a world's frame draws, in view or not, with the meshes that are near one another together.
    std::vector<Object> world_objects(const Shot& shot);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace squall
