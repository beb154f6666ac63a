#pragma once

#include "godot/project_files.h"
#include "godot/resources.h"

namespace squall::godot {

/// Whether it is a Shader or a VisualShader.
bool is_shader(const Resource& resource);

/// The text of a shader resource or file.
gdshader::Sources::File shader_source(Resources& resources, const Resource& shader);

/// The ShaderMaterials that a node or a resource draws with, the one that overrides the others first.
std::vector<Resource> materials_under(Resources& resources, const Resource& owner);

/// A ShaderMaterial, or a bare shader. `node`, if there is one, gives the instance uniforms.
Material read_material(Resources& resources, const Resource& material, const Resource* node,
                       const gdshader::IncludeFinder& find_include);

}  // namespace squall::godot
