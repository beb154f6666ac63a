#include "suite/animated_png.h"

#include <arpa/inet.h>
#include <zlib.h>

#include <cmath>
#include <cstring>

#include "image/image_file.h"

// libspng writes only still pictures. An APNG is their data in numbered chunks.
namespace squall {
namespace {

constexpr size_t kSignatureBytes = 8;
constexpr size_t kChunkOverhead = 12;  // Length, type and checksum.

std::string word(uint32_t value) {
    const uint32_t swapped = htonl(value);
    return {reinterpret_cast<const char*>(&swapped), sizeof swapped};
}

/// The data of all the chunks of one type, joined.
std::string chunk_data(std::string_view png, std::string_view type) {
    std::string data;
    for (png.remove_prefix(kSignatureBytes); !png.empty();) {
        uint32_t length = 0;
        std::memcpy(&length, png.data(), sizeof length);
        if (png.substr(4, 4) == type) data += png.substr(8, ntohl(length));
        png.remove_prefix(ntohl(length) + kChunkOverhead);
    }
    return data;
}

}  // namespace

void AnimatedPng::add(Image image) {
    // The encoder drops an opaque picture's alpha, and every frame must have the first one's layout.
    for (size_t alpha = 3; alpha < image.bytes.size(); alpha += 4) image.bytes[alpha] = 255;
    const std::string png = encode_png(image, Effort::kFast);
    const bool first = bytes_.empty();
    if (first) {
        bytes_ = png.substr(0, kSignatureBytes);
        add_chunk("IHDR", chunk_data(png, "IHDR"));
        add_chunk("acTL", word(count_) + word(0));
    }
    const uint32_t delay = 1000U << 16U | static_cast<uint32_t>(std::lround(fps_ * 1000));  // A fraction of a second.
    add_chunk("fcTL", word(sequence_++) + word(image.size.x) + word(image.size.y) + word(0) + word(0) + word(delay) +
                          std::string(2, '\0'));
    add_chunk(first ? "IDAT" : "fdAT", (first ? "" : word(sequence_++)) + chunk_data(png, "IDAT"));
}

std::string AnimatedPng::finish() {
    add_chunk("IEND", "");
    return std::move(bytes_);
}

void AnimatedPng::add_chunk(std::string_view type, std::string_view data) {
    const std::string body = std::string(type).append(data);
    bytes_ += word(data.size()) + body + word(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

}  // namespace squall
