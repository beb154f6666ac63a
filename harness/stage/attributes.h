#pragma once

#include "stage/formula.h"
#include "stage/model.h"
#include "world/mesh.h"

namespace squall {

/// Where a slot's shader wants the things that squall's meshes know of each vertex.
class AttributeMap {
public:
    /// Leaves each where squall's own shaders read it.
    AttributeMap() = default;
    /// By the attribute's name in the shader, as in "CUSTOM0". Throws InputError.
    explicit AttributeMap(const std::map<std::string, Formula>& formulas);

    [[nodiscard]] bool empty() const { return rules_.empty(); }
    [[nodiscard]] Model apply(const Mesh& mesh) const;
    auto operator<=>(const AttributeMap&) const = default;

private:
    struct Rule {
        int attribute, component, source;
        double scale, offset;

        auto operator<=>(const Rule&) const = default;
    };

    std::vector<Rule> rules_;
};

}  // namespace squall
