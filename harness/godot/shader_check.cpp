#include "godot/shader_check.h"

#include <filesystem>

#include "base/encoding.h"
#include "base/parallel.h"
#include "base/paths.h"
#include "base/text.h"
#include "gdshader/warnings.h"
#include "godot/materials.h"
#include "godot/project_paths.h"

namespace squall::godot {
namespace {

CheckedShader check_source(gdshader::Sources::File source, const std::string& id, FileSource& files) {
    CheckedShader checked{source.path, id};
    try {
        const gdshader::Shader shader = gdshader::parse_shader(std::move(source), include_finder(files));
        checked.type = shader.type;
        checked.warnings = gdshader::warnings(shader);
    } catch (const Error& error) {
        checked.fault = error.fault();
        checked.reason = error.what();
    }
    return checked;
}

std::vector<CheckedShader> check_file(const std::string& path) try {
    DiskSource files;
    std::string text = files.read(path);
    const std::string extension = extension_of(path);
    if (extension == ".gdshaderinc")
        throw InputError({path}, "an include has no meaning alone; check a shader that includes it");
    if (!is_resource_path(path) && extension != ".tscn") return {check_source({path, std::move(text)}, "", files)};
    refuse_utf16(text, path);
    // Most scenes hold no shader, and some are very large.
    if (!text.starts_with("RSCC") && (!contains(text, "Shader") || !contains(text, "code"))) return {};
    const ResourceFile file = parse_resource_file(std::move(text), path);
    std::vector<CheckedShader> checked;
    for (const Section& section : file.sections) {
        const Resource resource = resource_at(file, section);
        const Variant* code = is_shader(resource) ? resource.find("code") : nullptr;
        if (code != nullptr && code->kind == Variant::Kind::kString && !code->text.empty())
            checked.push_back(check_source(file.embedded_source(*code), section.attribute("id"), files));
    }
    return checked;
} catch (const InputError& error) {
    return {{.path = path, .fault = error.fault(), .reason = error.what()}};
}

}  // namespace

std::vector<CheckedShader> check_shaders(const std::vector<std::string>& paths) {
    std::vector<std::string> files;
    std::set<std::string> seen;
    for (const std::string& path : paths) {
        std::error_code error;
        if (!std::filesystem::exists(path, error)) throw InputError({path}, "there is no such file or folder");
        const bool is_folder = std::filesystem::is_directory(path, error);
        for (const std::string& file : is_folder ? shader_holders(path) : std::vector{path}) {
            if (seen.insert(absolute_path(file)).second) files.push_back(file);
        }
    }
    std::vector<std::vector<CheckedShader>> by_file(files.size());
    parallel_for(static_cast<int>(files.size()), [&](int i) { by_file[i] = check_file(files[i]); });
    std::vector<CheckedShader> checked;
    for (std::vector<CheckedShader>& some : by_file) std::move(some.begin(), some.end(), std::back_inserter(checked));
    if (checked.empty()) throw InputError({paths.at(0)}, "there is no shader here");
    return checked;
}

}  // namespace squall::godot
