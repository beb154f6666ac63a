#include "weather/lightning.h"

#include <algorithm>

#include "base/hash.h"

namespace squall {
namespace {

constexpr double kTailSeconds = 0.25;
constexpr size_t kMostStrikes = 8;
// A white sky with no strike is a flash for this long, and after that the game's real sky.
constexpr double kLoneFlashSeconds = 0.6;
// With a strike it flashes briefly. Some games then leave it white for over a second, which is not drawn.
constexpr double kStrikeFlashSeconds = 0.12;
constexpr double kStrikeHoldSeconds = 3;

bool is_white(const SetSky& sky) {
    const Vec3 darkest = glm::min(glm::min(sky.day.sky, sky.dawn.sky), sky.night.sky);
    return std::min({darkest.x, darkest.y, darkest.z}) > 0.8;
}

}  // namespace

double Strike::brightness(double seconds) const {
    const double age = seconds - start_seconds;
    const Int3 key = node_at(foot);
    const double tail = std::clamp(1 - (age - lasts_seconds) / kTailSeconds, 0.0, 1.0);
    double brightness = 0.25 * tail * tail;
    for (int stroke = 0; stroke < 3; ++stroke) {
        const double chance = keyed_random(stroke, key.x, key.y, key.z);
        const double since = age - (stroke == 0 ? 0 : lasts_seconds * (stroke - 0.3 + 0.4 * chance) / 2.2);
        if (since >= 0 && (stroke == 0 || chance < 0.8))
            brightness = std::max(brightness, (1 - 0.22 * stroke) * std::exp(-since / 0.06) * tail);
    }
    return brightness;
}

Strike strike_of(const Particles& bolt, const Vec3& anchor, double seconds) {
    const double height = std::abs(bolt.size.middle()) / 10;
    return {anchor + bolt.pos.middle() - Vec3(0, height / 2, 0), height, bolt.texture, seconds,
            std::clamp(bolt.exptime.middle(), 0.05, 0.25)};
}

void Lightning::add(Strike strike) {
    last_strike_seconds_ = strike.start_seconds;
    if (strikes_.size() == kMostStrikes) strikes_.erase(strikes_.begin());
    strikes_.push_back(std::move(strike));
}

void Lightning::set(const SetSky& sky, double seconds) {
    if (!is_white(sky)) {
        white_since_seconds_.reset();
    } else if (!white_since_seconds_) {
        // At 0 s it is the sky that the client already had.
        white_since_seconds_ = seconds > 0 ? seconds : -kStrikeHoldSeconds;
    }
}

void Lightning::tick(double seconds, const Vec3& eye) {
    std::erase_if(strikes_, [&](const Strike& strike) {
        return seconds >= strike.start_seconds + strike.lasts_seconds + kTailSeconds;
    });
    const double since = white_since_seconds_.value_or(-kStrikeHoldSeconds);
    const bool struck = last_strike_seconds_ && *last_strike_seconds_ > since - 1;
    holds_sky_ = white_since_seconds_ &&
                 seconds - (struck ? std::max(since, *last_strike_seconds_) : since) <
                     (struck ? kStrikeHoldSeconds : kLoneFlashSeconds) &&
                 since > 0;
    const bool flashes = holds_sky_ && (!struck || seconds - since < kStrikeFlashSeconds);
    sky_flash_ = flashes ? 1 : approach(sky_flash_, 0.0, 0.03);
    if (sky_flash_ < 1e-3) sky_flash_ = 0;

    flash_ = sky_flash_;
    for (const Strike& strike : strikes_) {
        const double nearness = glm::mix(1.0, 0.3, std::clamp((glm::distance(eye, strike.foot) - 50) / 175, 0.0, 1.0));
        flash_ = std::max(flash_, strike.brightness(seconds) * nearness);
    }
}

}  // namespace squall
