#pragma once

#include "render/renderer.h"

namespace squall {

/// What scenes share: the renderer, and the worlds that were last meshed.
class Studio {
public:
    Studio(DeviceChoice device, std::string spirv_cache_folder)
        : device_(std::move(device)), spirv_cache_folder_(std::move(spirv_cache_folder)) {}

    /// Opens the device on first use, so a scene that draws nothing needs none.
    Renderer& renderer();
    /// Empty until the device is open.
    [[nodiscard]] std::optional<DeviceInfo> device_info() const;
    /// A world is reused only when `files` gives the same bytes for all that it was built from.
    std::shared_ptr<const World> world(FileSource& files, const std::string& folder, const Place& named_at);

private:
    struct BuiltWorld {
        std::string folder;
        ReadLog inputs;
        std::shared_ptr<const World> world;
    };

    DeviceChoice device_;
    std::string spirv_cache_folder_;
    std::unique_ptr<Renderer> renderer_;
    std::vector<BuiltWorld> worlds_;
};

}  // namespace squall
