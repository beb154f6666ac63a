#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>

#include "base/large_vector.h"
#include "base/parallel.h"
#include "image/image_file.h"
#include "image/png_chunks.h"
#include "image/png_filters.h"

namespace squall {
namespace {

constexpr int kLargestPixelBytes = 8;

bool is_opaque(const Image& image) {
    uint8_t all = 255;
    for (size_t alpha = 3; alpha < image.bytes.size(); alpha += 4) all &= image.bytes[alpha];
    return all == 255;
}

/// Row `y` as the file holds it: without alpha at 3 `pixel_bytes`, and with the high byte first at 8.
void pack_row(const Image& image, int y, int pixel_bytes, uint8_t* to) {
    const uint8_t* from = &image.bytes[image.offset({0, y})];
    const size_t width = image.size.x;
    if (pixel_bytes == 3) {
        // The next pixel overwrites the fourth byte, which is quicker than copying three.
        for (size_t x = 0; x < width; ++x) std::memcpy(to + x * 3, from + x * 4, 4);
    } else if (pixel_bytes == 4) {
        std::memcpy(to, from, width * 4);
    } else {
        for (size_t i = 0; i < width * pixel_bytes; ++i) to[i] = from[i ^ 1U];
    }
}

std::vector<uint8_t> filtered_rows(const Image& image, int pixel_bytes, PngFilter filter) {
    const size_t size = static_cast<size_t>(image.size.x) * pixel_bytes;
    std::vector<uint8_t> rows = large_vector<uint8_t>((size + 1) * image.size.y);
    std::vector<uint8_t> row(kLargestPixelBytes + size + 1);
    std::vector<uint8_t> above = row;
    for (int y = 0; y < image.size.y; ++y) {
        pack_row(image, y, pixel_bytes, &row[kLargestPixelBytes]);
        uint8_t* start = &rows[y * (size + 1)];
        *start = static_cast<uint8_t>(filter);
        filter_row(filter, &row[kLargestPixelBytes], &above[kLargestPixelBytes], pixel_bytes, {start + 1, size});
        row.swap(above);
    }
    return rows;
}

std::string deflated(const std::vector<uint8_t>& bytes, int level) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> deflater(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!deflater) throw std::bad_alloc();
    const size_t room = libdeflate_zlib_compress_bound(deflater.get(), bytes.size());
    const auto packed = std::make_unique_for_overwrite<char[]>(room);
    return {packed.get(), libdeflate_zlib_compress(deflater.get(), bytes.data(), bytes.size(), packed.get(), room)};
}

/// A quick trial picks the filter, since which is best depends on the picture.
std::string smallest_data(const Image& image, int pixel_bytes) {
    std::array<size_t, static_cast<size_t>(PngFilter::kPaeth) + 1> sizes{};
    parallel_for(sizes.size(), [&](int filter) {
        sizes[filter] = deflated(filtered_rows(image, pixel_bytes, static_cast<PngFilter>(filter)), 4).size();
    });
    const auto best = static_cast<PngFilter>(std::min_element(sizes.begin(), sizes.end()) - sizes.begin());
    return deflated(filtered_rows(image, pixel_bytes, best), 10);
}

}  // namespace

std::string encode_png(const Image& image, Effort effort) {
    if (image.depth == Image::Depth::kFloat) return encode_png(with_depth(image, Image::Depth::kByte), effort);
    const bool wide = image.depth == Image::Depth::kShort;
    const int pixel_bytes = !wide && is_opaque(image) ? 3 : static_cast<int>(image.pixel_bytes());
    const std::string data = effort == Effort::kSmall ? smallest_data(image, pixel_bytes)
                                                      : deflated(filtered_rows(image, pixel_bytes, PngFilter::kUp), 1);
    const char bits = wide ? 16 : 8;
    const char colour_type = pixel_bytes == 3 ? 2 : 6;
    std::string png(kPngSignature);
    png.reserve(data.size() + 64);
    add_png_chunk(png,
                  {"IHDR", png_word(image.size.x) + png_word(image.size.y) + std::string{bits, colour_type, 0, 0, 0}});
    add_png_chunk(png, {"IDAT", data});
    add_png_chunk(png, {"IEND", ""});
    return png;
}

}  // namespace squall
