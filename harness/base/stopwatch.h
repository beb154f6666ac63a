#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace squall {

/// Milliseconds by name, in the order that things ran.
using Timings = std::vector<std::pair<std::string, double>>;

/// Wall time for reports. Nothing that is drawn or judged may depend on it.
class Stopwatch {
public:
    [[nodiscard]] double ms() const { return std::chrono::duration<double, std::milli>(Clock::now() - start_).count(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

}  // namespace squall
