#pragma once

#include "world/light.h"
#include "world/mesh.h"
#include "world/tile_set.h"

namespace squall {

/// How a face looks. Faces that agree in all of this may merge.
struct FaceLook {
    Surface surface = Surface::kGround;
    int layer = 0;
    glm::u8vec4 tint{255};
    /// The directions of the tile's u and v, which a turned node changes.
    Int3 right{1, 0, 0}, down{0, -1, 0};
    /// Lamp light, sky light, occlusion and ice's thickness at each corner, in the order of Quad's corners.
    std::array<glm::u8vec4, 4> light{};
    bool submerged = false;

    bool operator==(const FaceLook&) const = default;
};

/// A rectangle in Luanti's axes, where cell c spans c to c + 1.
struct Quad {
    FaceLook look;
    uint8_t face = kFaceCount;           ///< kFaceCount for a plant's card.
    std::array<glm::vec3, 4> corners{};  ///< Clockwise from the top left, seen from the front.
    std::array<glm::vec2, 4> uvs{};
};

/// Answers what each cell of a snapshot shows.
class FaceFinder {
public:
    FaceFinder(const Snapshot& snapshot, const Light& light, const TileSet& tiles);

    [[nodiscard]] const Grid& grid() const { return snapshot_.grid(); }
    /// Whether the cell hides everything behind it.
    [[nodiscard]] bool is_opaque(const Int3& cell) const { return kinds_[snapshot_.content(cell)].opaque; }
    [[nodiscard]] bool is_empty(const Int3& cell) const { return kinds_[snapshot_.content(cell)].empty; }
    /// The look of a whole side of the cell, or empty when none is drawn there.
    [[nodiscard]] std::optional<FaceLook> whole_face(const Int3& cell, int face) const;
    /// Appends the faces of a plant, a node box or anything else that is not a whole cube.
    void add_shaped_faces(const Int3& cell, std::vector<Quad>& quads) const;

private:
    struct Kind {
        bool empty, opaque, whole;
    };

    [[nodiscard]] bool is_hidden(const Int3& cell, int face) const;
    [[nodiscard]] bool is_whole(const Int3& cell) const;
    [[nodiscard]] FaceLook unlit_look(const Int3& cell, int face, const Turn& turn) const;
    [[nodiscard]] std::array<glm::u8vec4, 4> corner_light(const Int3& front, int face) const;
    /// How far the ice goes on behind each corner of a face.
    void add_thickness(const Int3& cell, int face, FaceLook& look) const;
    [[nodiscard]] std::vector<Box> fence_boxes(const Int3& cell) const;
    void add_box(const Int3& cell, const Box& box, const Turn& turn, const Vec3& shift, std::vector<Quad>& quads) const;
    /// How far above `corner`, the lowest corner of a cell, a liquid's surface lies. The four cells round it agree.
    [[nodiscard]] double liquid_height(const Int3& corner, bool is_water) const;
    void add_flowing(const Int3& cell, std::vector<Quad>& quads) const;
    void add_plant(const Int3& cell, std::vector<Quad>& quads) const;

    const Snapshot& snapshot_;
    const Light& light_;
    const TileSet& tiles_;
    std::vector<Kind> kinds_;
};

/// The side `face` of the box from `min` to `max`. Its tile is placed by position, so it lines up with its neighbours'.
Quad box_side(const Vec3& min, const Vec3& max, int face, const FaceLook& look);

}  // namespace squall
