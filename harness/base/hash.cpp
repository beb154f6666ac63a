#include "base/hash.h"

#include <fmt/core.h>
#include <xxhash.h>

namespace squall {

std::string content_hash(std::string_view bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

uint32_t name_seed(std::string_view name) {
    return XXH32(name.data(), name.size(), 0);
}

double keyed_random(uint32_t seed, int x, int y, int z) {
    uint32_t state = seed;
    for (const int key : {x, y, z}) {
        state = (state ^ static_cast<uint32_t>(key)) * 0x9E3779B1U + 0x7F4A7C15U;
        state = (state ^ state >> 15U) * 0x85EBCA77U;
        state ^= state >> 13U;
    }
    return state / 4294967296.0;
}

}  // namespace squall
