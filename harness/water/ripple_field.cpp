#include "water/ripple_field.h"

#include <algorithm>
#include <array>

namespace squall {
namespace {

constexpr int kCells = RippleField::kCells;
constexpr int kCellsPerNode = RippleField::kCellsPerNode;
constexpr size_t kCellCount = size_t{kCells} * kCells;

constexpr double kHalfLifeSeconds = 1.5;
constexpr double kSpongeNodes = 2;
constexpr double kSpongeDamping = 9;
constexpr float kFlatNodes = 5e-4F;

constexpr double kFootprintRadius = 0.42;
constexpr double kFootprintEdge = 0.2;  // Half the width of its soft edge.
constexpr double kFootprintArea = kPi * kFootprintRadius * kFootprintRadius;
constexpr double kShoveShare = 0.094;
constexpr double kSinkShare = 0.3;

struct Share {
    int index;
    double weight;
};

double disc(double distance, double radius) {
    const double inside = std::clamp(0.5 + (radius - distance) * (0.5 / kFootprintEdge), 0.0, 1.0);
    return inside * inside * (3 - 2 * inside);
}

/// For each row or column of cells. The outermost hold still.
const std::array<float, kCells>& sponge_keep() {
    static const std::array<float, kCells> kKeep = [] {
        std::array<float, kCells> keep{};
        for (int cell = 1; cell + 1 < kCells; ++cell) {
            const double sponge = std::max(0.0, 1 - std::min(cell, kCells - 1 - cell) / (kSpongeNodes * kCellsPerNode));
            const double damping = 2 * std::numbers::ln2 / kHalfLifeSeconds + kSpongeDamping * sponge * sponge;
            keep[cell] = static_cast<float>(1 - damping * kTickSeconds);
        }
        return keep;
    }();
    return kKeep;
}

}  // namespace

bool RippleField::is_open(int x, int y) const {
    return column_keep_[y / kCellsPerNode * kCells + x] > 0 && y > 0 && y < kCells - 1;
}

void RippleField::place(Int2 centre, const IsOpen& is_open_column) {
    const Int2 shift = (centre - centre_) * kCellsPerNode;
    centre_ = centre;
    column_keep_.assign(size_t{kNodes} * kCells, 0);
    for (ptrdiff_t node = 0; node < ptrdiff_t{kNodes} * kNodes; ++node) {
        if (!is_open_column(centre - kNodes / 2 + Int2(node % kNodes, node / kNodes))) continue;
        std::copy_n(sponge_keep().begin() + node % kNodes * kCellsPerNode, kCellsPerNode,
                    column_keep_.begin() + node * kCellsPerNode);
    }
    const Int2 first = glm::max(-shift, 1);
    const Int2 end = glm::min(kCells - shift, kCells - 1);
    for (AlignedFloats* field : {&heights_, &previous_}) {
        AlignedFloats moved(kCellCount);
        for (int y = first.y; awake_ && y < end.y; ++y) {
            const float* keeps = &column_keep_[size_t{kCells} * (y / kCellsPerNode)];
            for (int x = first.x; x < end.x; ++x) {
                const float height = (*field)[(y + shift.y) * kCells + x + shift.x];
                moved[y * kCells + x] = keeps[x] > 0 ? height : 0;
            }
        }
        *field = std::move(moved);
    }
}

void RippleField::clear() {
    if (!awake_) return;
    std::fill(heights_.begin(), heights_.end(), 0.0F);
    std::fill(previous_.begin(), previous_.end(), 0.0F);
    awake_ = false;
}

template <typename Visit>
void RippleField::for_open_cells(const Vec2& at, double reach, Visit visit) const {
    const Vec2 local = at - corner();
    const Int2 first = glm::max(Int2((local - reach) * double{kCellsPerNode}), 0);
    const Int2 last = glm::min(Int2((local + reach) * double{kCellsPerNode}), kCells - 1);
    for (int y = first.y; y <= last.y && !heights_.empty(); ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const Vec2 offset = (Vec2(x, y) + 0.5) / double{kCellsPerNode} - local;
            const double squared = glm::dot(offset, offset);
            if (squared <= reach * reach && is_open(x, y)) visit(y * kCells + x, std::sqrt(squared));
        }
    }
}

