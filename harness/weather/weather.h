#pragma once

#include <optional>

#include "weather/precipitation.h"
#include "weather/presets.h"

namespace squall {

/// What a scene may fix about the weather.
struct WeatherSettings {
    /// The viewer's place in a storm cell, 0 at its edge to 1 at its heart. Empty lets the drifting field decide.
    std::optional<double> storm;
    bool storm_off = false;                ///< Draws the server's own intensity everywhere.
    std::map<std::string, double> levels;  ///< Ground states that are held at a level.
    std::optional<double> time_of_day;     ///< Stops the clock here, whatever the stream says.

    PresetBook book;
    std::string preset = "clear";  ///< The world opens in it, with its ground settled.
    bool interior = false;         ///< None of the world's weather is drawn.
    Factors overrides;             ///< Laid over all else.
};

/// One kind of weather in the air.
struct Fall {
    double intensity = 0;  ///< Where the viewer stands: up to 2, or for snow 4.
    Vec3 velocity{0, -1, 0};
    Vec3 travel{0};  ///< The integral of `velocity`, so that a turning wind moves nothing suddenly.
};

/// The one record that drawing, shelter and the ground follow. Spawners and presets both resolve to it.
struct Weather {
    std::array<Fall, kFallingKinds> falls;
    Intensities asked{};  ///< By the server and the preset, before the storm cell scales them.
    double severity = 1;
    double storm_cover = 0;  ///< How far the spawners' storm has closed the sky, 0 to 1.
    double whiteout = 0;
    double dust_haze = 0;
    Vec3 wind{0};  ///< Nodes a second.
    /// By ground state: "wetness", "snow_cover" and a scene's own, each from 0 to 1.
    std::map<std::string, double> levels;
    Factors factors;

    [[nodiscard]] const Fall& of(WeatherKind kind) const { return falls[static_cast<size_t>(kind)]; }
    [[nodiscard]] double wetness() const { return levels.at("wetness"); }
    [[nodiscard]] double snow_cover() const { return levels.at("snow_cover"); }
    /// The intensity of splashes and rings. Hail feeds them at 0.6 of its own.
    [[nodiscard]] double splashing() const;
};

/// Keeps the weather record, a tick at a time.
class WeatherSystem {
public:
    /// `settings` must outlive it.
    explicit WeatherSystem(const WeatherSettings& settings);

    [[nodiscard]] Precipitation& precipitation() { return precipitation_; }
    void set(const SetWeather& change);
    /// Call it after the tick's events. `cloud_speed` is along x and z, and sets the wind.
    void tick(double seconds, const Vec3& eye, const Vec2& cloud_speed);
    [[nodiscard]] const Weather& weather() const { return weather_; }

private:
    /// A ground state, and whose rates it moves at.
    struct Level {
        double value = 0;
        bool follows_preset = true;
    };
    /// Where the spawners would take a ground state, and its time constants on the way.
    struct Pull {
        double target = 0;
        double rise_seconds = 1;
        double fall_seconds = 1;
    };

    void settle();
    void resolve_factors();
    void resolve_intensities(double seconds, const Vec3& eye);
    void move_air(const Vec2& cloud_speed);
    [[nodiscard]] Pull spawners_pull(const std::string& state) const;
    void move_ground();

    const WeatherSettings& settings_;
    Precipitation precipitation_;
    PresetBlend presets_;
    std::map<std::string, Level> levels_;
    Vec2 field_drift_{0};
    bool started_ = false;
    Weather weather_;
};

}  // namespace squall
