#pragma once

#include "stream/stream.h"
#include "weather/weather.h"

namespace squall {

/// The light and air of one moment. Colours are linear, and directions are in Luanti's axes.
struct Atmosphere {
    Vec3 zenith{0}, horizon{0};
    Vec3 light_direction{0, 1, 0};  ///< Toward the sun, or by night the moon.
    Vec3 light{0};                  ///< Its colour times its energy. Zero under a closed deck.
    Vec3 fill{0};                   ///< Ambient light under an open sky.
    Vec3 cloud_colour{0};
    double cloud_cover = 0;
    double cloud_height = 0;
    double overcast = 0;    ///< How far the deck has closed, 0 to 1.
    double haze = 0;        ///< How far driven snow or dust hides the sky, 0 to 1.
    double daylight = 1;    ///< 0 by night, 1 by day.
    double visibility = 0;  ///< The distance, in nodes, at which fog hides everything.
};

/// The sky, clouds and clock that a server has set. Changes of colour ease in over four seconds.
class Sky {
public:
    void set(const SetSky& sky) { sky_target_ = sky; }
    void set(const SetClouds& clouds) { clouds_target_ = clouds; }
    void set(const TimeOfDay& time) { time_ = time; }
    void set(const DayNightRatio& ratio) { ratio_ = ratio; }
    /// The first tick takes what is set at once: it is the state that the client already held. While `held`,
    /// the sky's colours and light stay as they are.
    void tick(bool held);

    [[nodiscard]] const Vec2& cloud_speed() const { return clouds_target_.speed; }
    /// How far the clouds have drifted along x and z.
    [[nodiscard]] const Vec2& cloud_travel() const { return cloud_travel_; }
    [[nodiscard]] Atmosphere atmosphere(const Weather& weather, const WeatherSettings& settings) const;

private:
    SetSky sky_, sky_target_;
    SetClouds clouds_, clouds_target_;
    TimeOfDay time_;
    DayNightRatio ratio_;
    double ratio_scale_ = 1;  ///< The server's light over what the hour gives.
    Vec2 cloud_travel_{0};
    bool started_ = false;
};

}  // namespace squall
