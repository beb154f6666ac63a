#include "render/parsed_shaders.h"

#include <algorithm>

namespace squall {

ShaderPtr ParsedShaders::parse(gdshader::Sources::File main, const gdshader::IncludeFinder& find_include) {
    const auto still_holds = [&](const Include& include) {
        const std::optional<gdshader::Sources::File> now = find_include(include.name, include.from);
        return now && include.found ? now->path == include.found->path && now->text == include.found->text
                                    : !now && !include.found;
    };
    Entry& known = entries_[main.path];
    if (known.shader && known.shader->sources.files[0].text == main.text &&
        std::all_of(known.includes.begin(), known.includes.end(), still_holds))
        return known.shader;
    Entry fresh;
    fresh.shader = std::make_shared<const gdshader::Shader>(
        gdshader::parse_shader(std::move(main), [&](const std::string& name, const std::string& from) {
            return fresh.includes.emplace_back(Include{name, from, find_include(name, from)}).found;
        }));
    known = std::move(fresh);
    return known.shader;
}

}  // namespace squall
