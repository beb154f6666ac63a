#pragma once

#include "gdshader/types.h"
#include "godot/resource_file.h"
#include "image/value.h"

namespace squall::godot {

/// `given` as Godot converts it for a uniform of `type`, which is no sampler. What does not convert is zero, or the
/// identity for a matrix.
Value fitted(const Variant& given, const gdshader::Type& type);

}  // namespace squall::godot
