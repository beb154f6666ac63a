#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/math.h"

namespace squall {

/// For each node column round the viewer, the world height of the top of what stops rain.
struct CoverMap {
    static constexpr int kSide = 64;

    Int3 centre{0};
    std::vector<double> heights;  ///< x fastest, from `corner()`. An open column has the scan's floor.

    /// The first column's x and z.
    [[nodiscard]] Int2 corner() const { return Int2(centre.x, centre.z) - kSide / 2; }
    /// The height below which nothing was looked at.
    [[nodiscard]] double floor() const;
    /// The share of the columns that are open at `height`.
    [[nodiscard]] double open_share(double height) const;
};

/// Keeps a cover map as a game client would: a band of rows each tick, published only when whole.
class CoverScan {
public:
    /// The top of the highest shelter at or below a node, in its column.
    using ShelterHeight = std::function<std::optional<double>(const Int3& node)>;

    explicit CoverScan(ShelterHeight shelter_height) : shelter_height_(std::move(shelter_height)) {}

    /// `wanted` is whether anything falls or the ground is wet. A map is kept when it stops being wanted.
    void tick(const Vec3& eye, bool wanted);
    /// Empty until the first scan is whole.
    [[nodiscard]] const std::optional<CoverMap>& published() const { return published_; }

private:
    [[nodiscard]] bool is_due(const Int3& eye) const;

    ShelterHeight shelter_height_;
    std::optional<CoverMap> published_;
    std::optional<CoverMap> pending_;
    int ticks_since_start_ = 0;
};

}  // namespace squall
