#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>

#include "stream/stream_writer.h"

namespace squall::luanti {

/// Turns events into a stream. Until it starts it keeps only the state that they leave, which becomes the events at
/// time 0. Times are those of the client's clock.
class Journal {
public:
    /// What an event is about, in the order that time 0 lists them. An id tells one body or spawner from another.
    enum class Topic : uint8_t { kPlayer, kClock, kSky, kClouds, kRatio, kBody, kSpawner };
    using Key = std::pair<Topic, uint32_t>;
    /// Gives an event as it would be `age` seconds after it came, or "" when nothing is left of it.
    using Aged = std::function<std::string(double age)>;

    void set_time(double now) { now_ = now; }
    void start();
    /// Later events are dropped.
    void stop() { stopped_ = true; }

    /// An event whose effect lasts until the next with its key.
    void set(Key key, const std::string& event);
    void set(Key key, const Aged& event);
    /// An event that ends what `key` stands for.
    void end(Key key, const std::string& event);
    /// An event with no lasting effect.
    void add(const std::string& event);

    [[nodiscard]] bool started() const { return start_.has_value(); }
    [[nodiscard]] double seconds() const { return now_ - start_.value_or(now_); }
    [[nodiscard]] const StreamWriter& stream() const { return stream_; }
    /// Whether it has reached its size limit, and takes no more.
    [[nodiscard]] bool is_full() const;
    /// Events left out because a stream cannot hold their values, such as a NaN.
    [[nodiscard]] size_t refused() const { return refused_; }

private:
    struct Held {
        double since;
        Aged event;
    };

    StreamWriter stream_;
    std::map<Key, Held> held_;
    std::optional<double> start_;
    double now_ = 0;
    size_t bytes_ = 0;
    size_t refused_ = 0;
    bool stopped_ = false;
};

}  // namespace squall::luanti
