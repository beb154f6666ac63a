#pragma once

#include <array>
#include <cstdint>

namespace squall {

/// A place in the frame that one material fills. The first five are in the order of Surface.
enum class Slot : uint8_t {
    kGround,
    kCutout,
    kFoliage,
    kWater,
    kIce,
    kSolidIce,
    kUnderWater,
    kCrown,
    kDroplet,
    kSky,
    kBody,
    kPrecipitation,
    kFarRain,
    kSnow,
    kHail,
    kDust,
    kLightning,
    kParticleMix,
    kParticleAdd,
    kParticleSub
};
inline constexpr std::array kSlotNames{"ground",    "cutout",        "foliage",      "water",        "ice",
                                       "solid_ice", "under_water",   "crown",        "droplet",      "sky",
                                       "body",      "precipitation", "far_rain",     "snow",         "hail",
                                       "dust",      "lightning",     "particle_mix", "particle_add", "particle_sub"};

/// The slots whose values a channel can show.
inline constexpr std::array kSurfaceSlots{Slot::kGround, Slot::kCutout, Slot::kFoliage,
                                          Slot::kWater,  Slot::kIce,    Slot::kSolidIce};
inline constexpr std::array kAirborneSlots{Slot::kPrecipitation, Slot::kFarRain,     Slot::kSnow,  Slot::kHail,
                                           Slot::kDust,          Slot::kParticleMix, Slot::kCrown, Slot::kDroplet};

}  // namespace squall
