#pragma once

#include <set>

#include "export/project_folder.h"
#include "render/camera.h"

namespace squall::godot {

/// A .tscn or a .tres that is being written.
class TextFile {
public:
    using Properties = std::vector<std::pair<std::string, std::string>>;

    /// Each gives the value that refers to the resource.
    std::string external(const std::string& type, const std::string& path);
    std::string internal(const std::string& type, const Properties& properties);
    /// The first is the root, and the rest are its children.
    void node(const std::string& name, const std::string& type, const Properties& properties);

    [[nodiscard]] std::string scene() const;
    [[nodiscard]] std::string resource(const std::string& type, const Properties& properties) const;

private:
    std::string externals_, internals_, nodes_;
    std::map<std::string, size_t> external_ids_;
    std::set<std::string> node_names_;
    size_t internal_count_ = 0;
};

void add_camera(TextFile& scene, const Camera& camera, const Lens& lens, double fov_degrees);
/// With `shadows`, a directional light casts them as a world's sun does.
void add_light(TextFile& scene, const LightNode& light, bool shadows);
/// `sky_material` refers to the sky's material, or is empty.
void add_environment(TextFile& scene, const Surroundings& around, const std::string& sky_material);

}  // namespace squall::godot
