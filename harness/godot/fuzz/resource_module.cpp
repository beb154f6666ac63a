// A libFuzzer target: any bytes are either refused, or a texture or a material.
#include "godot/project_files.h"
#include "godot/resources.h"

namespace squall::godot {
namespace {

/// Whether its textures are small enough for thousands of tries a second.
bool is_quick(const ResourceFile& file) {
    for (const Section& section : file.sections) {
        const Resource resource = resource_at(file, section);
        const bool is_made = resource.type.starts_with("NoiseTexture") || resource.type == "GradientTexture2D";
        if (is_made && (resource.number("width", 64) > 16 || resource.number("height", 64) > 16 ||
                        resource.number("depth", 1) > 16))
            return false;
    }
    return true;
}

void try_resource(const std::string& bytes) try {
    // A uid is looked for on disk, under the file's folder, so that folder must not be there.
    const ResourceFile file = parse_resource_file(bytes, "/nonexistent/fuzz.tres");
    if (!is_quick(file)) return;
    OverlaySource files;
    files.put(file.path, bytes);
    const Section* main = file.find("resource");
    if (main != nullptr && resource_at(file, *main).type != "ShaderMaterial") {
        load_texture(files, file.path, {});
    } else {
        load_material(files, file.path, "", {});
    }
} catch (const Error&) {
    return;
}

}  // namespace
}  // namespace squall::godot

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    squall::godot::try_resource({reinterpret_cast<const char*>(data), size});
    return 0;
}
