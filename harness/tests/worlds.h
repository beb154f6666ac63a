#pragma once

#include "stream/stream.h"
#include "world/world.h"

namespace squall::test {

/// A small snapshot made by hand, of the nodes "air", "stone", "water", "leaves", "glass", "tuft", "slab", "stair",
/// "lamp" and "ice".
class Sketch {
public:
    /// All air. `origin` is the world position of cell (0, 0, 0).
    explicit Sketch(Int3 size, Int3 origin = Int3(0));

    /// Fills the cells from `first` to `last`, both included.
    Sketch& fill(Int3 first, Int3 last, const std::string& name, uint8_t param2 = 0);
    [[nodiscard]] const Schematic& schematic() const { return schematic_; }
    [[nodiscard]] std::string nodes_json() const;
    [[nodiscard]] Snapshot snapshot() const;
    [[nodiscard]] World world() const;

private:
    Schematic schematic_;
    Int3 origin_;
};

/// 48 nodes square: stone whose top is at 2.5, a roof at 7 over x and z 20 to 28, and a pond at x 4 to 16.
Sketch roofed_field(Int3 origin = Int3(0));

/// A stream of these event lines.
Stream stream_of(const std::string& events);
/// The line that starts Mineclonia's rain.
std::string rain_event(double seconds = 0, int id = 1, int amount = 500);

}  // namespace squall::test
