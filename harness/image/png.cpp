#include <spng.h>

#include <cstdlib>
#include <cstring>
#include <memory>

#include "base/error.h"
#include "image/image_file.h"

namespace squall {
namespace {

using Context = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

void check(int status) {
    if (status == SPNG_IO_EOF) throw InputError("the PNG is cut short");
    if (status == SPNG_ESIGNATURE) throw InputError("it is not a PNG");
    if (status != 0) throw InputError(std::string("the PNG is damaged: ") + spng_strerror(status));
}

/// The 8-bit image's pixels without their alpha, or nothing when some pixel is not opaque.
std::vector<uint8_t> opaque_rgb(const Image& image) {
    std::vector<uint8_t> packed(image.bytes.size() / 4 * 3);
    for (size_t pixel = 0; pixel < image.bytes.size() / 4; ++pixel) {
        if (image.bytes[pixel * 4 + 3] != 255) return {};
        std::memcpy(&packed[pixel * 3], &image.bytes[pixel * 4], 3);
    }
    return packed;
}

}  // namespace

Image decode_png(std::string_view bytes) {
    if (bytes.empty()) throw InputError("the file is empty");
    const Context context(spng_ctx_new(0), spng_ctx_free);
    check(spng_set_png_buffer(context.get(), bytes.data(), bytes.size()));
    spng_ihdr header{};
    check(spng_get_ihdr(context.get(), &header));
    const bool wide = header.bit_depth == 16;
    Image image({header.width, header.height}, wide ? Image::Depth::kShort : Image::Depth::kByte);
    check(spng_decode_image(context.get(), image.bytes.data(), image.bytes.size(),
                            wide ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
    check(spng_decode_chunks(context.get()));
    if (bytes.rfind("IEND") + 8 > bytes.size()) check(SPNG_IO_EOF);  // The library stops before the last checksum.
    return image;
}

std::string encode_png(const Image& image, Effort effort) {
    if (image.depth == Image::Depth::kFloat) return encode_png(with_depth(image, Image::Depth::kByte), effort);
    const std::vector<uint8_t> packed = image.depth == Image::Depth::kByte ? opaque_rgb(image) : std::vector<uint8_t>();
    const std::vector<uint8_t>& samples = packed.empty() ? image.bytes : packed;

    const Context context(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_ihdr header{};
    header.width = image.size.x;
    header.height = image.size.y;
    header.bit_depth = image.depth == Image::Depth::kByte ? 8 : 16;
    header.color_type = packed.empty() ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA : SPNG_COLOR_TYPE_TRUECOLOR;
    check(spng_set_ihdr(context.get(), &header));
    check(spng_set_option(context.get(), SPNG_ENCODE_TO_BUFFER, 1));
    check(spng_set_option(context.get(), SPNG_IMG_COMPRESSION_LEVEL, effort == Effort::kFast ? 1 : 8));
    if (effort == Effort::kFast) check(spng_set_option(context.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP));
    check(spng_encode_image(context.get(), samples.data(), samples.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));

    size_t size = 0;
    int status = 0;
    const std::unique_ptr<void, decltype(&std::free)> buffer(spng_get_png_buffer(context.get(), &size, &status),
                                                             std::free);
    check(status);
    return {static_cast<const char*>(buffer.get()), size};
}

}  // namespace squall
