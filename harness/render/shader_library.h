#pragma once

#include <array>

#include "base/file_source.h"
#include "gdshader/shader.h"
#include "render/slots.h"

namespace squall {

/// The channels that every spatial material has. A probe adds one of its own name.
inline constexpr std::array kChannelNames{"albedo", "normal", "roughness", "emission", "alpha", "depth"};

/// The shaders that a project draws with: each file of its `shaders/` folder stands in for the built-in one of that
/// name.
class ShaderLibrary {
public:
    /// `files` must outlive the library.
    ShaderLibrary(FileSource& files, const std::string& project_root);

    /// Read and parsed on first use. Throws ShaderError.
    const std::shared_ptr<const gdshader::Shader>& shader(Slot slot);
    /// A file of the renderer's own GLSL.
    const std::string& engine_text(const std::string& name);

private:
    std::optional<gdshader::Sources::File> find(const std::string& name);
    std::optional<gdshader::Sources::File> find_include(const std::string& name, const std::string& from);
    gdshader::Sources::File read(const std::string& name);

    FileSource& files_;
    std::array<std::string, 2> folders_;
    std::array<std::shared_ptr<const gdshader::Shader>, kSlotNames.size()> shaders_;
    std::map<std::string, std::string> engine_texts_;
};

}  // namespace squall
