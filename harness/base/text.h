#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace squall {

/// The pieces of `text` between any of `separators`. Empty pieces are dropped.
std::vector<std::string> split(std::string_view text, std::string_view separators);

std::string join(const std::vector<std::string>& pieces, std::string_view separator);

/// ASCII letters only, so that no locale changes the result.
std::string lower_case(std::string_view text);

bool contains(std::string_view text, std::string_view part);

std::string_view without_byte_order_mark(std::string_view text);

/// The keys of a map, or of a list of pairs, in its order.
template <typename Map>
std::vector<std::string> names_in(const Map& map) {
    std::vector<std::string> names;
    names.reserve(map.size());
    for (const auto& entry : map) names.push_back(entry.first);
    return names;
}

/// The end of a message about the unknown name `given`: `did you mean "x"?` when one of `known` is
/// close to it, and otherwise the list of them.
std::string suggest(std::string_view given, const std::vector<std::string>& known);

/// `word` as one argument of a POSIX shell.
std::string shell_quote(const std::string& word);

/// "1 frame", "2 frames".
std::string count_of(size_t count, std::string_view noun);

}  // namespace squall
