#pragma once

#include <array>

#include "base/math.h"

namespace squall {

/// The latest impacts on water. Each new one takes the slot of the oldest.
class Impacts {
public:
    static constexpr size_t kSlots = 16;

    struct Ripple {
        Vec3 at{0};
        double start_seconds = 0;
        double amplitude = 0;  ///< From 0 to 1, and 0 in a slot that was never used.
    };

    void add(const Vec3& at, double seconds, double amplitude) {
        slots_[count_++ % kSlots] = {at, seconds, glm::clamp(amplitude, 0.0, 1.0)};
    }

    [[nodiscard]] const std::array<Ripple, kSlots>& slots() const { return slots_; }

private:
    std::array<Ripple, kSlots> slots_{};
    size_t count_ = 0;
};

}  // namespace squall
