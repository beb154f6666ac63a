#include "world/compression.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <memory>

#include "base/error.h"

namespace squall {
namespace {

using Piece = std::array<char, 32768>;

}  // namespace

std::optional<std::string> unpack_zlib(std::string_view packed, size_t max_bytes) {
    z_stream stream{};
    if (inflateInit(&stream) != Z_OK) throw MachineError("zlib has too little memory");
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = packed.size();
    std::string bytes;
    Piece piece;
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = piece.size();
        status = inflate(&stream, Z_NO_FLUSH);
        if ((status != Z_OK && status != Z_STREAM_END) || stream.total_out > max_bytes) return std::nullopt;
        bytes.append(piece.data(), piece.size() - stream.avail_out);
    }
    return bytes;
}

std::optional<std::string> unpack_zstd(std::string_view packed, size_t max_bytes) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) throw MachineError("zstd has too little memory");
    ZSTD_inBuffer in{packed.data(), packed.size(), 0};
    std::string bytes;
    Piece piece;
    for (size_t wanted = 1; wanted != 0;) {
        ZSTD_outBuffer out{piece.data(), piece.size(), 0};
        wanted = ZSTD_decompressStream(context.get(), &out, &in);
        const bool starved = wanted != 0 && in.pos == in.size && out.pos < out.size;
        if (ZSTD_isError(wanted) != 0 || starved || bytes.size() + out.pos > max_bytes) return std::nullopt;
        bytes.append(piece.data(), out.pos);
    }
    return bytes;
}

std::string pack_zlib(std::string_view bytes) {
    uLongf made = compressBound(bytes.size());
    std::string packed(made, '\0');
    if (compress(reinterpret_cast<Bytef*>(packed.data()), &made, reinterpret_cast<const Bytef*>(bytes.data()),
                 bytes.size()) != Z_OK) {
        throw MachineError("zlib has too little memory");
    }
    packed.resize(made);
    return packed;
}

}  // namespace squall
