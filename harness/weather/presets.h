#pragma once

#include <array>
#include <map>
#include <string>

#include "stream/stream.h"

namespace squall {

/// The factors of a look. A custom one has the name that its scene gave it.
using Factors = std::map<std::string, double>;

struct FactorRule {
    const char* name;
    double identity, min, max;
};

inline constexpr std::array<FactorRule, 14> kFactorRules{{{"sun", 1, 0, 10},
                                                          {"fill", 1, 0, 10},
                                                          {"fog", 1, 0.01, 20},
                                                          {"exposure", 1, 0, 10},
                                                          {"wind", 1, 0, 10},
                                                          {"god_rays", 1, 0, 10},
                                                          {"overcast_share", 0, 0, 1},
                                                          {"temperature_offset", 0, -1, 1},
                                                          {"saturation_offset", 0, -1, 1},
                                                          {"rain_share", 0, 0, 1},
                                                          {"snow_share", 0, 0, 1},
                                                          {"dust", 1, 0, 10},
                                                          {"fireflies", 1, 0, 10},
                                                          {"leaves", 1, 0, 10}}};

struct Preset {
    Factors factors;                       ///< Those that differ from their identity.
    std::map<std::string, double> ground;  ///< The level that each ground state tends to. One left out falls to 0.
};

/// The seconds that a ground state takes from 0 to 1, and back.
struct GroundRates {
    double rise_seconds = 1;
    double fall_seconds = 1;
};

/// The presets, factors and ground states that a scene knows: the built-in ones, and its own.
struct PresetBook {
    PresetBook();

    std::map<std::string, Preset> presets;
    Factors identities;
    std::map<std::string, GroundRates> ground;
};

/// The look that presets give, blending from one to the next.
class PresetBlend {
public:
    /// Opens in the preset `start`. `book` must outlive it.
    PresetBlend(const PresetBook& book, const std::string& start);

    /// Blends from where the look stands, so a change in mid-blend never jumps. Setting the preset that is already the
    /// target does nothing, unless the blend is 0 s. A preset that is not in the book is ignored, and gives false.
    bool set(const SetWeather& change);
    void tick();

    [[nodiscard]] const Factors& factors() const { return now_; }
    /// The level that the target preset asks of a ground state.
    [[nodiscard]] double ground_target(const std::string& state) const;

private:
    void blend();

    const PresetBook& book_;
    const Preset* target_ = nullptr;
    Factors from_, now_;
    double seconds_ = 0;
    double blend_seconds_ = 0;
};

}  // namespace squall
