#include "world/faces.h"

#include "base/hash.h"

namespace squall {
namespace {

using Shape = NodeDefinition::Shape;

/// Each corner's side of a face along its right and its down.
constexpr std::array<std::array<int, 2>, 4> kCorners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
constexpr int kLightScale = 255 / kSunlight;

Surface surface_of(const NodeDefinition& node, const TileSet::Layer& layer) {
    if (node.is_water()) return Surface::kWater;
    if (node.is_ice()) return Surface::kIce;
    if (node.shape == Shape::kLeaves || node.shape == Shape::kPlant) return Surface::kFoliage;
    return layer.has_holes && node.shape != Shape::kCube && node.shape != Shape::kLiquid ? Surface::kCutout
                                                                                         : Surface::kGround;
}

}  // namespace

FaceFinder::FaceFinder(const Snapshot& snapshot, const Light& light, const TileSet& tiles)
    : snapshot_(snapshot), light_(light), tiles_(tiles) {
    for (const NodeDefinition& node : snapshot.definitions()) {
        const bool whole = node.shape == Shape::kCube || node.shape == Shape::kLeaves || node.shape == Shape::kGlass ||
                           (node.shape == Shape::kLiquid && node.param2 != NodeDefinition::Param2::kLiquidLevel);
        kinds_.push_back({node.shape == Shape::kNone, node.shape == Shape::kCube && !node.is_ice(), whole});
    }
}

bool FaceFinder::is_whole(const Int3& cell) const {
    if (kinds_[snapshot_.content(cell)].whole) return true;
    return snapshot_.definition(cell).shape == Shape::kLiquid && snapshot_.liquid_level(cell) == 1;
}

bool FaceFinder::is_hidden(const Int3& cell, int face) const {
    const Int3 front = cell + axes_of(face).normal;
    if (!grid().holds(front)) return face != kTop && !snapshot_.is_bare();  // The world goes on past the sides.
    if (is_opaque(front)) return true;
    // Liquids, glass and leaves show only their outer shell.
    const NodeDefinition& node = snapshot_.definition(cell);
    const NodeDefinition& other = snapshot_.definition(front);
    // Ice owns its boundary with water.
    if (other.is_ice()) return node.is_ice() || node.shape == Shape::kLiquid;
    const bool is_shell = node.shape == Shape::kLiquid || node.shape == Shape::kGlass || node.shape == Shape::kLeaves;
    return is_shell && node.shape == other.shape && node.is_water() == other.is_water();
}

FaceLook FaceFinder::unlit_look(const Int3& cell, int face, const Turn& turn) const {
    const int own_face = turn.own_face(face);
    const TileSet::Layer& layer = tiles_.layers[snapshot_.content(cell)][own_face];
    return {surface_of(snapshot_.definition(cell), layer), layer.index, Vec4(layer.tint, 1) * 255.0 + 0.5,
            turn(axes_of(own_face).right), turn(axes_of(own_face).down)};
}

std::array<glm::u8vec4, 4> FaceFinder::corner_light(const Int3& front, int face) const {
    constexpr std::array<uint8_t, 4> kOpenness{255, 190, 145, 110};
    struct Sample {
        int lamp = 0, sky = 0, counted = 0, blocked = 0;
    };
    const auto sample = [&](const Int3& at) -> Sample {
        if (at.y >= grid().size.y || (snapshot_.is_bare() && !grid().holds(at))) return {0, kSunlight, 1, 0};
        const Int3 cell = glm::clamp(at, Int3(0), grid().size - 1);
        const size_t index = grid().index(cell);
        if (!snapshot_.definition(cell).light_propagates) return {0, 0, 0, is_opaque(cell) ? 1 : 0};
        return {light_.lamp[index], light_.sky[index], 1, 0};
    };
    const FaceAxes& axes = axes_of(face);
    std::array<glm::u8vec4, 4> corners{};
    for (size_t i = 0; i < corners.size(); ++i) {
        const Int3 across = axes.right * kCorners[i][0];
        const Int3 down = axes.down * kCorners[i][1];
        std::array samples{sample(front), sample(front + across), sample(front + down), sample(front + across + down)};
        if (samples[1].blocked + samples[2].blocked == 2)
            samples[3] = samples[1];  // No light comes through a closed corner.
        Sample sum;
        for (const Sample& one : samples)
            sum = {sum.lamp + one.lamp, sum.sky + one.sky, sum.counted + one.counted, sum.blocked + one.blocked};
        const int count = std::max(sum.counted, 1);
        corners[i] = {sum.lamp * kLightScale / count, sum.sky * kLightScale / count,
                      kOpenness[std::min(sum.blocked, 3)], 0};
    }
    return corners;
}

std::optional<FaceLook> FaceFinder::whole_face(const Int3& cell, int face) const {
    if (is_hidden(cell, face) || !is_whole(cell)) return std::nullopt;
    FaceLook look = unlit_look(cell, face, turn_of(snapshot_.definition(cell), snapshot_.param2(cell)));
    const Int3 front = cell + axes_of(face).normal;
    look.light = corner_light(front, face);
    look.submerged = (look.surface == Surface::kGround || look.surface == Surface::kIce) &&
                     snapshot_.is_water(front + snapshot_.origin());
    for (glm::u8vec4& corner : look.light) {
        if (look.surface == Surface::kWater) corner.z = 255;
    }
    if (look.surface == Surface::kIce) add_thickness(cell, face, look);
    return look;
}

void FaceFinder::add_thickness(const Int3& cell, int face, FaceLook& look) const {
    const FaceAxes& axes = axes_of(face);
    const auto run_from = [&](Int3 at) {
        int nodes = 0;
        for (; nodes < kThickestIce && grid().holds(at) && snapshot_.definition(at).is_ice(); at -= axes.normal)
            ++nodes;
        return nodes;
    };
    for (size_t i = 0; i < kCorners.size(); ++i) {
        const Int3 across = axes.right * kCorners[i][0];
        const Int3 down = axes.down * kCorners[i][1];
        // The faces round a corner agree on it, so a keel under a sheet shows as a soft patch.
        int sum = 0;
        int count = 0;
        for (const Int3& next : {cell, cell + across, cell + down, cell + across + down}) {
            const int run = run_from(next);
            sum += run;
            count += run > 0 ? 1 : 0;
        }
        look.light[i].w = 255 * sum / (std::max(count, 1) * kThickestIce);
    }
}

void FaceFinder::add_box(const Int3& cell, const Box& box, const Turn& turn, const Vec3& shift,
                         std::vector<Quad>& quads) const {
    const Vec3 centre = Vec3(cell) + 0.5;
    for (int face = 0; face < kFaceCount; ++face) {
        const FaceAxes& axes = axes_of(face);
        const Vec3 normal = axes.normal;
        const bool on_border = std::max(glm::dot(box.min + shift, normal), glm::dot(box.max + shift, normal)) == 0.5;
        if (on_border && is_hidden(cell, face)) continue;
        Quad quad = box_side(centre + box.min, centre + box.max, face, unlit_look(cell, face, turn));
        const bool lit_within = !on_border && snapshot_.definition(cell).light_propagates;
        const std::array<glm::u8vec4, 4> light = corner_light(lit_within ? cell : cell + axes.normal, face);
        for (size_t i = 0; i < quad.corners.size(); ++i) {
            quad.corners[i] += shift;
            const Vec3 offset = Vec3(quad.corners[i]) - centre;
            const Vec2 at =
                glm::clamp(Vec2(glm::dot(offset, Vec3(axes.right)), glm::dot(offset, Vec3(axes.down))) + 0.5, 0.0, 1.0);
            quad.look.light[i] = glm::mix(glm::mix(Vec4(light[0]), Vec4(light[1]), at.x),
                                          glm::mix(Vec4(light[3]), Vec4(light[2]), at.x), at.y) +
                                 0.5;
        }
        quads.push_back(quad);
    }
}

void FaceFinder::add_plant(const Int3& cell, std::vector<Quad>& quads) const {
    const Int3 node = cell + snapshot_.origin();
    const auto nudge = [&](uint32_t axis) { return 0.2 * (keyed_random(axis, node.x, 0, node.z) - 0.5); };
    const Vec3 foot = Vec3(cell) + Vec3(0.5 + nudge(1), 0, 0.5 + nudge(2));
    const double scale = snapshot_.definition(cell).visual_scale;
    Quad quad{unlit_look(cell, kTop, {})};
    const size_t index = grid().index(cell);
    for (const double lean : {-1.0, 1.0}) {
        for (size_t i = 0; i < kCorners.size(); ++i) {
            const auto [across, down] = kCorners[i];
            quad.corners[i] = foot + scale * Vec3(0.38 * across, 0.5 - 0.5 * down, 0.38 * across * lean);
            // Just inside the tile, or its top edge would filter in the roots from its bottom.
            quad.uvs[i] = 0.5 + 0.484 * Vec2(across, down);
            quad.look.light[i] = {light_.lamp[index] * kLightScale, light_.sky[index] * kLightScale,
                                  down < 0 ? 255 : 200, 0};
        }
        quads.push_back(quad);
    }
}

double FaceFinder::liquid_height(const Int3& corner, bool is_water) const {
    constexpr double kAtTheRim = 0.02;
    double sum = 0;
    int flowing = 0;
    int empty = 0;
    for (const Int3& step : {Int3(0), Int3(1, 0, 0), Int3(0, 0, 1), Int3(1, 0, 1)}) {
        const Int3 cell = corner - step;
        if (!grid().holds(cell)) continue;
        const NodeDefinition& node = snapshot_.definition(cell);
        if (node.shape == Shape::kNone) ++empty;
        if (node.shape != Shape::kLiquid || node.is_water() != is_water) continue;
        if (is_whole(cell)) return 1;
        sum += snapshot_.liquid_level(cell);
        ++flowing;
    }
    return empty >= 2 || flowing == 0 ? kAtTheRim : sum / flowing;
}

void FaceFinder::add_flowing(const Int3& cell, std::vector<Quad>& quads) const {
    const size_t first = quads.size();
    // Short of the cell's top, so that a node above does not hide the surface.
    add_box(cell, {Vec3(-0.5), {0.5, 0.25, 0.5}}, {}, Vec3(0), quads);
    for (size_t i = first; i < quads.size(); ++i) {
        for (glm::vec3& corner : quads[i].corners) {
            if (corner.y == static_cast<float>(cell.y)) continue;
            const double height = liquid_height({corner.x, cell.y, corner.z}, snapshot_.definition(cell).is_water());
            corner.y = static_cast<float>(cell.y + height);
        }
    }
}

std::vector<Box> FaceFinder::fence_boxes(const Int3& cell) const {
    std::vector<Box> boxes{{{-0.125, -0.5, -0.125}, {0.125, 0.5, 0.125}}};
    for (const int face : {kEast, kWest, kNorth, kSouth}) {
        const FaceAxes& axes = axes_of(face);
        const Int3 next = cell + axes.normal;
        if (!grid().holds(next) || !(is_opaque(next) || snapshot_.definition(next).shape == Shape::kFence)) continue;
        const Turn outward{axes.right, {0, 1, 0}, axes.normal};
        for (const double y : {-0.125, 0.25})
            boxes.push_back(outward(Box{{-0.0625, y, 0.125}, {0.0625, y + 0.1875, 0.5}}));
    }
    return boxes;
}

void FaceFinder::add_shaped_faces(const Int3& cell, std::vector<Quad>& quads) const {
    if (is_whole(cell)) return;
    const NodeDefinition& node = snapshot_.definition(cell);
    const Turn turn = turn_of(node, snapshot_.param2(cell));
    switch (node.shape) {
        case Shape::kPlant: add_plant(cell, quads); break;
        case Shape::kSheet: add_box(cell, turn(Box{Vec3(-0.5), {0.5, -0.4375, 0.5}}), turn, Vec3(0), quads); break;
        case Shape::kLiquid: add_flowing(cell, quads); break;
        case Shape::kTorch: {
            const Vec3 to_wall(-turn.y.x, 0, -turn.y.z);
            const Vec3 shift = to_wall * 0.4 + Vec3(0, 0.25 * glm::length(to_wall), 0);
            add_box(cell, {{-0.0625, -0.5, -0.0625}, {0.0625, 0.125, 0.0625}}, {}, shift, quads);
            break;
        }
        case Shape::kFence:
            for (const Box& box : fence_boxes(cell)) add_box(cell, box, {}, Vec3(0), quads);
            break;
        default:
            for (const Box& box : snapshot_.boxes(cell)) add_box(cell, box, turn, Vec3(0), quads);
    }
}

Quad box_side(const Vec3& min, const Vec3& max, int face, const FaceLook& look) {
    const FaceAxes& axes = axes_of(face);
    const Vec3 tile_origin = glm::floor(min);
    Quad quad{look, static_cast<uint8_t>(face)};
    for (size_t i = 0; i < kCorners.size(); ++i) {
        const Int3 side = axes.normal + axes.right * kCorners[i][0] + axes.down * kCorners[i][1];
        const Vec3 corner = glm::mix(min, max, glm::greaterThan(side, Int3(0)));
        quad.corners[i] = corner;
        quad.uvs[i] = {glm::dot(corner - tile_origin, Vec3(look.right)),
                       glm::dot(corner - tile_origin, Vec3(look.down))};
    }
    return quad;
}

}  // namespace squall
