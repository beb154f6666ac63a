#include "weather/cover_map.h"

#include <algorithm>
#include <utility>

namespace squall {
namespace {

constexpr int kRowsPerTick = 8;
constexpr int kScanAbove = 48;
constexpr int kScanBelow = 32;
constexpr int kRecentreSideways = 6;
constexpr int kRecentreVertically = 10;

}  // namespace

double CoverMap::floor() const {
    return centre.y - kScanBelow - 0.5;
}

double CoverMap::open_share(double height) const {
    const auto open = std::count_if(heights.begin(), heights.end(), [&](double top) { return top <= height; });
    return static_cast<double>(open) / static_cast<double>(heights.size());
}

bool CoverScan::is_due(const Int3& eye) const {
    if (!published_ || ticks_since_start_ >= kTicksPerSecond) return true;
    const Int3 moved = glm::abs(eye - published_->centre);
    return std::max(moved.x, moved.z) >= kRecentreSideways || moved.y >= kRecentreVertically;
}

void CoverScan::tick(const Vec3& eye, bool wanted) {
    ticks_since_start_ = std::min(ticks_since_start_ + 1, kTicksPerSecond);
    if (!pending_) {
        if (!wanted || !is_due(node_at(eye))) return;
        pending_ = CoverMap{node_at(eye)};
        ticks_since_start_ = 0;
    }
    CoverMap& map = *pending_;
    const double floor = map.floor();
    for (int i = 0; i < kRowsPerTick * CoverMap::kSide; ++i) {
        const int index = static_cast<int>(map.heights.size());
        const Int2 column = map.corner() + Int2(index % CoverMap::kSide, index / CoverMap::kSide);
        map.heights.push_back(
            std::max(floor, shelter_height_({column.x, map.centre.y + kScanAbove, column.y}).value_or(floor)));
    }
    if (map.heights.size() == size_t{CoverMap::kSide} * CoverMap::kSide)
        published_ = std::exchange(pending_, std::nullopt);
}

}  // namespace squall
