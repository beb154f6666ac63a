#include "luanti/protocol.h"

#include <fmt/core.h>
#include <iconv.h>

#include <optional>

#include "world/compression.h"

namespace squall::luanti {
namespace {

std::optional<std::string> converted(std::string text, const char* from, const char* to) {
    iconv_t converter = iconv_open(to, from);
    if (reinterpret_cast<intptr_t>(converter) == -1) throw MachineError("the C library cannot convert UTF-16");
    std::string result(text.size() * 2, '\0');
    char* in = text.data();
    char* out = result.data();
    size_t in_left = text.size();
    size_t out_left = result.size();
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
    if (in_left > 0) return std::nullopt;
    result.resize(result.size() - out_left);
    return result;
}

}  // namespace

std::string unpacked(std::string_view packed, bool is_zstd, size_t max_bytes) {
    std::optional<std::string> bytes = is_zstd ? unpack_zstd(packed, max_bytes) : unpack_zlib(packed, max_bytes);
    if (!bytes) throw InputError(fmt::format("its packed data is damaged, or holds more than {} bytes", max_bytes));
    return std::move(*bytes);
}

std::string read_chat_text(ByteReader& in) {
    const std::string text = converted(std::string(in.take(size_t{2} * in.u16())), "UTF-16BE", "UTF-8").value_or("");
    std::string plain;
    for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] != '\x1b') {
            plain += text[i];
        } else if (text[++i] == '(') {
            i = std::min(text.find(')', i), text.size());
        }
    }
    return plain;
}

std::string chat_message(const std::string& text) {
    constexpr size_t kMaxChatBytes = 4000;
    const std::optional<std::string> wide = converted(text, "UTF-8", "UTF-16BE");
    if (!wide || text.size() > kMaxChatBytes)
        throw InputError(fmt::format("a chat message must be UTF-8, and at most {} bytes long", kMaxChatBytes));
    return message(ToServer::kChat).u16(std::ssize(*wide) / 2).raw(*wide).bytes;
}

}  // namespace squall::luanti
