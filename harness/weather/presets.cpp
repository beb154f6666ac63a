#include "weather/presets.h"

namespace squall {
namespace {

constexpr double kBlendSeconds = 6.3;

/// Values in the order of kFactorRules.
Factors factors_of(const std::array<double, kFactorRules.size()>& values) {
    Factors factors;
    for (size_t i = 0; i < values.size(); ++i) factors[kFactorRules[i].name] = values[i];
    return factors;
}

}  // namespace

PresetBook::PresetBook()
    : presets{{"clear", {}},
              {"rain",
               {factors_of({0.26, 0.9, 2.1, 0.92, 2.3, 0, 0.72, -0.12, -0.24, 1, 0, 0.15, 0, 1.6}), {{"wetness", 1}}}},
              {"snow",
               {factors_of({0.45, 1.15, 1.9, 0.76, 1.3, 0.25, 0.62, -0.3, -0.42, 0, 1, 0, 0, 0.3}),
                {{"snow_cover", 1}}}}},
      ground{{"wetness", {20, 60}}, {"snow_cover", {15, 8}}} {
    for (const FactorRule& rule : kFactorRules) identities[rule.name] = rule.identity;
}

PresetBlend::PresetBlend(const PresetBook& book, const std::string& start) : book_(book), now_(book.identities) {
    set({start, 0});
}

bool PresetBlend::set(const SetWeather& change) {
    const auto preset = book_.presets.find(change.preset);
    if (preset == book_.presets.end()) return false;
    if (&preset->second == target_ && change.blend_seconds != 0) return true;
    target_ = &preset->second;
    from_ = now_;
    seconds_ = 0;
    blend_seconds_ = change.blend_seconds.value_or(kBlendSeconds);
    blend();
    return true;
}

void PresetBlend::tick() {
    if (seconds_ >= blend_seconds_) return;
    seconds_ += kTickSeconds;
    blend();
}

void PresetBlend::blend() {
    const double along = seconds_ >= blend_seconds_ ? 1 : glm::smoothstep(0.0, blend_seconds_, seconds_);
    for (auto& [name, value] : now_) {
        const Factors& source = target_->factors.contains(name) ? target_->factors : book_.identities;
        value = glm::mix(from_.at(name), source.at(name), along);
    }
}

double PresetBlend::ground_target(const std::string& state) const {
    const auto found = target_->ground.find(state);
    return found == target_->ground.end() ? 0 : found->second;
}

}  // namespace squall
