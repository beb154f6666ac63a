#include "world/ice_volumes.h"

#include <algorithm>
#include <array>

#include "base/hash.h"
#include "base/parallel.h"
#include "world/axes.h"

namespace squall {
namespace {

constexpr int kFractureSide = 128;
constexpr int kCellTexels = 16;
constexpr int kCells = kFractureSide / kCellTexels;
constexpr float kLevelsPerTexel = 24;  // Of a difference of distances.
constexpr double kWarpTexels = 0.7;
constexpr int kCloudSide = 64;

int wrapped(int value, int period) {
    return (value + period) % period;
}

uint8_t level_of(float from_half) {
    return static_cast<uint8_t>(std::clamp(128 + from_half, 0.0F, 255.0F));
}

/// `fill(z, texels)` writes one slice.
template <typename Fill>
TexturePtr volume_of(int side, Fill fill) {
    const size_t slice_bytes = size_t{4} * side * side;
    std::vector<uint8_t> bytes(slice_bytes * side, 255);
    parallel_for(side, [&](int z) { fill(z, &bytes[slice_bytes * z]); });
    Texture volume{.size = Int2(side), .layers = side, .shape = Texture::Shape::kVolume};
    volume.levels.push_back(std::move(bytes));
    return std::make_shared<const Texture>(std::move(volume));
}

/// A cell's seed. Fractures lie between cells of different kinds.
struct Seed {
    glm::vec3 in_cell;
    size_t kind;
};

/// How far a fracture is bent at each place in a plane, as rows.
std::vector<float> warp_table(uint32_t seed) {
    std::vector<float> table(size_t{kFractureSide} * kFractureSide);
    for (const Int2 waves : {Int2(3, 2), Int2(-2, 5), Int2(9, -4), Int2(6, 15)}) {
        const double phase = keyed_random(seed, waves.x);
        std::array<float, kFractureSide> wave{};
        for (int i = 0; i < kFractureSide; ++i) {
            wave[i] = static_cast<float>(kWarpTexels * 2 / glm::length(Vec2(waves)) *
                                         std::sin(2 * kPi * (phase + static_cast<double>(i) / kFractureSide)));
        }
        for (int i = 0; i < std::ssize(table); ++i)
            table[i] += wave[wrapped((i % kFractureSide * waves.x + i / kFractureSide * waves.y) % kFractureSide,
                                     kFractureSide)];
    }
    return table;
}

class Fractures {
public:
    Fractures() {
        for_each_cell(Int3(0), grid_.size, [&](const Int3& cell) {
            const auto random = [&](uint32_t part) { return keyed_random(part, cell.x, cell.y, cell.z); };
            seeds_.push_back({(Vec3(random(1), random(2), random(3)) * 0.8 + 0.1) * double{kCellTexels},
                              static_cast<size_t>(random(4) * 4)});
        });
    }

    /// One cell's width of texels along x.
    void fill_run(const Int3& first, uint8_t* texels) const {
        using Run = std::array<float, kCellTexels>;
        std::array<Run, 3> at{};
        for (int i = 0; i < kCellTexels; ++i) {
            at[0][i] = static_cast<float>(first.x + i) + warps_[0][first.z * kFractureSide + first.y];
            at[1][i] = static_cast<float>(first.y) + warps_[1][first.z * kFractureSide + first.x + i];
            at[2][i] = static_cast<float>(first.z) + warps_[2][first.y * kFractureSide + first.x + i];
        }
        std::array<Run, 4> nearest{};
        for (Run& run : nearest) run.fill(1e6F);
        for_each_cell(first / kCellTexels - 1, first / kCellTexels + 2, [&](const Int3& cell) {
            const Seed& seed = seeds_[grid_.index((cell + kCells) % kCells)];
            const glm::vec3 place = glm::vec3(cell * kCellTexels) + seed.in_cell;
            Run& run = nearest[seed.kind];
            for (int i = 0; i < kCellTexels; ++i) {
                const float x = at[0][i] - place.x;
                const float y = at[1][i] - place.y;
                const float z = at[2][i] - place.z;
                run[i] = std::min(run[i], x * x + y * y + z * z);
            }
        });
        for (size_t i = 0; i < kCellTexels; ++i) {
            const auto reach = [&](size_t a, size_t b) { return std::sqrt(std::min(nearest[a][i], nearest[b][i])); };
            texels[4 * i] = level_of(kLevelsPerTexel * (reach(0, 1) - reach(2, 3)));
            texels[4 * i + 1] = level_of(kLevelsPerTexel * (reach(0, 2) - reach(1, 3)));
        }
    }

private:
    Grid grid_{Int3(kCells)};
    std::vector<Seed> seeds_;
    std::array<std::vector<float>, 3> warps_{warp_table(5), warp_table(6), warp_table(7)};
};

/// Four Perlin noises at once, with `cells` cells to the volume's side.
class Octave {
public:
    explicit Octave(int cells) : grid_{Int3(cells)} {
        for_each_cell(Int3(0), grid_.size, [&](const Int3& cell) {
            Slopes& slopes = slopes_.emplace_back();
            for (int i = 0; i < 12; ++i)
                slopes[i / 4][i % 4] = static_cast<float>(2 * keyed_random(cells * 16 + i, cell.x, cell.y, cell.z) - 1);
        });
    }

    [[nodiscard]] glm::vec4 at(const Int3& texel) const {
        const glm::vec3 in_cells = (glm::vec3(texel) + 0.5F) * (static_cast<float>(grid_.size.x) / kCloudSide);
        const Int3 first = in_cells;
        glm::vec4 sum(0);
        for_each_cell(first, first + 2, [&](const Int3& corner) {
            const Slopes& slopes = slopes_[grid_.index(glm::mix(corner, Int3(0), glm::equal(corner, grid_.size)))];
            const glm::vec3 offset = in_cells - glm::vec3(corner);
            const glm::vec3 far = glm::abs(offset);
            const glm::vec3 share = 1.0F - far * far * (3.0F - 2.0F * far);
            sum += (slopes[0] * offset.x + slopes[1] * offset.y + slopes[2] * offset.z) * (share.x * share.y * share.z);
        });
        return sum;
    }

private:
    using Slopes = std::array<glm::vec4, 3>;

    Grid grid_;
    std::vector<Slopes> slopes_;
};

}  // namespace

const TexturePtr& fracture_volume() {
    static const TexturePtr kVolume = volume_of(kFractureSide, [fractures = Fractures()](int z, uint8_t* texels) {
        for (int first = 0; first < kFractureSide * kFractureSide; first += kCellTexels)
            fractures.fill_run({first % kFractureSide, first / kFractureSide, z}, texels + ptrdiff_t{4} * first);
    });
    return kVolume;
}

const TexturePtr& cloud_volume() {
    static const TexturePtr kVolume =
        volume_of(kCloudSide, [coarse = Octave(5), fine = Octave(17)](int z, uint8_t* texels) {
            for (int i = 0; i < kCloudSide * kCloudSide; ++i) {
                const Int3 texel(i % kCloudSide, i / kCloudSide, z);
                const glm::vec4 noise = coarse.at(texel) * 150.0F + fine.at(texel) * 70.0F;
                for (int channel = 0; channel < 4; ++channel) texels[4 * i + channel] = level_of(noise[channel]);
            }
        });
    return kVolume;
}

}  // namespace squall
