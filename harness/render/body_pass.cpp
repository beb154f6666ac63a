#include <glm/ext/matrix_transform.hpp>

#include "render/passes.h"

namespace squall {
namespace {

/// A box of the figure in Godot's axes, from its feet, facing -Z.
void add_box(Mesh& mesh, const Vec3& centre, const Vec3& size, uint32_t colour) {
    for (int face = 0; face < kFaceCount; ++face) {
        const FaceAxes& axes = axes_of(face);
        for (const Int2 corner : {Int2(-1, -1), Int2(1, -1), Int2(1, 1), Int2(-1, 1)}) {
            const Vec3 side = to_godot(axes.normal + axes.right * corner.x + axes.down * corner.y);
            mesh.vertices.push_back({.position = centre + side * size / 2.0,
                                     .normal = {to_godot(axes.normal) * 127, 0},
                                     .colour = Vec4(rgb(colour), 1) * 255.0});
        }
        close_quad(mesh);
    }
}

std::shared_ptr<const Mesh> figure() {
    constexpr uint32_t kSkin = 0xdca880;
    constexpr uint32_t kShirt = 0xc84830;
    constexpr uint32_t kHair = 0x50341c;
    Mesh mesh;
    add_box(mesh, {0, 0.98, 0}, {0.44, 0.64, 0.24}, kShirt);
    add_box(mesh, {0, 1.5, 0}, {0.4, 0.4, 0.4}, kSkin);
    add_box(mesh, {0, 1.67, 0}, {0.43, 0.1, 0.43}, kHair);
    add_box(mesh, {0, 1.52, 0.11}, {0.43, 0.2, 0.21}, kHair);
    for (const double side : {-1.0, 1.0}) {
        add_box(mesh, {side * 0.11, 0.33, 0}, {0.21, 0.66, 0.22}, 0x34406c);
        // No face is level with the water at a round depth, where the two would fight.
        add_box(mesh, {side * 0.32, 1.208, -0.02}, {0.2, 0.17, 0.24}, kShirt);
        add_box(mesh, {side * 0.32, 1.16, -0.34}, {0.17, 0.17, 0.4}, kSkin);
        add_box(mesh, {side * 0.09, 1.52, -0.2}, {0.06, 0.06, 0.01}, 0x282830);
    }
    return std::make_shared<const Mesh>(std::move(mesh));
}

/// A duck, which floats with its feet a third of a node down.
std::shared_ptr<const Mesh> small_figure() {
    Mesh mesh;
    add_box(mesh, {0, 0.38, 0}, {0.34, 0.26, 0.52}, 0xe8e2d4);
    add_box(mesh, {0, 0.5, 0.26}, {0.2, 0.1, 0.14}, 0xb8b0a0);
    add_box(mesh, {0, 0.63, -0.2}, {0.17, 0.26, 0.17}, 0x2c7848);
    add_box(mesh, {0, 0.65, -0.34}, {0.12, 0.05, 0.12}, 0xf0a828);
    for (const double side : {-1.0, 1.0}) add_box(mesh, {side * 0.08, 0.125, 0}, {0.05, 0.25, 0.05}, 0xf0a828);
    return std::make_shared<const Mesh>(std::move(mesh));
}

}  // namespace

void draw_player(Canvas& canvas, const Camera& camera) {
    static const std::shared_ptr<const Mesh> kFigure = figure();
    static const std::shared_ptr<const Mesh> kSmallFigure = small_figure();
    const auto draw = [&](const std::shared_ptr<const Mesh>& mesh, const Vec3& feet, double turn_radians) {
        canvas.bind(
            {Slot::kBody, Purpose::kColour, {}, {}, glm::rotate(translation(feet), turn_radians, Vec3(0, 1, 0))},
            camera);
        canvas.draw_mesh(mesh);
    };
    const FrameState& frame = canvas.shot.frame;
    draw(kFigure, frame.player_feet, frame.player_turn_radians);
    for (const FrameState::Figure& other : frame.figures) draw(kSmallFigure, other.feet, other.turn_radians);
}

}  // namespace squall
