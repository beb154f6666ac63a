#pragma once

#include <vector>

// One tick of the ripple patch's wave equation, at each vector width.
namespace squall {

constexpr int kPatchNodes = 32;
constexpr int kPatchCellsPerNode = 8;
constexpr int kPatchCells = kPatchNodes * kPatchCellsPerNode;

/// The share of its speed that a cell keeps each tick is the lesser of two, so that both stay in the first cache.
struct Damping {
    const float* of_column;  ///< A row of cells for each row of nodes. 0 on a bank.
    const float* of_row;     ///< One for each row of cells.
};

struct WaveStep {
    int lanes;
    /// Overwrites `previous` with the heights that follow `now`. The first and last rows, and banks, must be 0 in both.
    void (*run)(const float* now, float* previous, const Damping& damping);
};

/// Those that this processor can run, narrowest first. All give the same bytes.
const std::vector<WaveStep>& wave_steps();

/// The energy of a cell, from its height, its rise in a tick and its rises to the next cells along x and z.
double wave_energy(double height, double rise, double rise_x, double rise_z);

}  // namespace squall
