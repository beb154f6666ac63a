#include "render/shader_library.h"

#include <fmt/core.h>

#include "base/paths.h"
#include "base/text.h"
#include "godot/project_files.h"

namespace squall {

using File = gdshader::Sources::File;

ShaderLibrary::ShaderLibrary(FileSource& files, const std::string& project_root, ParsedShaders& parsed)
    : files_(files),
      parsed_(parsed),
      folders_{path_join(project_root, "shaders"), installed_path("share/squall/shaders")} {}

std::optional<File> ShaderLibrary::find(const std::string& name) {
    for (const std::string& folder : folders_) {
        const std::string path = display_path(path_join(folder, name));
        if (std::optional<std::string> text = files_.find(path)) return File{path, std::move(*text)};
    }
    return std::nullopt;
}

File ShaderLibrary::read(const std::string& name) {
    std::optional<File> file = find(name);
    if (!file) throw MachineError(fmt::format("this copy of squall is incomplete: {} has no {}", folders_[1], name));
    return std::move(*file);
}

std::optional<File> ShaderLibrary::find_include(const std::string& name, const std::string& from) {
    if (contains(name, "://")) {
        if (std::optional<File> file = godot::include_finder(files_)(name, from)) return file;
    }
    constexpr std::string_view kProjectScheme = "res://";
    const std::string path = name.starts_with(kProjectScheme)
                                 ? path_join(parent_of(folders_[0]), name.substr(kProjectScheme.size()))
                                 : path_join(parent_of(from), name);
    // A project's shader can include a built-in file, and a built-in shader a project's.
    for (const std::string& folder : {folders_[1], folders_[0]}) {
        if (const std::string inside = path_inside(folder, path); !inside.empty()) return find(inside);
    }
    std::optional<std::string> text = files_.find(path);
    return text ? std::optional(File{display_path(path), std::move(*text)}) : std::nullopt;
}

gdshader::IncludeFinder ShaderLibrary::include_finder() {
    return [this](const std::string& name, const std::string& from) { return find_include(name, from); };
}

const ShaderPtr& ShaderLibrary::named(const std::string& name) {
    ShaderPtr& held = named_[name];
    if (!held) held = parsed_.parse(read(name + ".gdshader"), include_finder());
    return held;
}

void ShaderLibrary::assign(Slot slot, ShaderPtr shader) {
    const auto index = static_cast<size_t>(slot);
    const std::string wanted = slot == Slot::kSky ? "sky" : "spatial";
    if (shader->type != wanted)
        shader->sources.fail(
            {}, fmt::format("the {} slot takes a {} shader, and this is {}", kSlotNames[index], wanted, shader->type));
    shaders_[index] = std::move(shader);
}

const ShaderPtr& ShaderLibrary::shader(Slot slot) {
    const auto index = static_cast<size_t>(slot);
    if (!shaders_[index]) assign(slot, named(kSlotNames[index]));
    return shaders_[index];
}

const std::string& ShaderLibrary::engine_text(const std::string& name) {
    if (!engine_texts_.contains(name)) engine_texts_[name] = read("engine/" + name).text;
    return engine_texts_[name];
}

}  // namespace squall
