#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/math.h"

namespace squall {

/// A square of water surface that keeps what is done to it: a damped wave equation, stepped at 60 Hz.
/// Positions are world x and z, in nodes.
class RippleField {
public:
    static constexpr int kNodes = 32;
    static constexpr int kCellsPerNode = 8;
    static constexpr int kCells = kNodes * kCellsPerNode;

    /// Whether the node column is open water. Other nodes are banks, which hold still and reflect waves.
    using IsOpen = std::function<bool(Int2 column)>;

    /// Centres the patch on the column `centre`. Waves that it still covers stay where they are in the world.
    void place(Int2 centre, const IsOpen& is_open);
    /// Flattens the water.
    void clear();
    /// A body's footprint moves across: the water it displaces rises ahead of it and sinks behind.
    void shove(const Vec2& from, const Vec2& to, double draught_nodes);
    /// A body sinks by `nodes`, or rises when that is negative, and pushes water out from under itself.
    void sink(const Vec2& at, double nodes);
    /// One tick. It costs nothing once the water is flat.
    void step();

    [[nodiscard]] bool awake() const { return awake_; }
    [[nodiscard]] Int2 centre() const { return centre_; }
    /// The outer corner of the first cell.
    [[nodiscard]] Vec2 corner() const { return Vec2(centre_ - kNodes / 2) - 0.5; }
    /// In nodes, x fastest. Empty until the patch is placed.
    [[nodiscard]] const std::vector<float>& heights() const { return heights_; }
    /// Steepest slope (rise over run) among cells from `inner_nodes` to `outer_nodes` from `at`.
    /// Empty when that ring holds no open water, so "nothing measured" never reads as "flat".
    [[nodiscard]] std::optional<double> steepest_slope(const Vec2& at, double inner_nodes, double outer_nodes) const;

private:
    using Profile = std::function<double(double distance_nodes)>;

    /// Calls `visit(index, distance)` for each cell of open water within `reach` of `at`.
    template <typename Visit>
    void for_open_cells(const Vec2& at, double reach, Visit visit) const;
    /// Adds `volume`, in cubic nodes, to the open water round `at` in the shape of `profile`. False when there is none.
    bool pour(const Vec2& at, double volume, const Profile& profile);

    Int2 centre_{0};
    std::vector<float> heights_;
    std::vector<float> previous_;  ///< The heights a tick ago.
    std::vector<float> keep_;      ///< The share of its speed that a cell keeps each tick. 0 on a bank.
    bool awake_ = false;
    int quiet_check_ = 0;
};

}  // namespace squall
