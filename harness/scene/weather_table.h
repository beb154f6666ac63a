#pragma once

#include "base/document.h"
#include "weather/weather.h"

namespace squall {

/// Reads a scene's `[weather]` table. Throws InputError.
WeatherSettings read_weather(const Item& table);

}  // namespace squall
