#include "weather/storm_field.h"

#include "base/hash.h"

namespace squall {
namespace {

constexpr double kCellNodes = 600;
constexpr double kChangeSeconds = 900;

double noise(const Vec3& at, uint32_t seed) {
    const Int3 cell = glm::floor(at);
    const Vec3 blend = glm::smoothstep(0.0, 1.0, at - Vec3(cell));
    const auto edge = [&](int y, int z) {
        return glm::mix(keyed_random(seed, cell.x, cell.y + y, cell.z + z),
                        keyed_random(seed, cell.x + 1, cell.y + y, cell.z + z), blend.x);
    };
    return glm::mix(glm::mix(edge(0, 0), edge(1, 0), blend.y), glm::mix(edge(0, 1), edge(1, 1), blend.y), blend.z);
}

}  // namespace

double storm_severity(const Vec2& at, double seconds, double thunder) {
    const Vec3 place(at / kCellNodes, seconds / kChangeSeconds + 0.25);
    const double field = 0.7 * noise(place, 1) + 0.3 * noise(place * 2.0 + 0.3, 2);
    return glm::smoothstep(0.41, 0.645, field + 0.1 * thunder);
}

}  // namespace squall
