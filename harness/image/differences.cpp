// This file is built with -ffast-math, so that its sums and maxima vectorise. It never sees a NaN.
#include "image/differences.h"

#include <algorithm>
#include <cstring>

#include "base/large_vector.h"
#include "base/parallel.h"
#include "base/vectorise.h"

namespace squall {
namespace {

constexpr int kTile = Differences::kTile;
constexpr size_t kTileSamples = size_t{kTile} * 4;

SQUALL_VECTORISE void read_levels(const Image& image, int y, std::vector<float>& row) {
    const size_t width = image.size.x;
    if (image.depth == Image::Depth::kByte) {
        std::copy_n(&image.bytes[image.offset({0, y})], width * 4, row.begin());
        return;
    }
    for (size_t x = 0; x < width; ++x) {
        const glm::vec4 pixel = image.at({x, y});
        for (int channel = 0; channel < 4; ++channel) {
            const bool is_linear = image.depth == Image::Depth::kFloat && channel < 3;
            const double encoded = is_linear ? linear_to_srgb(pixel[channel]) : pixel[channel];
            row[x * 4 + channel] = static_cast<float>(std::clamp(encoded, -1e30, 1e30) * 255);
        }
    }
}

/// Adds each sample's change to `shifts`, and writes each pixel's largest to `levels`.
SQUALL_VECTORISE void compare_row(const float* __restrict before, const float* __restrict after, size_t width,
                                  float most_shift, float* __restrict shifts, float* __restrict levels) {
    for (size_t i = 0; i < width * 4; ++i)
        shifts[i] += std::min(std::max(after[i] - before[i], -most_shift), most_shift);
    for (size_t x = 0; x < width; ++x) {
        float largest = 0;
        for (size_t i = x * 4; i < x * 4 + 4; ++i) largest = std::max(largest, std::abs(after[i] - before[i]));
        levels[x] = largest;
    }
}

/// Patches that grow a row at a time, and join where a run of pixels touches two.
class Patches {
public:
    /// A run from `first` to `last` in the row `y`. Runs must come in reading order.
    void add_run(int y, int first, int last, float peak) {
        if (y != y_) start_row(y);
        size_t own = patches_.size();
        while (next_above_ < above_.size() && above_[next_above_].last < first - 1) ++next_above_;
        for (size_t i = next_above_; i < above_.size() && above_[i].first <= last + 1; ++i) {
            const size_t other = root(above_[i].patch);
            if (own != patches_.size() && own != other) {
                grow(patches_[std::min(own, other)], patches_[std::max(own, other)]);
                parents_[std::max(own, other)] = std::min(own, other);
            }
            own = std::min(own, other);
        }
        if (own == patches_.size()) {
            patches_.emplace_back();
            parents_.push_back(own);
        }
        grow(patches_[own], {static_cast<size_t>(last - first + 1), peak, {first, y}, {last, y}});
        row_.push_back({first, last, own});
    }

    /// A patch that was joined to another is smaller than that one, so it need not be told apart.
    [[nodiscard]] Patch largest() const {
        const auto is_smaller = [](const Patch& a, const Patch& b) { return a.pixels < b.pixels; };
        return patches_.empty() ? Patch{} : *std::max_element(patches_.begin(), patches_.end(), is_smaller);
    }

private:
    struct Run {
        int first, last;
        size_t patch;
    };

    static void grow(Patch& patch, const Patch& more) {
        patch = {patch.pixels + more.pixels, std::max(patch.peak, more.peak), glm::min(patch.first, more.first),
                 glm::max(patch.last, more.last)};
    }

    void start_row(int y) {
        above_.swap(row_);
        if (y != y_ + 1) above_.clear();
        row_.clear();
        next_above_ = 0;
        y_ = y;
    }

    size_t root(size_t patch) {
        while (parents_[patch] != patch) patch = parents_[patch] = parents_[parents_[patch]];
        return patch;
    }

    std::vector<Patch> patches_;
    std::vector<size_t> parents_;
    std::vector<Run> above_, row_;
    size_t next_above_ = 0;
    int y_ = 0;
};

}  // namespace

Differences differences_of(const Image& golden, const Image& actual, float most_shift) {
    const Int2 size = golden.size;
    const Int2 tiles = (size + kTile - 1) / kTile;
    const size_t width = size.x;
    Differences found{size, tiles, large_vector<float>(width * size.y),
                      std::vector<glm::vec4>(static_cast<size_t>(tiles.x) * tiles.y)};
    parallel_for(tiles.y, [&](int band) {
        std::vector<float> before(width * 4);
        std::vector<float> after(width * 4);
        std::vector<float> shifts(width * 4);
        for (int y = band * kTile; y < std::min((band + 1) * kTile, size.y); ++y) {
            const size_t start = golden.offset({0, y});
            if (golden.depth == actual.depth &&
                std::memcmp(&golden.bytes[start], &actual.bytes[start], golden.offset({0, 1})) == 0)
                continue;
            read_levels(golden, y, before);
            read_levels(actual, y, after);
            compare_row(before.data(), after.data(), width, most_shift, shifts.data(), &found.levels[y * width]);
        }
        for (size_t i = 0; i < shifts.size(); i += 4) {
            found.tile_shifts[static_cast<size_t>(band) * tiles.x + i / kTileSamples] +=
                glm::vec4(shifts[i], shifts[i + 1], shifts[i + 2], shifts[i + 3]);
        }
    });
    return found;
}

Patch largest_patch(const Differences& differences, float levels) {
    const int width = differences.size.x;
    Patches patches;
    for (int y = 0; y < differences.size.y; ++y) {
        const float* row = &differences.levels[static_cast<size_t>(y) * width];
        float highest = 0;
        for (int x = 0; x < width; ++x) highest = std::max(highest, row[x]);
        for (int x = 0; highest > levels && x < width; ++x) {
            if (row[x] <= levels) continue;
            const int first = x;
            float peak = 0;
            for (; x < width && row[x] > levels; ++x) peak = std::max(peak, row[x]);
            patches.add_run(y, first, x - 1, peak);
        }
    }
    return patches.largest();
}

}  // namespace squall
