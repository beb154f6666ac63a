#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace squall {

/// Each unpacks the stream at the front of `packed`, and ignores what follows it. The result is empty when the
/// stream is damaged, cut short, or holds more than `max_bytes`. Memory is taken only as the data proves real.
std::optional<std::string> unpack_zlib(std::string_view packed, size_t max_bytes);
std::optional<std::string> unpack_zstd(std::string_view packed, size_t max_bytes);

std::string pack_zlib(std::string_view bytes);

}  // namespace squall
