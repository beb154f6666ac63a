#pragma once

#include <map>

#include "base/document.h"

namespace squall {

/// A file or folder that a scene names.
struct Reference {
    std::string path;
    Place named_at;
    std::string id;  ///< What follows "::" in the name of a material: a sub-resource or a node of the file.
};

/// A path is relative to the file that wrote it, which may be one that the scene extends.
Reference read_reference(const Item& item);

/// A table's "shader" or "material", which mean the same. Null when it has neither.
const Item* material_key(Fields& fields);

/// Tables merge key by key, and `table` wins. Anything else, a list or a uniform's value too, is replaced whole.
void inherit(Item& table, const Item& base);

/// Values as they were written. What each means depends on the type of its uniform.
using UniformSettings = std::map<std::string, Item>;
/// Adds a table's entries, in place of any with the same names.
void read_uniforms(const Item& table, UniformSettings& uniforms);

}  // namespace squall
