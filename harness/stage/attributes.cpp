#include "stage/attributes.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace squall {
namespace {

constexpr int kSources = 12;
using Sources = std::array<double, kSources>;

Sources sources_of(const ModelVertex& v) {
    return {v.uv.x,     v.uv.y,     v.uv2.x,       v.uv2.y,       v.colour.x,    v.colour.y,
            v.colour.z, v.colour.w, v.custom[0].x, v.custom[0].y, v.custom[0].z, v.custom[0].w};
}

Values named(const Sources& s) {
    const Vec4 custom(s[8], s[9], s[10], s[11]);
    return {{"uv", Vec2(s[0], s[1])}, {"layer", s[2]},     {"size", s[3]},       {"tint", Vec4(s[4], s[5], s[6], s[7])},
            {"lamp_light", s[8]},     {"sky_light", s[9]}, {"occlusion", s[10]}, {"custom0", custom}};
}

float& component_of(ModelVertex& vertex, int attribute, int component) {
    if (attribute < 2) return (attribute == 0 ? vertex.uv : vertex.uv2)[component];
    return (attribute == 2 ? vertex.colour : vertex.custom[attribute - 3])[component];
}

}  // namespace

AttributeMap::AttributeMap(const std::map<std::string, Formula>& formulas) {
    const std::vector<std::string> names{"UV", "UV2", "COLOR", "CUSTOM0", "CUSTOM1", "CUSTOM2", "CUSTOM3"};
    for (const auto& entry : formulas) {
        const Formula& formula = entry.second;
        const auto attribute = static_cast<int>(std::find(names.begin(), names.end(), entry.first) - names.begin());
        if (attribute == std::ssize(names))
            throw InputError(formula.at, fmt::format("no attribute \"{}\" can be set; {}", entry.first,
                                                     suggest(entry.first, names)));
        // Each component is one source, scaled and offset, so trying each source alone finds which.
        const auto numbers_with = [&](int source) {
            Sources sources{};
            if (source >= 0) sources[source] = 1;
            const Values values = named(sources);
            return evaluate(formula, {&values}).numbers;
        };
        const std::vector<double> offsets = numbers_with(-1);
        const int wanted = attribute < 2 ? 2 : 4;
        if (std::ssize(offsets) != wanted)
            throw InputError(formula.at,
                             fmt::format("{} takes {} numbers, not {}", entry.first, wanted, offsets.size()));
        for (int component = 0; component < wanted; ++component) {
            Rule rule{attribute, component, 0, 0, offsets[component]};
            for (int source = 0; source < kSources; ++source) {
                const double scale = numbers_with(source)[component] - rule.offset;
                if (scale != 0) rule = {attribute, component, source, scale, rule.offset};
            }
            rules_.push_back(rule);
        }
    }
}

Model AttributeMap::apply(const Mesh& mesh) const {
    Model model{{}, mesh.indices};
    model.vertices.reserve(mesh.vertices.size());
    for (const Vertex& packed : mesh.vertices) {
        ModelVertex vertex{
            packed.position, glm::vec3(packed.normal) / 127.0F, glm::vec4(packed.tangent) / 127.0F,  packed.uv,
            packed.uv2,      glm::vec4(packed.colour) / 255.0F, {glm::vec4(packed.custom0) / 255.0F}};
        const Sources sources = sources_of(vertex);
        for (const Rule& rule : rules_)
            component_of(vertex, rule.attribute, rule.component) =
                static_cast<float>(sources[rule.source] * rule.scale + rule.offset);
        model.vertices.push_back(vertex);
    }
    return model;
}

}  // namespace squall
