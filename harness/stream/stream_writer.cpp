#include "stream/stream_writer.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "stream/stream.h"

namespace squall {
namespace {

std::string header(const std::string& source) {
    return R"({"format":"squall-stream","version":1,"source":)" + json_string(source) + "}\n";
}

}  // namespace

std::string json_string(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

bool StreamWriter::add(double seconds, std::string_view fields) {
    seconds = std::max(std::round(seconds * 1e4) / 1e4, last_seconds_);
    const std::string line = fmt::format("{{\"t\":{},{}}}\n", seconds, fields);
    try {
        parse_stream(header("") + line, "");
    } catch (const InputError&) {
        return false;
    }
    lines_ += line;
    last_seconds_ = seconds;
    ++count_;
    return true;
}

std::string StreamWriter::text(const std::string& source) const {
    return header(source) + lines_;
}

}  // namespace squall
