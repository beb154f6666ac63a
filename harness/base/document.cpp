#include "base/document.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/format_version.h"
#include "base/text.h"

namespace squall {
namespace {

std::string describe(const Item& item) {
    switch (item.kind) {
        case Item::Kind::kNull: return "null";
        case Item::Kind::kBool: return item.number != 0 ? "true" : "false";
        case Item::Kind::kNumber: return fmt::format("{}", item.number);
        case Item::Kind::kText: return fmt::format("the text \"{}\"", item.text.substr(0, 60));
        case Item::Kind::kList: return fmt::format("a list of {}", item.items.size());
        case Item::Kind::kTable: break;
    }
    return "a table";
}

}  // namespace

void Item::fail(const std::string& message) const {
    throw InputError(place(), message);
}

void Item::expected(const std::string& wanted) const {
    fail(fmt::format("{} must be {}, not {}", key.empty() ? "this" : '"' + key + '"', wanted, describe(*this)));
}

bool Item::as_bool() const {
    if (kind != Kind::kBool) expected("true or false");
    return number != 0;
}

double Item::as_number(Limits limits) const {
    if (kind == Kind::kNumber && number >= limits.min && number <= limits.max) return number;
    expected(fmt::format("a number from {} to {}", limits.min, limits.max));
}

int64_t Item::as_integer(Limits limits) const {
    if (as_number(limits) != std::floor(number)) expected("a whole number");
    return static_cast<int64_t>(number);
}

const std::string& Item::as_text() const {
    if (kind != Kind::kText) expected("text in quotes");
    return text;
}

size_t Item::as_choice(const std::vector<std::string>& choices) const {
    const auto found = std::find(choices.begin(), choices.end(), as_text());
    if (found == choices.end()) fail(fmt::format("unknown {} \"{}\"; {}", key, text, suggest(text, choices)));
    return found - choices.begin();
}

const std::vector<Item>& Item::as_list() const {
    if (kind != Kind::kList) expected("a list");
    return items;
}

const std::vector<Item>& Item::as_list(size_t count) const {
    if (kind != Kind::kList || items.size() != count) expected(fmt::format("a list of {} numbers", count));
    return items;
}

const std::vector<Item>& Item::as_table() const {
    if (kind != Kind::kTable) expected("a table of keys and values");
    return items;
}

Vec3 Item::as_vec3(Limits limits) const {
    const std::vector<Item>& parts = as_list(3);
    return {parts[0].as_number(limits), parts[1].as_number(limits), parts[2].as_number(limits)};
}

Vec4 Item::as_colour() const {
    const size_t digits = as_text().size() - 1;
    const bool well_formed = text.starts_with('#') && (digits == 3 || digits == 4 || digits == 6 || digits == 8) &&
                             text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string::npos;
    if (!well_formed) expected(R"(a colour such as "#61b5f5")");
    const size_t width = digits > 4 ? 2 : 1;
    Vec4 colour(1);
    for (size_t i = 0; i < digits / width; ++i) {
        colour[static_cast<int>(i)] =
            std::stoi(text.substr(1 + i * width, width), nullptr, 16) / (width == 2 ? 255.0 : 15.0);
    }
    return colour;
}

const Item* Fields::find(std::string_view key) {
    asked_.push_back(key);
    const auto found =
        std::find_if(entries_.begin(), entries_.end(), [&](const Item& item) { return item.key == key; });
    return found == entries_.end() ? nullptr : &*found;
}

const Item& Fields::require(std::string_view key) {
    if (const Item* item = find(key)) return *item;
    for (const Item& entry : entries_) {
        const std::string hint = suggest(entry.key, {std::string(key)});
        const bool known = std::find(asked_.begin(), asked_.end(), entry.key) != asked_.end();
        if (!known && hint.ends_with('?')) entry.fail(fmt::format("unknown key \"{}\"; {}", entry.key, hint));
    }
    table_.fail(fmt::format("the key \"{}\" is missing", key));
}

double Fields::number(std::string_view key, Limits limits, double otherwise) {
    const Item* item = find(key);
    return item != nullptr ? item->as_number(limits) : otherwise;
}

bool Fields::flag(std::string_view key, bool otherwise) {
    const Item* item = find(key);
    return item != nullptr ? item->as_bool() : otherwise;
}

std::string Fields::text(std::string_view key, const std::string& otherwise) {
    const Item* item = find(key);
    return item != nullptr ? item->as_text() : otherwise;
}

void Fields::require_format(const std::string& format, int newest_version) {
    const Item* named = find("format");
    if (named == nullptr || named->text != format) {
        table_.fail(fmt::format(R"(expected a header with "format":"{}")", format));
    }
    refuse_newer(&require("version"), format, newest_version);
}

void refuse_newer(const Item* version, const std::string& format, int newest) {
    if (version == nullptr || version->as_integer({1, 1e9}) <= newest) return;
    version->fail(fmt::format("this is {} version {}, and this squall reads up to version {}; upgrade squall", format,
                              version->number, newest));
}

void Fields::finish() const {
    for (const Item& entry : entries_) {
        if (std::find(asked_.begin(), asked_.end(), entry.key) != asked_.end()) continue;
        entry.fail(
            fmt::format("unknown key \"{}\"; {}", entry.key, suggest(entry.key, {asked_.begin(), asked_.end()})));
    }
}

}  // namespace squall
