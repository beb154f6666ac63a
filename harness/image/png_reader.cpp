#include <libdeflate.h>
#include <spng.h>

#include <algorithm>
#include <memory>

#include "base/error.h"
#include "base/large_vector.h"
#include "image/image_file.h"
#include "image/png_chunks.h"
#include "image/png_filters.h"

namespace squall {
namespace {

void check(int status) {
    if (status == SPNG_IO_EOF) throw InputError("the PNG is cut short");
    if (status == SPNG_ESIGNATURE) throw InputError("it is not a PNG");
    if (status != 0) throw InputError(std::string("the PNG is damaged: ") + spng_strerror(status));
}

/// Frames and goldens are 8-bit RGB or RGBA in plain rows. libdeflate unpacks those three times as fast as libspng's
/// zlib. Returns false for any other PNG, and for a damaged one, whose fault libspng will name.
bool read_plain_rows(std::string_view bytes, const spng_ihdr& header, Image& image) {
    const bool has_alpha = header.color_type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    if (header.bit_depth != 8 || header.interlace_method != 0) return false;
    if (!has_alpha && header.color_type != SPNG_COLOR_TYPE_TRUECOLOR) return false;
    const std::optional<std::vector<PngChunk>> chunks = png_chunks(bytes);
    const auto changes_pixels = [](const PngChunk& chunk) {
        return chunk.type == "tRNS" || (chunk.type[0] < 'a' && chunk.type != "IDAT");
    };
    if (!chunks || std::any_of(chunks->begin() + 1, chunks->end() - 1, changes_pixels)) return false;

    const int channels = has_alpha ? 4 : 3;
    const size_t stride = 1 + static_cast<size_t>(image.size.x) * channels;
    const bool in_one_chunk = chunks->size() == 3 && (*chunks)[1].type == "IDAT";
    const std::string joined = in_one_chunk ? "" : joined_data(*chunks, "IDAT");
    const std::string_view packed = in_one_chunk ? (*chunks)[1].data : joined;
    // RGB rows fit in the end of the image, and the pixels that are written from its start never overtake them.
    const size_t room = stride * image.size.y + 1;
    std::vector<uint8_t> spare = large_vector<uint8_t>(room > image.bytes.size() ? room : 0);
    const std::span<uint8_t> rows = std::span(spare.empty() ? image.bytes : spare).last(room);
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater || libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(), rows.data(),
                                                rows.size() - 1, nullptr) != LIBDEFLATE_SUCCESS)
        return false;
    const std::vector<uint8_t> zeros(image.offset({0, 1}));
    for (int y = 0; y < image.size.y; ++y) {
        const auto filter = static_cast<PngFilter>(rows[y * stride]);
        if (filter > PngFilter::kPaeth) return false;
        uint8_t* row = &image.bytes[image.offset({0, y})];
        restore_row(filter, &rows[y * stride + 1], channels, y == 0 ? zeros.data() : row - zeros.size(),
                    {row, zeros.size()});
    }
    return true;
}

}  // namespace

Image decode_png(std::string_view bytes) {
    if (bytes.empty()) throw InputError("the file is empty");
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context(spng_ctx_new(0), spng_ctx_free);
    check(spng_set_png_buffer(context.get(), bytes.data(), bytes.size()));
    spng_ihdr header{};
    check(spng_get_ihdr(context.get(), &header));
    const bool wide = header.bit_depth == 16;
    Image image({header.width, header.height}, wide ? Image::Depth::kShort : Image::Depth::kByte);
    if (read_plain_rows(bytes, header, image)) return image;
    check(spng_decode_image(context.get(), image.bytes.data(), image.bytes.size(),
                            wide ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
    check(spng_decode_chunks(context.get()));
    if (bytes.rfind("IEND") + 8 > bytes.size()) check(SPNG_IO_EOF);  // The library stops before the last checksum.
    return image;
}

}  // namespace squall
