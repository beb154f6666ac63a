#include "luanti/journal.h"

namespace squall::luanti {

bool Journal::is_full() const {
    // Well within what a stream's reader takes.
    constexpr size_t kMaxBytes = size_t{512} << 20U;
    constexpr size_t kMaxEvents = 4'000'000;
    return bytes_ > kMaxBytes || stream_.count() >= kMaxEvents;
}

void Journal::start() {
    start_ = now_;
    bytes_ = 0;
    for (const auto& [key, held] : held_) add(held.event(now_ - held.since));
    held_.clear();
}

void Journal::set(Key key, const std::string& event) {
    set(key, [event](double) { return event; });
}

void Journal::set(Key key, const Aged& event) {
    if (started()) {
        add(event(0));
    } else if (!is_full()) {
        bytes_ += event(0).size();
        held_[key] = {now_, event};
    }
}

void Journal::end(Key key, const std::string& event) {
    held_.erase(key);
    add(event);
}

void Journal::add(const std::string& event) {
    if (!started() || stopped_ || event.empty() || is_full()) return;
    bytes_ += event.size();
    if (!stream_.add(seconds(), event)) ++refused_;
}

}  // namespace squall::luanti
