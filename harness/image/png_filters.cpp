#include "image/png_filters.h"

#include <bit>
#include <cstring>

#include "base/vectorise.h"

namespace squall {
namespace {

using Words = uint32_t __attribute__((vector_size(16)));
using Bytes = uint8_t __attribute__((vector_size(16)));
/// A pixel's channels in the first four lanes. Each pixel waits for the last, so a row has no more to do at once.
using Pixel = int16_t __attribute__((vector_size(16)));

static_assert(std::endian::native == std::endian::little);

/// For one channel as an int16_t, or for a whole Pixel.
template <PngFilter kFilter, typename T>
[[gnu::always_inline]] inline T predict([[maybe_unused]] T left, [[maybe_unused]] T above, [[maybe_unused]] T corner) {
    if constexpr (kFilter == PngFilter::kSub) return left;
    if constexpr (kFilter == PngFilter::kUp) return above;
    if constexpr (kFilter == PngFilter::kAverage) return (left + above) >> 1;
    if constexpr (kFilter == PngFilter::kPaeth) {
        const auto size_of = [](T value) -> T { return value < 0 ? -value : value; };
        const T from_left = size_of(above - corner);
        const T from_above = size_of(left - corner);
        const T from_corner = size_of(left + (above - corner - corner));
        const T nearest_other = from_above < from_corner ? from_above : from_corner;
        return from_left > nearest_other ? (from_above > from_corner ? corner : above) : left;
    }
    return T{};
}

[[gnu::always_inline]] inline Pixel load(const uint8_t* bytes) {
    uint32_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return std::bit_cast<Pixel>(__builtin_shufflevector(std::bit_cast<Bytes>(Words{word}), Bytes{}, 0, 16, 1, 17, 2, 18,
                                                        3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
}

[[gnu::always_inline]] inline uint32_t packed(Pixel pixel) {
    const auto bytes = std::bit_cast<Bytes>(pixel);
    return std::bit_cast<Words>(
        __builtin_shufflevector(bytes, bytes, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30))[0];
}

template <PngFilter kFilter>
[[gnu::always_inline]] inline void filter_as(const uint8_t* row, const uint8_t* above, int step,
                                             std::span<uint8_t> rest) {
    for (ptrdiff_t i = 0; i < std::ssize(rest); ++i)
        rest[i] = row[i] - predict<kFilter, int16_t>(row[i - step], above[i], above[i - step]);
}

template <PngFilter kFilter>
[[gnu::always_inline]] inline void restore_as(const uint8_t* rest, int channels, const uint8_t* above,
                                              std::span<uint8_t> row) {
    const uint32_t opaque = channels == 3 ? 0xFF000000U : 0;
    Pixel left{};
    Pixel corner{};
    for (size_t at = 0; at < row.size(); at += 4, rest += channels) {
        const Pixel over = load(above + at);
        left = (load(rest) + predict<kFilter>(left, over, corner)) & 255;
        corner = over;
        const uint32_t word = packed(left) | opaque;
        std::memcpy(&row[at], &word, sizeof word);
    }
}

}  // namespace

SQUALL_VECTORISE void filter_row(PngFilter filter, const uint8_t* row, const uint8_t* above, int pixel_bytes,
                                 std::span<uint8_t> rest) {
    switch (filter) {
        case PngFilter::kNone: return filter_as<PngFilter::kNone>(row, above, pixel_bytes, rest);
        case PngFilter::kSub: return filter_as<PngFilter::kSub>(row, above, pixel_bytes, rest);
        case PngFilter::kUp: return filter_as<PngFilter::kUp>(row, above, pixel_bytes, rest);
        case PngFilter::kAverage: return filter_as<PngFilter::kAverage>(row, above, pixel_bytes, rest);
        case PngFilter::kPaeth: return filter_as<PngFilter::kPaeth>(row, above, pixel_bytes, rest);
    }
}

SQUALL_VECTORISE void restore_row(PngFilter filter, const uint8_t* rest, int channels, const uint8_t* above,
                                  std::span<uint8_t> row) {
    switch (filter) {
        case PngFilter::kNone: return restore_as<PngFilter::kNone>(rest, channels, above, row);
        case PngFilter::kSub: return restore_as<PngFilter::kSub>(rest, channels, above, row);
        case PngFilter::kUp: return restore_as<PngFilter::kUp>(rest, channels, above, row);
        case PngFilter::kAverage: return restore_as<PngFilter::kAverage>(rest, channels, above, row);
        case PngFilter::kPaeth: return restore_as<PngFilter::kPaeth>(rest, channels, above, row);
    }
}

}  // namespace squall
