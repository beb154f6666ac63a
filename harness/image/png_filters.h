#pragma once

#include <cstdint>
#include <span>

namespace squall {

/// How a PNG's row is predicted from the pixels to its left and above. The values are those of the file.
enum class PngFilter : uint8_t { kNone, kSub, kUp, kAverage, kPaeth };

/// Writes what `filter` leaves of `row`. Both `row` and `above` must have `pixel_bytes` zeros before them.
void filter_row(PngFilter filter, const uint8_t* row, const uint8_t* above, int pixel_bytes, std::span<uint8_t> rest);

/// Undoes `filter` for 8-bit pixels of 3 or 4 `channels`. `above` and `row` are RGBA. `rest` must have a byte after it.
void restore_row(PngFilter filter, const uint8_t* rest, int channels, const uint8_t* above, std::span<uint8_t> row);

}  // namespace squall
