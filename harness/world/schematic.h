#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "world/axes.h"

namespace squall {

constexpr size_t kMaxSnapshotNodes = size_t{1} << 27U;
constexpr int kMaxSnapshotSide = 2048;

/// The nodes of a Luanti schematic. Placement probabilities mean nothing to a snapshot and are dropped.
struct Schematic {
    Grid grid;
    std::vector<std::string> names;
    std::vector<uint16_t> content;  ///< Each is an index into `names`.
    std::vector<uint8_t> param2;
};

/// Reads an `.mts` file of version 1 to 4. Throws InputError at `path`.
Schematic decode_schematic(std::string_view bytes, const std::string& path);
std::string encode_schematic(const Schematic& schematic);

}  // namespace squall
