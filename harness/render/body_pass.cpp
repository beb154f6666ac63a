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
        add_box(mesh, {side * 0.32, 1.2, -0.02}, {0.2, 0.2, 0.24}, kShirt);
        add_box(mesh, {side * 0.32, 1.16, -0.34}, {0.17, 0.17, 0.4}, kSkin);
        add_box(mesh, {side * 0.09, 1.52, -0.2}, {0.06, 0.06, 0.01}, 0x282830);
    }
    return std::make_shared<const Mesh>(std::move(mesh));
}

}  // namespace

void draw_player(Canvas& canvas, const Camera& camera) {
    static const std::shared_ptr<const Mesh> kFigure = figure();
    const FrameState& frame = canvas.shot.frame;
    const Mat4 model = glm::rotate(translation(frame.player_feet), frame.player_turn_radians, Vec3(0, 1, 0));
    canvas.bind({Slot::kBody, Purpose::kColour, {}, {}, model}, camera);
    canvas.draw_mesh(kFigure);
}

}  // namespace squall
