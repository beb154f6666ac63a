#include "suite/measures.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace squall {
namespace {

using Reading = std::optional<double>;

Reading open_share(const Moment& moment) {
    const std::optional<CoverMap>& cover = moment.replay.cover();
    return cover ? Reading(cover->open_share(moment.replay.viewpoint().eye.y)) : std::nullopt;
}

Reading ripple_slope(const Moment& moment, double inner_nodes, double outer_nodes) {
    return moment.replay.ripples().steepest_slope(moment.replay.player().feet, inner_nodes, outer_nodes);
}

Reading albedo_bound(const Moment& moment, double Range<double>::*end) {
    const std::optional<Range<double>> range = albedo_scale(moment);
    return range ? Reading((*range).*end) : std::nullopt;
}

}  // namespace

const std::vector<Measure>& all_measures() {
    constexpr const char* kNoWater = "there is no open water that near the player";
    constexpr const char* kNoStreak = "no streak is in view at that distance";
    constexpr const char* kNoGround = "no ground is in view";
    static const std::vector<Measure> kMeasures{
        {"cover.open_share", open_share,
         "no cover map has been scanned, since nothing has fallen and the ground is dry", false},
        {"ground.wetness", [](const Moment& m) -> Reading { return m.replay.weather().wetness; }, "", false},
        {"rain.intensity", [](const Moment& m) -> Reading { return m.replay.weather().rain; }, "", false},
        {"ripple.slope_near", [](const Moment& m) { return ripple_slope(m, 0.4, 1.5); }, kNoWater, false},
        {"ripple.slope_far", [](const Moment& m) { return ripple_slope(m, 1.5, 6); }, kNoWater, false},
        {"rain.drops", count_drops, ""},
        {"rain.drops_under_cover", count_drops_under_cover, ""},
        {"rain.nearest_drop", nearest_drop, "no drop is drawn"},
        {"rain.opacity_at_3", [](const Moment& m) { return streak_opacity(m, 3); }, kNoStreak},
        {"rain.opacity_at_10", [](const Moment& m) { return streak_opacity(m, 10); }, kNoStreak},
        {"ground.puddle_share", puddle_share,
         "the ground shader's \"basin\" probe finds no open, flat ground round the eye"},
        {"ground.albedo_scale_min", [](const Moment& m) { return albedo_bound(m, &Range<double>::min); }, kNoGround},
        {"ground.albedo_scale_max", [](const Moment& m) { return albedo_bound(m, &Range<double>::max); }, kNoGround},
        {"water.slope", water_slope, "no water surface is in view"},
    };
    return kMeasures;
}

const Measure& find_measure(const std::string& name, const Place& named_at) {
    std::vector<std::string> names;
    for (const Measure& measure : all_measures()) {
        if (measure.name == name) return measure;
        names.emplace_back(measure.name);
    }
    throw InputError(named_at, fmt::format("unknown measure \"{}\"; {}", name, suggest(name, names)));
}

Channel channel_in_view(const Moment& moment, const std::string& name, std::set<Slot> slots) {
    return moment.studio.renderer().draw_channel(
        moment.shot, {name, std::move(slots), moment.shot.camera(), moment.shot.framing.crop});
}

Image draw_named_channel(const Moment& moment, const std::string& name) {
    const bool standard = std::find(kChannelNames.begin(), kChannelNames.end(), name) != kChannelNames.end();
    std::set<std::string> known(kChannelNames.begin(), kChannelNames.end());
    std::set<Slot> slots;
    for (const Slot slot : {Slot::kGround, Slot::kCutout, Slot::kFoliage, Slot::kWater, Slot::kPrecipitation}) {
        const std::set<std::string>& probes = moment.shot.shaders.shader(slot)->probes;
        known.insert(probes.begin(), probes.end());
        // Rain would scribble over every other channel, and is the only thing with an alpha to show.
        if (standard ? (slot == Slot::kPrecipitation) == (name == "alpha") : probes.contains(name)) slots.insert(slot);
    }
    if (slots.empty())
        throw InputError(fmt::format("unknown channel \"{}\"; {}", name, suggest(name, {known.begin(), known.end()})));
    return channel_in_view(moment, name, slots).values;
}

}  // namespace squall
