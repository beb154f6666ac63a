#include "scene/weather_table.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace squall {
namespace {

constexpr Limits kShare{0, 1};
constexpr Limits kAnyNumber{-1e6, 1e6};

const std::vector<Item>& entries_of(const Item* table) {
    static const std::vector<Item> kNone;
    return table != nullptr ? table->as_table() : kNone;
}

template <typename Map>
void require_known(const Item& item, const Map& known, const char* what) {
    if (!known.contains(item.key))
        item.fail(fmt::format("unknown {} \"{}\"; {}", what, item.key, suggest(item.key, names_in(known))));
}

/// It ends the name of a signal, so a shader must be able to spell it.
void require_identifier(const Item& item) {
    if (item.key.empty() ||
        lower_case(item.key).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
        item.fail("this name becomes part of a uniform's, so it may hold only letters, digits and _");
    }
}

double read_factor(const Item& item, const PresetBook& book) {
    require_known(item, book.identities, "factor");
    const auto* rule = std::find_if(kFactorRules.begin(), kFactorRules.end(),
                                    [&](const FactorRule& one) { return item.key == one.name; });
    return item.as_number(rule == kFactorRules.end() ? kAnyNumber : Limits{rule->min, rule->max});
}

void read_levels(const Item& table, const PresetBook& book, std::map<std::string, double>& levels) {
    for (const Item& level : table.as_table()) {
        require_known(level, book.ground, "ground state");
        levels[level.key] = level.as_number(kShare);
    }
}

Preset read_preset(const Item* table, const PresetBook& book) {
    Preset preset;
    for (const Item& item : entries_of(table)) {
        if (item.key == "ground") {
            read_levels(item, book, preset.ground);
        } else {
            preset.factors[item.key] = read_factor(item, book);
        }
    }
    return preset;
}

PresetBook read_book(Fields& fields) {
    PresetBook book;
    for (const Item& factor : entries_of(fields.find("custom"))) {
        require_identifier(factor);
        if (!book.identities.emplace(factor.key, factor.as_number(kAnyNumber)).second)
            factor.fail(fmt::format("\"{}\" is a built-in factor", factor.key));
    }
    for (const Item& state : entries_of(fields.find("ground"))) {
        constexpr Limits kSeconds{0.01, kMaxReplaySeconds};
        require_identifier(state);
        const bool built_in = book.ground.contains(state.key);
        GroundRates& rates = book.ground[state.key];
        Fields given(state);
        for (const auto& [key, rate] :
             {std::pair{"rise_seconds", &rates.rise_seconds}, {"fall_seconds", &rates.fall_seconds}}) {
            *rate = built_in ? given.number(key, kSeconds, *rate) : given.require(key).as_number(kSeconds);
        }
        given.finish();
    }
    for (const Item& preset : entries_of(fields.find("presets"))) book.presets[preset.key] = read_preset(&preset, book);
    return book;
}

}  // namespace

WeatherSettings read_weather(const Item& table) {
    Fields fields(table);
    WeatherSettings weather;
    if (const Item* storm = fields.find("storm")) {
        weather.storm_off = storm->text == "off";
        if (!weather.storm_off && storm->kind != Item::Kind::kNumber)
            storm->expected(R"(a number from 0 to 1, or "off")");
        if (!weather.storm_off) weather.storm = storm->as_number(kShare);
    }
    if (const Item* hour = fields.find("time_of_day")) weather.time_of_day = hour->as_number(kShare);
    weather.book = read_book(fields);
    if (const Item* preset = fields.find("preset")) {
        const std::vector<std::string> names = names_in(weather.book.presets);
        weather.preset = names[preset->as_choice(names)];
    }
    weather.interior = fields.flag("interior", false);
    Preset overrides = read_preset(fields.find("override"), weather.book);
    weather.overrides = std::move(overrides.factors);
    weather.levels = std::move(overrides.ground);
    for (const char* state : {"wetness", "snow_cover"}) {
        if (const Item* level = fields.find(state)) weather.levels[state] = level->as_number(kShare);
    }
    fields.finish();
    return weather;
}

}  // namespace squall
