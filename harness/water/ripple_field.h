#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/math.h"
#include "water/cache_aligned.h"
#include "water/wave_step.h"

namespace squall {

/// A square of water surface that keeps what is done to it: a damped wave equation, stepped at 60 Hz.
/// Positions are world x and z, in nodes. Nothing that is done to it makes or loses water.
class RippleField {
public:
    static constexpr int kNodes = kPatchNodes;
    static constexpr int kCellsPerNode = kPatchCellsPerNode;
    static constexpr int kCells = kPatchCells;

    /// Whether the node column is open water. Other nodes are banks, which hold still and reflect waves.
    using IsOpen = std::function<bool(Int2 column)>;

    /// Centres the patch on the column `centre`. Waves that it still covers stay where they are in the world.
    void place(Int2 centre, const IsOpen& is_open_column);
    /// Flattens the water.
    void clear();
    /// A body's footprint moves across: the water it displaces rises ahead of it and sinks behind.
    void shove(const Vec2& from, const Vec2& to, double draught_nodes);
    /// A body sinks by `nodes`, or rises when that is negative, and pushes water out from under itself.
    void sink(const Vec2& at, double nodes);
    /// Something of a radius up to half a node dents the water by `depth_nodes`, and a rim stands up round it.
    void kick(const Vec2& at, double radius_nodes, double depth_nodes);
    /// One tick. It costs nothing once the water is flat.
    void step(const WaveStep& with = wave_steps().back());

    [[nodiscard]] bool awake() const { return awake_; }
    /// The outer corner of the first cell.
    [[nodiscard]] Vec2 corner() const { return Vec2(centre_ - kNodes / 2) - 0.5; }
    /// In nodes, x fastest. Empty until the patch is placed.
    [[nodiscard]] const AlignedFloats& heights() const { return heights_; }
    /// Between the cells' centres, and 0 off the patch.
    [[nodiscard]] double height_at(const Vec2& at) const;
    /// Of motion and of shape together, in no particular unit.
    [[nodiscard]] double energy() const;
    /// Steepest slope (rise over run) among cells from `inner_nodes` to `outer_nodes` from `at`.
    /// Empty when that ring holds no open water, so "nothing measured" never reads as "flat".
    [[nodiscard]] std::optional<double> steepest_slope(const Vec2& at, double inner_nodes, double outer_nodes) const;

private:
    [[nodiscard]] bool is_open(int x, int y) const;
    /// Calls `visit(index, distance)` for each cell of open water within `reach` of `at`.
    template <typename Visit>
    void for_open_cells(const Vec2& at, double reach, Visit visit) const;
    /// Adds `volume`, in cubic nodes, to the open water within `reach` of `at`, in the shape of `profile(distance)`.
    /// False when there is none.
    template <typename Profile>
    bool pour(const Vec2& at, double reach, double volume, Profile profile);
    /// Moves `volume` from under a disc to the water round it.
    void press(const Vec2& at, double radius_nodes, double volume);

    Int2 centre_{0};
    AlignedFloats heights_;
    AlignedFloats previous_;     ///< The heights a tick ago.
    AlignedFloats column_keep_;  ///< As in Damping.
    bool awake_ = false;
    int quiet_check_ = 0;
};

}  // namespace squall
