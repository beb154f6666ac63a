#pragma once

#include <string>
#include <vector>

#include "stream/stream.h"

namespace squall {

struct Strike {
    Vec3 foot{0};
    double height_nodes = 100;
    std::string texture;
    double start_seconds = 0;
    double lasts_seconds = 0.2;

    /// From 0 to 1: a first stroke, up to two weaker ones, and a tail of a quarter of a second.
    [[nodiscard]] double brightness(double seconds) const;
};

/// A bolt is one upright sprite whose bottom edge meets what it strikes. `anchor` is what its position counts from.
Strike strike_of(const Particles& bolt, const Vec3& anchor, double seconds);

/// The strikes that are alight, and the flash that they and the server's white sky make together.
class Lightning {
public:
    void add(Strike strike);
    /// Told of every sky that the server sets.
    void set(const SetSky& sky, double seconds);
    void tick(double seconds, const Vec3& eye);

    [[nodiscard]] const std::vector<Strike>& strikes() const { return strikes_; }
    /// From 0 to 1.
    [[nodiscard]] double flash() const { return flash_; }
    /// Whether the server's sky is white for a flash, and so is not to be taken for the real sky.
    [[nodiscard]] bool holds_sky() const { return holds_sky_; }

private:
    std::vector<Strike> strikes_;
    std::optional<double> last_strike_seconds_;
    std::optional<double> white_since_seconds_;
    double sky_flash_ = 0;
    double flash_ = 0;
    bool holds_sky_ = false;
};

}  // namespace squall
