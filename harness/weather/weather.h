#pragma once

#include <optional>

#include "weather/precipitation.h"

namespace squall {

/// What a scene may fix about the weather.
struct WeatherSettings {
    /// The viewer's place in a storm cell, 0 at its edge to 1 at its heart. Empty draws the server's own intensity.
    std::optional<double> storm;
    std::optional<double> wetness;      ///< Holds the ground at this level.
    std::optional<double> time_of_day;  ///< Stops the clock here, whatever the stream says.
};

/// The one record that drawing, shelter and the ground follow.
struct Weather {
    double rain = 0;      ///< Intensity where the viewer stands, 0 to 2.
    double overcast = 0;  ///< How far the storm deck has closed, 0 to 1.
    Vec3 wind{0};         ///< Nodes a second.
    Vec3 rain_velocity{0, -17.5, 0};
    Vec3 rain_travel{0};  ///< The integral of `rain_velocity`, so that a turning wind moves no drop suddenly.
    double wetness = 0;
};

/// One tick of the weather. `cloud_speed` is along x and z, and sets the wind.
void advance(Weather& weather, const Precipitation& precipitation, const Vec2& cloud_speed,
             const WeatherSettings& settings);

}  // namespace squall
