#pragma once

#include <array>
#include <utility>
#include <vector>

namespace squall {

struct Item;

/// The most that a frame may differ from its golden and pass. A level is 1/255 of the encoded range.
struct Tolerance {
    double patch_levels = 8;
    double patch_pixels = 3;  ///< Touching pixels that are each off by more than `patch_levels`.
    double faint_levels = 3;
    double faint_pixels = 9;  ///< Likewise for `faint_levels`, and then for `trace_levels`.
    double trace_levels = 1;
    double trace_pixels = 12;
    double tile_levels = 0.5;   ///< A tile's signed mean.
    double stray_share = 2e-4;  ///< Of the frame, beyond a few pixels, that is off by more than `patch_levels`.
    double flip_mean = 0.02;
    double flip_worst_tile = 0.1;
};

struct ToleranceKey {
    const char* name;
    double Tolerance::*limit;
    double greatest;
};

inline constexpr std::array<ToleranceKey, 10> kToleranceKeys{{{"patch_levels", &Tolerance::patch_levels, 255},
                                                              {"patch_pixels", &Tolerance::patch_pixels, 1e8},
                                                              {"faint_levels", &Tolerance::faint_levels, 255},
                                                              {"faint_pixels", &Tolerance::faint_pixels, 1e8},
                                                              {"trace_levels", &Tolerance::trace_levels, 255},
                                                              {"trace_pixels", &Tolerance::trace_pixels, 1e8},
                                                              {"tile_levels", &Tolerance::tile_levels, 255},
                                                              {"stray_share", &Tolerance::stray_share, 1},
                                                              {"flip_mean", &Tolerance::flip_mean, 1},
                                                              {"flip_worst_tile", &Tolerance::flip_worst_tile, 1}}};

/// The limits that one or more `[tolerance]` tables set, in order.
using ToleranceChanges = std::vector<std::pair<double Tolerance::*, double>>;

/// Adds a table's limits to `changes`. Throws InputError for an unknown key or a value out of range.
void read_tolerance(const Item& table, ToleranceChanges& changes);

Tolerance changed(Tolerance tolerance, const ToleranceChanges& changes);

}  // namespace squall