template <typename Profile>
bool RippleField::pour(const Vec2& at, double reach, double volume, Profile profile) {
    // No pour reaches as far as a node and a half.
    std::array<Share, size_t{9} * kCellsPerNode * kCellsPerNode> shares;  // NOLINT(*-member-init)
    size_t count = 0;
    double total = 0;
    for_open_cells(at, reach, [&](int index, double distance) {
        total += (shares.at(count++) = {index, profile(distance)}).weight;
    });
    if (total == 0) return false;
    const double scale = volume * kCellsPerNode * kCellsPerNode / total;
    for (size_t i = 0; i < count; ++i) {
        // Both ticks rise together: the water is put there, not thrown.
        const auto rise = static_cast<float>(scale * shares[i].weight);
        heights_[shares[i].index] += rise;
        previous_[shares[i].index] += rise;
    }
    awake_ = true;
    return true;
}

void RippleField::shove(const Vec2& from, const Vec2& to, double draught_nodes) {
    if (from == to) return;
    // A slow body shoves up to three times as much, or a wader would barely mark the water.
    const double speed = glm::distance(from, to) / kTickSeconds;
    const double volume = kShoveShare * kFootprintArea * draught_nodes * std::clamp(2 / speed, 1.0, 3.0);
    const auto stand = [&](const Vec2& at, double poured) {
        return pour(at, kFootprintRadius + kFootprintEdge, poured, [](double d) { return disc(d, kFootprintRadius); });
    };
    if (stand(to, volume) && !stand(from, -volume)) stand(to, -volume);
}

void RippleField::press(const Vec2& at, double radius_nodes, double volume) {
    const double reach = radius_nodes + kFootprintEdge;
    const auto under = [&](double distance) { return disc(distance, radius_nodes); };
    if (volume == 0 || !pour(at, reach, -volume, under)) return;
    // Half goes into a ring that hugs the disc, and half spreads to twice its radius.
    pour(at, reach, volume / 2, [&](double distance) { return under(distance) * (1 - under(distance)) + 1e-9; });
    pour(at, reach + radius_nodes, volume / 2, [&](double distance) { return disc(distance, 2 * radius_nodes); });
}

void RippleField::sink(const Vec2& at, double nodes) {
    press(at, kFootprintRadius, kSinkShare * kFootprintArea * nodes);
}

void RippleField::kick(const Vec2& at, double radius_nodes, double depth_nodes) {
    press(at, radius_nodes, kPi * radius_nodes * radius_nodes * depth_nodes);
}

void RippleField::step(const WaveStep& with) {
    if (!awake_) return;
    with.run(heights_.data(), previous_.data(), {column_keep_.data(), sponge_keep().data()});
    heights_.swap(previous_);
    if (++quiet_check_ % (kTicksPerSecond / 2) != 0) return;
    if (std::all_of(heights_.begin(), heights_.end(), [](float height) { return std::abs(height) < kFlatNodes; }))
        clear();
}

double RippleField::height_at(const Vec2& at) const {
    const Vec2 in_cells = (at - corner()) * double{kCellsPerNode} - 0.5;
    const Int2 cell = glm::floor(in_cells);
    if (!awake_ || cell != glm::clamp(cell, 0, kCells - 2)) return 0;
    const Vec2 blend = in_cells - Vec2(cell);
    const auto along = [&](int i) { return glm::mix(double{heights_[i]}, double{heights_[i + 1]}, blend.x); };
    return glm::mix(along(cell.y * kCells + cell.x), along((cell.y + 1) * kCells + cell.x), blend.y);
}

double RippleField::energy() const {
    double sum = 0;
    for (size_t i = 0; awake_ && i + kCells < kCellCount; ++i) {
        const float here = heights_[i];
        sum += wave_energy(here, here - previous_[i], heights_[i + 1] - here, heights_[i + kCells] - here);
    }
    return sum;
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
