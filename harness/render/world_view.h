#pragma once

#include "render/canvas.h"

namespace squall {

/// The batches of the world that some pixels of a camera may see, nearest first.
class WorldView {
public:
    /// `lamps` are those that light this frame, as position and range.
    WorldView(Canvas& canvas, const Camera& camera, const Rect& pixels, const std::vector<Vec4>& lamps = {});

    [[nodiscard]] bool shows(Slot slot) const;
    /// Inside a pass.
    void draw(Slot slot, Purpose purpose) const;

private:
    /// The switches that a batch is shaded with. Each one off compiles work out of its shader.
    struct Variant {
        bool far = false;
        bool wall = false;
        bool lamps = false;

        auto operator<=>(const Variant&) const = default;
    };
    struct Seen {
        const Batch* batch;
        Slot slot;
        double distance;
        Variant variant;
    };

    void bind(Slot slot, Purpose purpose, const Variant& variant) const;

    Canvas& canvas_;
    Camera camera_;
    Vec3 corner_{0};  ///< Of the world's mesh, in the frame's space.
    std::vector<Seen> seen_;
};

}  // namespace squall
