#include "scene/reference.h"

#include <algorithm>

#include "base/paths.h"

namespace squall {

Reference read_reference(const Item& item) {
    const std::string& text = item.as_text();
    const size_t mark = text.find("::");
    return {path_join(parent_of(*item.path), text.substr(0, mark)), item.place(),
            mark == std::string::npos ? "" : text.substr(mark + 2)};
}

const Item* material_key(Fields& fields) {
    const Item* shader = fields.find("shader");
    const Item* material = fields.find("material");
    if (shader != nullptr && material != nullptr) material->fail(R"(give "shader" or "material", not both)");
    return shader != nullptr ? shader : material;
}

void inherit(Item& table, const Item& base) {
    const bool holds_values = table.key == "uniforms" || table.key == "bind" || table.key == "attributes";
    for (const Item& entry : base.items) {
        const auto own = std::find_if(table.items.begin(), table.items.end(),
                                      [&](const Item& item) { return item.key == entry.key; });
        if (own == table.items.end()) {
            table.items.push_back(entry);
        } else if (own->kind == Item::Kind::kTable && entry.kind == Item::Kind::kTable && !holds_values) {
            inherit(*own, entry);
        }
    }
}

void read_uniforms(const Item& table, UniformSettings& uniforms) {
    for (const Item& item : table.as_table()) uniforms[item.key] = item;
}

}  // namespace squall
