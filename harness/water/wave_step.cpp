#include "water/wave_step.h"

#include <cstring>

#include "base/math.h"

namespace squall {
namespace {

constexpr double kWaveSpeed = 1.2;
constexpr double kRestoring = 2.0;  // Per second squared: the pull back to level.
constexpr double kCellsPerTick = kWaveSpeed * kPatchCellsPerNode * kTickSeconds;
constexpr double kPull = kRestoring * kTickSeconds * kTickSeconds;
constexpr auto kNeighbour = static_cast<float>(kCellsPerTick * kCellsPerTick);
constexpr auto kSelf = static_cast<float>(4 * kCellsPerTick * kCellsPerTick + kPull);
// Adding and removing this rounds the wave's faint forerunner to zero before it becomes a slow denormal.
constexpr float kFlush = 1e-6F;

template <size_t Lanes>
using Floats [[gnu::vector_size(Lanes * sizeof(float))]] = float;

/// The sums are in one order and none is fused, so the width cannot change a bit.
template <size_t Lanes>
[[gnu::always_inline]] inline void step_by(const float* now, float* previous, const Damping& damping) {
    for (size_t row = 1; row + 1 < kPatchCells; ++row) {
        const float* from = now + row * kPatchCells;
        float* to = previous + row * kPatchCells;
        const float* keeps = damping.of_column + row / kPatchCellsPerNode * kPatchCells;
        const Floats<Lanes> row_keep = Floats<Lanes>{} + damping.of_row[row];
        // Banks hold still, so those at the ends of a row are passed over.
        size_t first = 0;
        size_t end = kPatchCells;
        while (first < end && keeps[first + 1] == 0) first += kPatchCellsPerNode;
        while (first < end && keeps[end - 2] == 0) end -= kPatchCellsPerNode;
#pragma GCC unroll 4
        for (size_t x = first; x < end; x += Lanes) {
            Floats<Lanes> here, west, east, south, north, before, keep;  // NOLINT(readability-isolate-declaration)
            std::memcpy(&here, from + x, sizeof here);
            std::memcpy(&west, from + x - 1, sizeof west);
            std::memcpy(&east, from + x + 1, sizeof east);
            std::memcpy(&south, from + x - kPatchCells, sizeof south);
            std::memcpy(&north, from + x + kPatchCells, sizeof north);
            std::memcpy(&before, to + x, sizeof before);
            std::memcpy(&keep, keeps + x, sizeof keep);
            keep = keep < row_keep ? keep : row_keep;
            const Floats<Lanes> speed = here - before + kNeighbour * ((west + east) + (south + north)) - kSelf * here;
            const Floats<Lanes> next = (here + keep * speed + kFlush) - kFlush;
            std::memcpy(to + x, &next, sizeof next);
        }
    }
}

template <size_t Lanes>
void step_anywhere(const float* now, float* previous, const Damping& damping) {
    step_by<Lanes>(now, previous, damping);
}

#ifdef __x86_64__
[[gnu::target("avx2")]] void step_avx2(const float* now, float* previous, const Damping& damping) {
    step_by<8>(now, previous, damping);
}
#endif

}  // namespace

const std::vector<WaveStep>& wave_steps() {
    static const std::vector<WaveStep> kSteps = [] {
        std::vector<WaveStep> steps{{1, step_anywhere<1>}, {4, step_anywhere<4>}};
#ifdef __x86_64__
        if (__builtin_cpu_supports("avx2")) steps.push_back({8, step_avx2});
#endif
        return steps;
    }();
    return kSteps;
}

double wave_energy(double height, double rise, double rise_x, double rise_z) {
    return rise * rise + kNeighbour * (rise_x * rise_x + rise_z * rise_z) + kPull * height * height;
}

}  // namespace squall
