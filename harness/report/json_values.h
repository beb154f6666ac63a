#pragma once

#include <nlohmann/json.hpp>

#include "base/git.h"
#include "suite/results.h"

// For the files of this folder that build JSON. It is slow to compile, so no other header includes it.
namespace squall {

using Json = nlohmann::ordered_json;

/// Bytes that are not UTF-8 are replaced. An `indent` of -1 gives one line.
inline std::string text_of(const Json& json, int indent = 2) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

template <typename Entry, typename Convert>
Json list_json(const std::vector<Entry>& entries, Convert convert) {
    Json list = Json::array();
    for (const Entry& entry : entries) list.push_back(convert(entry));
    return list;
}

inline Json commit_json(const Commit& commit) {
    return {{"commit", commit.hash}, {"author", commit.author}, {"date", commit.date}, {"subject", commit.subject}};
}

Json results_value(const Results& results);

}  // namespace squall
