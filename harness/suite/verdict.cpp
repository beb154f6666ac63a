#include "suite/verdict.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "base/parallel.h"
#include "image/flip.h"

namespace squall {
namespace {

/// Touching pixels that all differ by more than `levels` fail when there are `pixels` of them.
struct PatchLimit {
    float levels;
    size_t pixels;
};

constexpr std::array<PatchLimit, 2> kPatchLimits{{{8, 4}, {3, 10}}};
constexpr float kRounding = 0.01F;  // So that a difference of exactly 8 levels is not more than 8.
constexpr int kTile = 16;
constexpr double kMaxTileShiftLevels = 0.5;
constexpr double kMaxStrayShare = 2e-4;
constexpr size_t kAllowedStrays = 8;
constexpr double kMaxFlipMean = 0.02;
constexpr double kMaxFlipTile = 0.1;

/// Differences in levels, which are 255ths of the encoded range.
struct Differences {
    Int2 size, tiles;
    std::vector<float> largest;          ///< Over each pixel's channels.
    std::vector<glm::vec4> tile_shifts;  ///< Each tile's signed sum. A stray pixel is cut down, since it is no bias.
};

void read_levels(const Image& image, int y, std::vector<glm::vec4>& row) {
    image.read({0, y}, row);
    for (glm::vec4& pixel : row) {
        if (image.depth == Image::Depth::kFloat)
            pixel = {linear_to_srgb(pixel.x), linear_to_srgb(pixel.y), linear_to_srgb(pixel.z), pixel.w};
        pixel *= 255;
    }
}

Differences differences_of(const Image& golden, const Image& actual) {
    const Int2 size = golden.size;
    const Int2 tiles = (size + kTile - 1) / kTile;
    Differences found{size, tiles, std::vector<float>(static_cast<size_t>(size.x) * size.y),
                      std::vector<glm::vec4>(static_cast<size_t>(tiles.x) * tiles.y)};
    parallel_for(tiles.y, [&](int band) {
        std::vector<glm::vec4> before(size.x);
        std::vector<glm::vec4> after(size.x);
        for (int y = band * kTile; y < std::min((band + 1) * kTile, size.y); ++y) {
            const size_t start = golden.offset({0, y});
            if (golden.depth == actual.depth &&
                std::memcmp(&golden.bytes[start], &actual.bytes[start], golden.offset({0, 1})) == 0)
                continue;
            read_levels(golden, y, before);
            read_levels(actual, y, after);
            for (int x = 0; x < size.x; ++x) {
                const glm::vec4 change = after[x] - before[x];
                found.largest[y * size.x + x] = std::max(std::max(std::abs(change.x), std::abs(change.y)),
                                                         std::max(std::abs(change.z), std::abs(change.w)));
                found.tile_shifts[band * tiles.x + x / kTile] +=
                    glm::clamp(change, -kPatchLimits[0].levels, kPatchLimits[0].levels);
            }
        }
    });
    return found;
}

struct Patch {
    size_t pixels = 0;
    float peak = 0;
    Int2 first{kMaxImageSide}, last{0};
};

/// Zeroes the patch that holds `seed` in `levels`, and describes it. Pixels that meet at a corner touch.
Patch take_patch(std::vector<float>& levels, Int2 size, Int2 seed, float threshold) {
    Patch patch;
    std::vector<Int2> waiting;
    const auto take = [&](Int2 at) {
        float& level = levels[at.y * size.x + at.x];
        if (level <= threshold) return;
        patch = {patch.pixels + 1, std::max(patch.peak, level), glm::min(patch.first, at), glm::max(patch.last, at)};
        level = 0;
        waiting.push_back(at);
    };
    take(seed);
    while (!waiting.empty()) {
        const Int2 at = waiting.back();
        waiting.pop_back();
        for (int y = std::max(at.y - 1, 0); y <= std::min(at.y + 1, size.y - 1); ++y) {
            for (int x = std::max(at.x - 1, 0); x <= std::min(at.x + 1, size.x - 1); ++x) take({x, y});
        }
    }
    return patch;
}

std::string patch_problem(const Differences& differences, const PatchLimit& limit) {
    std::vector<float> levels = differences.largest;
    const int width = differences.size.x;
    Patch largest;
    for (int i = 0; i < std::ssize(levels); ++i) {
        if (levels[i] <= limit.levels + kRounding) continue;
        const Patch patch = take_patch(levels, differences.size, {i % width, i / width}, limit.levels + kRounding);
        if (patch.pixels > largest.pixels) largest = patch;
    }
    if (largest.pixels < limit.pixels) return "";
    return fmt::format(
        "{} touching pixels from ({}, {}) to ({}, {}) differ by more than {} levels, at most by {:.0f}; the limit is "
        "{} pixels",
        largest.pixels, largest.first.x, largest.first.y, largest.last.x, largest.last.y, limit.levels, largest.peak,
        limit.pixels - 1);
}

Rect tile_at(const Differences& differences, int index) {
    return Rect{Int2(index % differences.tiles.x, index / differences.tiles.x) * kTile, Int2(kTile)}.grown(
        0, differences.size);
}

/// A sliver of a tile at the image's edge counts as a quarter of a whole one, or one pixel's rounding could fail it.
double weight_of(const Rect& tile, Int2 image_size) {
    return std::max(tile.size.x * tile.size.y, std::min(kTile * kTile / 4, image_size.x * image_size.y));
}

std::string shift_problem(const Differences& differences) {
    double worst = 0;
    Rect where;
    for (int i = 0; i < std::ssize(differences.tile_shifts); ++i) {
        const Rect tile = tile_at(differences, i);
        for (int channel = 0; channel < 4; ++channel) {
            const double shift = differences.tile_shifts[i][channel] / weight_of(tile, differences.size);
            if (std::abs(shift) <= std::abs(worst)) continue;
            worst = shift;
            where = tile;
        }
    }
    if (std::abs(worst) <= kMaxTileShiftLevels + kRounding) return "";
    return fmt::format("the {}x{} tile at ({}, {}) is {:.2f} levels {} on average; the limit is {}", where.size.x,
                       where.size.y, where.corner.x, where.corner.y, std::abs(worst), worst > 0 ? "higher" : "lower",
                       kMaxTileShiftLevels);
}

std::string stray_problem(const Differences& differences) {
    const std::vector<float>& levels = differences.largest;
    const size_t strays = std::count_if(levels.begin(), levels.end(),
                                        [](float level) { return level > kPatchLimits[0].levels + kRounding; });
    const size_t limit = kAllowedStrays + static_cast<size_t>(kMaxStrayShare * static_cast<double>(levels.size()));
    return strays <= limit ? ""
                           : fmt::format("{} scattered pixels differ by more than {} levels; the limit is {}", strays,
                                         kPatchLimits[0].levels, limit);
}

/// Fills in the verdict's FLIP figures.
std::string flip_problem(const Differences& differences, Verdict& verdict) {
    double total = 0;
    double worst = 0;
    Int2 where(0);
    for (int i = 0; i < std::ssize(differences.tile_shifts); ++i) {
        const Rect tile = tile_at(differences, i);
        double sum = 0;
        for (int y = tile.corner.y; y < tile.end().y; ++y) {
            for (int x = tile.corner.x; x < tile.end().x; ++x) sum += verdict.errors[y * differences.size.x + x];
        }
        total += sum;
        const double mean = sum / weight_of(tile, differences.size);
        if (mean > worst) where = tile.corner;
        worst = std::max(worst, mean);
    }
    const double mean = total / static_cast<double>(verdict.errors.size());
    verdict.flip_mean = mean;
    verdict.flip_worst_tile = worst;
    if (mean <= kMaxFlipMean && worst <= kMaxFlipTile) return "";
    return fmt::format("FLIP is {:.4f} overall and {:.4f} in the tile at ({}, {}); the limits are {} and {}", mean,
                       worst, where.x, where.y, kMaxFlipMean, kMaxFlipTile);
}

std::string mismatch(const Image& golden, const Image& actual) {
    if (golden.size != actual.size)
        return fmt::format("the golden is {}x{} and the frame is {}x{}", golden.size.x, golden.size.y, actual.size.x,
                           actual.size.y);
    if ((golden.depth == Image::Depth::kFloat) != (actual.depth == Image::Depth::kFloat))
        return "one image holds linear floats and the other a picture";
    for (const auto& [name, image] : {std::pair{"frame", &actual}, {"golden", &golden}}) {
        if (const std::optional<Int2> pixel = first_non_finite(*image))
            return fmt::format("the {} has a NaN or an infinity at ({}, {})", name, pixel->x, pixel->y);
    }
    return "";
}

}  // namespace

Verdict compare(const Image& golden, const Image& actual) {
    Verdict verdict{false, mismatch(golden, actual)};
    if (!verdict.reason.empty()) return verdict;
    if (golden == actual) return {true, "", 0.0, 0.0};

    const Differences differences = differences_of(golden, actual);
    verdict.errors = flip_errors(golden, actual);
    const std::string flip = flip_problem(differences, verdict);
    for (const PatchLimit& limit : kPatchLimits) {
        if (verdict.reason.empty()) verdict.reason = patch_problem(differences, limit);
    }
    if (verdict.reason.empty()) verdict.reason = shift_problem(differences);
    if (verdict.reason.empty()) verdict.reason = stray_problem(differences);
    if (verdict.reason.empty()) verdict.reason = flip;
    verdict.passed = verdict.reason.empty();
    return verdict;
}

Image heat_map(const Verdict& verdict, const Image& actual) {
    const std::array<glm::vec3, 4> ramp{{{0.1, 0.05, 0.5}, {0.75, 0.1, 0.55}, {1, 0.5, 0.1}, {1, 1, 0.75}}};
    Image map(actual.size, Image::Depth::kByte);
    parallel_for(map.size.y, [&](int y) {
        for (int x = 0; x < map.size.x; ++x) {
            // The root lifts the faint errors that thin rain makes.
            const float heat = verdict.errors.empty() ? 0 : std::sqrt(verdict.errors[y * map.size.x + x]) * 3;
            const int stop = std::min(static_cast<int>(heat), 2);
            const glm::vec3 colour = glm::mix(ramp[stop], ramp[stop + 1], heat - static_cast<float>(stop));
            const float grey = actual.at({x, y}).y;
            map.set(
                {x, y},
                {glm::mix(glm::vec3(grey > 0 ? std::min(grey, 1.0F) * 0.3F : 0), colour, std::min(heat * 3, 1.0F)), 1});
        }
    });
    return map;
}

}  // namespace squall
