#pragma once

#include "stage/stage.h"

namespace squall {

/// The last parse of each shader file, for scenes to share.
class ParsedShaders {
public:
    /// As `parse_shader`, and it asks `find_include` for the same files, but it parses only when one has changed.
    ShaderPtr parse(gdshader::Sources::File main, const gdshader::IncludeFinder& find_include);

private:
    struct Include {
        std::string name, from;
        std::optional<gdshader::Sources::File> found;
    };
    struct Entry {
        ShaderPtr shader;
        std::vector<Include> includes;
    };

    std::map<std::string, Entry> entries_;
};

}  // namespace squall
