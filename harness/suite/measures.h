#pragma once

#include "suite/playback.h"

namespace squall {

struct Measure {
    const char* name;
    /// Empty when there is nothing to measure.
    std::optional<double> (*take)(const Moment& moment);
    const char* when_empty;  ///< Why that would be.
    bool needs_device = true;
};

const std::vector<Measure>& all_measures();
/// Throws InputError at `named_at` for a name that is not a measure's.
const Measure& find_measure(const std::string& name, const Place& named_at);

/// One channel of a moment, as the scene's camera sees it. Throws InputError when no shader has it.
Image draw_named_channel(const Moment& moment, const std::string& name);

// Measures of what the device computed, by subject.
std::optional<double> count_drops(const Moment& moment);
std::optional<double> count_drops_under_cover(const Moment& moment);
std::optional<double> nearest_drop(const Moment& moment);
std::optional<double> streak_opacity(const Moment& moment, double distance_nodes);
std::optional<double> puddle_share(const Moment& moment);
/// The least and the greatest ratio of the ground's albedo to what it would be dry.
std::optional<Range<double>> albedo_scale(const Moment& moment);
std::optional<double> water_slope(const Moment& moment);

/// The channel `name` of `slots` in the moment's own crop.
Channel channel_in_view(const Moment& moment, const std::string& name, std::set<Slot> slots);

}  // namespace squall
