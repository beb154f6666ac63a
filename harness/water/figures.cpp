#include "water/figures.h"

namespace squall {

std::optional<WakeShape> wake_shape(const RippleField& field, const Body& body) {
    constexpr double kBehindNodes = 3;
    constexpr double kStepNodes = 1.0 / 32;
    constexpr int kSteps = 128;
    const Vec2 moved = across(body.feet - body.before);
    if (moved == Vec2(0)) return std::nullopt;
    const Vec2 ahead = glm::normalize(moved);
    const Vec2 middle = across(body.feet) - ahead * kBehindNodes;
    Vec2 crests(0);  // To the left and to the right.
    Vec2 offsets(0);
    double greatest = 0;
    double difference = 0;
    for (int step = 0; step <= kSteps; ++step) {
        const Vec2 out = Vec2(-ahead.y, ahead.x) * (step * kStepNodes);
        const Vec2 heights(field.height_at(middle + out), field.height_at(middle - out));
        offsets = glm::mix(offsets, Vec2(step * kStepNodes), glm::greaterThan(heights, crests));
        crests = glm::max(crests, heights);
        greatest = std::max({greatest, std::abs(heights.x), std::abs(heights.y)});
        difference = std::max(difference, std::abs(heights.x - heights.y));
    }
    if (crests == Vec2(0)) return std::nullopt;
    return WakeShape{std::atan((offsets.x + offsets.y) / 2 / kBehindNodes) / radians(1), difference / greatest};
}

std::optional<double> half_life_seconds(RippleField field) {
    const double before = field.energy();
    for (int tick = 0; tick < kTicksPerSecond; ++tick) field.step();
    if (!field.awake()) return std::nullopt;
    // Energy goes as the square of height.
    return 2 / std::log2(before / field.energy());
}

}  // namespace squall
