#include "export/project_folder.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.h"
#include "base/paths.h"
#include "base/text.h"
#include "export/godot_text.h"
#include "stage/shader_traits.h"

namespace squall::godot {
namespace {

using gdshader::Token;

size_t start_of_line(const std::string& text, int line) {
    size_t start = 0;
    for (; line > 1; --line) start = text.find('\n', start) + 1;
    return start;
}

}  // namespace

std::string safe_name(const std::string& name) {
    std::string safe = lower_case(name.substr(0, 60));
    std::replace_if(
        safe.begin(), safe.end(), [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); }, '_');
    return safe.empty() ? "unnamed" : safe;
}

std::string ProjectFolder::free_path(const std::string& folder, const std::string& name, const std::string& extension) {
    for (int number = 1;; ++number) {
        std::string path =
            fmt::format("{}/{}{}{}", folder, safe_name(name), number == 1 ? "" : fmt::format("_{}", number), extension);
        if (path != kTimeFile && files.try_emplace(path).second) return path;
    }
}

std::string ProjectFolder::add(const std::string& folder, const std::string& name, const std::string& extension,
                               const std::string& bytes) {
    std::string& path = paths_[content_hash(bytes)];
    if (path.empty()) files[path = free_path(folder, name, extension)] = bytes;
    return "res://" + path;
}

std::string ProjectFolder::add_texture(const TexturePtr& texture, const std::string& name,
                                       const gdshader::Type& sampler) {
    const std::string type = texture_class(sampler);
    std::string& path = textures_[{texture, type}];
    if (path.empty()) path = add("textures", name, ".tres", texture_file(*texture, type));
    return path;
}

std::string ProjectFolder::add_source(const gdshader::Sources::File& file, const char* extension) {
    std::string& path = paths_[absolute_path(file.path) + content_hash(file.text)];
    if (!path.empty()) return path;
    path = free_path("shaders", stem_of(file.path), extension);
    std::string text(without_byte_order_mark(file.text));
    const std::vector<Token> tokens = gdshader::tokenise({{{file.path, text}}}, 0);
    for (size_t i = 2; i < tokens.size(); ++i) {
        if (tokens[i].kind != Token::Kind::kString || !tokens[i - 1].is("include") || !tokens[i - 2].is("#")) continue;
        // One that is not there must be in a dead branch.
        const std::optional<gdshader::Sources::File> included = find_include_(tokens[i].text, file.path);
        if (!included) continue;
        const size_t at = text.find('"' + tokens[i].text + '"', start_of_line(text, tokens[i].at.line));
        if (at != std::string::npos)
            text.replace(at + 1, tokens[i].text.size(), "res://" + add_source(*included, ".gdshaderinc"));
    }
    files[path] = text;
    return path;
}

std::string ProjectFolder::add_shader(const gdshader::Shader& shader) {
    const std::string path = add_source(shader.sources.files[0], ".gdshader");
    std::string& text = files[path];
    const std::string directive = fmt::format("\n#include \"res://{}\"\n", kTimeFile);
    if (mentions(shader, "TIME") && !contains(text, directive)) {
        // It goes after `shader_type X;`, which must come first.
        const std::vector<Token> tokens = gdshader::tokenise({{{path, text}}}, 0);
        const auto type =
            std::find_if(tokens.begin(), tokens.end(), [](const Token& token) { return token.is("shader_type"); });
        if (type != tokens.end())
            text.insert(text.find(';', text.find("shader_type", start_of_line(text, type->at.line))) + 1, directive);
    }
    return "res://" + path;
}

}  // namespace squall::godot
