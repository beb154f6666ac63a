#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/error.h"

// Luanti's binary encoding, in files and on the wire: big-endian numbers, and strings that start with their length.
namespace squall {

/// Reads from the front of `bytes`, which must outlive it. Reading past the end throws an InputError.
class ByteReader {
public:
    /// `cut_short` is that error's message, and must outlive the reader too.
    explicit ByteReader(std::string_view bytes, std::string_view cut_short = "it is cut short")
        : rest_(bytes), cut_short_(cut_short) {}

    [[nodiscard]] std::string_view rest() const { return rest_; }
    [[nodiscard]] bool empty() const { return rest_.empty(); }

    std::string_view take(size_t count) {
        if (count > rest_.size()) throw InputError(std::string(cut_short_));
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    uint8_t u8() { return number(1); }
    uint16_t u16() { return number(2); }
    uint32_t u32() { return number(4); }
    int16_t s16() { return static_cast<int16_t>(u16()); }
    float f32() { return std::bit_cast<float>(u32()); }
    bool flag() { return u8() != 0; }
    std::string_view text16() { return take(u16()); }
    std::string_view text32() { return take(u32()); }

private:
    uint32_t number(size_t size) {
        uint32_t value = 0;
        for (const char byte : take(size)) value = value << 8U | static_cast<uint8_t>(byte);
        return value;
    }

    std::string_view rest_;
    std::string_view cut_short_;
};

/// A number that does not fit keeps its low bytes, so a negative one is written in two's complement.
struct ByteWriter {
    std::string bytes;

    ByteWriter& u8(int64_t value) {
        bytes += static_cast<char>(value);
        return *this;
    }
    ByteWriter& u16(int64_t value) { return u8(value >> 8).u8(value); }
    ByteWriter& u32(int64_t value) { return u16(value >> 16).u16(value); }
    ByteWriter& f32(float value) { return u32(std::bit_cast<uint32_t>(value)); }
    ByteWriter& raw(std::string_view more) {
        bytes += more;
        return *this;
    }
    ByteWriter& text16(std::string_view text) { return u16(std::ssize(text)).raw(text); }
    ByteWriter& text32(std::string_view text) { return u32(std::ssize(text)).raw(text); }
};

}  // namespace squall
