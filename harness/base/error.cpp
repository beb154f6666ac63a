#include "base/error.h"

#include <fmt/core.h>

namespace squall {

std::string diagnostic(const Place& place, const std::string& message) {
    return fmt::format("{}:{}:{}: {}", place.path, place.line, place.column, message);
}

Fault fault_of(const std::exception& error) {
    const auto* ours = dynamic_cast<const Error*>(&error);
    return ours != nullptr ? ours->fault() : Fault::kMachine;
}

}  // namespace squall
