#include "water/ripple_field.h"

#include <algorithm>

#include "base/vectorise.h"

namespace squall {
namespace {

constexpr int kCells = RippleField::kCells;
constexpr int kCellsPerNode = RippleField::kCellsPerNode;
constexpr size_t kCellCount = size_t{kCells} * kCells;

constexpr double kWaveSpeed = 1.2;
constexpr double kHalfLifeSeconds = 1.5;
constexpr double kRestoring = 2.0;  // Per second squared: the pull back to level.
constexpr double kSpongeNodes = 2;
constexpr double kSpongeDamping = 9;
constexpr float kFlatNodes = 5e-4F;

constexpr double kFootprintRadius = 0.42;
constexpr double kFootprintEdge = 0.2;  // Half the width of its soft edge.
constexpr double kFootprintArea = kPi * kFootprintRadius * kFootprintRadius;
constexpr double kReach = 2 * kFootprintRadius + kFootprintEdge;
constexpr double kShoveShare = 0.094;
constexpr double kSinkShare = 0.3;

double footprint(double distance) {
    return 1 - glm::smoothstep(kFootprintRadius - kFootprintEdge, kFootprintRadius + kFootprintEdge, distance);
}

/// Overwrites `previous` with the next heights.
SQUALL_VECTORISE void wave_step(const float* __restrict now, float* __restrict previous, const float* __restrict keep) {
    constexpr double kCellsPerTick = kWaveSpeed * kCellsPerNode * kTickSeconds;
    constexpr auto kNeighbour = static_cast<float>(kCellsPerTick * kCellsPerTick);
    constexpr auto kSelf =
        static_cast<float>(4 * kCellsPerTick * kCellsPerTick + kRestoring * kTickSeconds * kTickSeconds);
    // Adding and removing this rounds the wave's faint forerunner to zero before it becomes a slow denormal.
    constexpr float kFlush = 1e-6F;
    for (size_t i = kCells; i < kCellCount - kCells; ++i) {
        const float around = (now[i - 1] + now[i + 1]) + (now[i - kCells] + now[i + kCells]);
        const float next = now[i] + keep[i] * (now[i] - previous[i] + kNeighbour * around - kSelf * now[i]);
        previous[i] = (next + kFlush) - kFlush;
    }
}

float keep_at(Int2 cell) {
    const int border = std::min({cell.x, cell.y, kCells - 1 - cell.x, kCells - 1 - cell.y});
    if (border == 0) return 0;
    const double sponge = std::max(0.0, 1 - border / (kSpongeNodes * kCellsPerNode));
    return static_cast<float>(1 - (2 * std::numbers::ln2 / kHalfLifeSeconds + kSpongeDamping * sponge * sponge) *
                                      kTickSeconds);
}

}  // namespace

void RippleField::place(Int2 centre, const IsOpen& is_open) {
    const Int2 shift = (centre - centre_) * kCellsPerNode;
    centre_ = centre;
    std::vector<float> heights(kCellCount);
    std::vector<float> previous(kCellCount);
    keep_.assign(kCellCount, 0);
    for (int node = 0; node < kNodes * kNodes; ++node) {
        const Int2 column(node % kNodes, node / kNodes);
        if (!is_open(centre - kNodes / 2 + column)) continue;
        for (int part = 0; part < kCellsPerNode * kCellsPerNode; ++part) {
            const Int2 cell = column * kCellsPerNode + Int2(part % kCellsPerNode, part / kCellsPerNode);
            const Int2 old = cell + shift;
            const int index = cell.y * kCells + cell.x;
            keep_[index] = keep_at(cell);
            if (!awake_ || keep_[index] == 0 || old != glm::clamp(old, 0, kCells - 1)) continue;
            heights[index] = heights_[old.y * kCells + old.x];
            previous[index] = previous_[old.y * kCells + old.x];
        }
    }
    heights_ = std::move(heights);
    previous_ = std::move(previous);
}

void RippleField::clear() {
    std::fill(heights_.begin(), heights_.end(), 0.0F);
    std::fill(previous_.begin(), previous_.end(), 0.0F);
    awake_ = false;
}

template <typename Visit>
void RippleField::for_open_cells(const Vec2& at, double reach, Visit visit) const {
    const Vec2 local = at - corner();
    const Int2 first = glm::max(Int2((local - reach) * double{kCellsPerNode}), 0);
    const Int2 last = glm::min(Int2((local + reach) * double{kCellsPerNode}), kCells - 1);
    for (int y = first.y; y <= last.y && !keep_.empty(); ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const double distance = glm::distance((Vec2(x, y) + 0.5) / double{kCellsPerNode}, local);
            if (distance <= reach && keep_[y * kCells + x] > 0) visit(y * kCells + x, distance);
        }
    }
}

bool RippleField::pour(const Vec2& at, double volume, const Profile& profile) {
    double total = 0;
    for_open_cells(at, kReach, [&](int /*index*/, double distance) { total += profile(distance); });
    if (total == 0) return false;
    for_open_cells(at, kReach, [&](int index, double distance) {
        // Both ticks rise together: the water is put there, not thrown.
        const auto rise = static_cast<float>(volume * kCellsPerNode * kCellsPerNode * profile(distance) / total);
        heights_[index] += rise;
        previous_[index] += rise;
    });
    awake_ = true;
    return true;
}

void RippleField::shove(const Vec2& from, const Vec2& to, double draught_nodes) {
    if (from == to) return;
    // A slow body shoves up to three times as much, or a wader would barely mark the water.
    const double speed = glm::distance(from, to) / kTickSeconds;
    const double volume = kShoveShare * kFootprintArea * draught_nodes * std::clamp(2 / speed, 1.0, 3.0);
    if (pour(to, volume, footprint) && !pour(from, -volume, footprint)) pour(to, -volume, footprint);
}

void RippleField::sink(const Vec2& at, double nodes) {
    const double volume = kSinkShare * kFootprintArea * nodes;
    if (nodes == 0 || !pour(at, -volume, footprint)) return;
    // Half goes into a ring that hugs the footprint, and half spreads to twice its radius.
    pour(at, volume / 2, [](double distance) { return footprint(distance) * (1 - footprint(distance)) + 1e-9; });
    pour(at, volume / 2, [](double distance) { return footprint(distance - kFootprintRadius); });
}

void RippleField::step() {
    if (!awake_) return;
    wave_step(heights_.data(), previous_.data(), keep_.data());
    heights_.swap(previous_);
    if (++quiet_check_ % (kTicksPerSecond / 2) != 0) return;
    if (std::all_of(heights_.begin(), heights_.end(), [](float height) { return std::abs(height) < kFlatNodes; }))
        clear();
}

std::optional<double> RippleField::steepest_slope(const Vec2& at, double inner_nodes, double outer_nodes) const {
    std::optional<double> steepest;
    for_open_cells(at, outer_nodes, [&](int i, double distance) {
        if (distance < inner_nodes) return;
        const Vec2 rise(heights_[i + 1] - heights_[i - 1], heights_[i + kCells] - heights_[i - kCells]);
        steepest = std::max(steepest.value_or(0), glm::length(rise) * kCellsPerNode / 2);
    });
    return steepest;
}

}  // namespace squall
