#pragma once

#include <array>
#include <string>

#include "stream/stream.h"

namespace squall {

/// The kinds before kLightning fall or blow, and have an intensity.
enum class WeatherKind : uint8_t { kRain, kSnow, kHail, kDust, kLightning, kNone };
constexpr size_t kFallingKinds = 4;

/// "rain", "snow", "hail", "dust", "lightning" or "none".
const char* name_of(WeatherKind kind);

struct Recognition {
    WeatherKind kind = WeatherKind::kNone;
    std::string why;        ///< In words, for `inspect`.
    double density = 0;     ///< Drops a second over each square node.
    double fall_speed = 0;  ///< Nodes a second.
};

/// Decides whether a spawner is weather, given where the player stands when it arrives.
Recognition recognise(const AddSpawner& spawner, const PlayerPose& player);
/// The same for a particle sent on its own. Its density is the count of drops that it stands for.
Recognition recognise(const AddParticle& single, const PlayerPose& player);

/// `texture`, or when that is empty the first of the pool.
const std::string& main_texture(const Particles& particles);

}  // namespace squall
