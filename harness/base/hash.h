#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace squall {

/// A 128-bit hash of `bytes` as 32 hex digits. It detects change; it is no defence against forgery.
std::string content_hash(std::string_view bytes);

uint32_t name_seed(std::string_view name);

/// A random number from 0 up to 1 that depends on its keys alone.
double keyed_random(uint32_t seed, int x, int y = 0, int z = 0);

}  // namespace squall
