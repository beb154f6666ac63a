#pragma once

#include <string>
#include <string_view>

namespace squall {

/// `text` as a JSON string, with its quotes. Bytes that are not UTF-8 are replaced.
std::string json_string(std::string_view text);

/// Builds the text of a stream. Whatever it is given, `parse_stream` accepts that text.
class StreamWriter {
public:
    /// `fields` is the inside of a JSON object, without "t": `"event":"remove_body","id":3`. A time before the last
    /// event's counts as that. Returns false, and adds nothing, when the reader would refuse the event.
    bool add(double seconds, std::string_view fields);
    [[nodiscard]] size_t count() const { return count_; }
    [[nodiscard]] std::string text(const std::string& source) const;

private:
    std::string lines_;
    double last_seconds_ = 0;
    size_t count_ = 0;
};

}  // namespace squall
