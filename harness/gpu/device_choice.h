#pragma once

#include <string>

namespace squall {

struct DeviceChoice {
    /// Part of a device's or a driver's name, or its index. Empty means lavapipe.
    std::string name;
    /// Runs under the Khronos validation layer, and makes any message from it an error.
    bool validate = false;
};

struct DeviceInfo {
    std::string name;
    std::string driver;
    std::string cpu;
};

}  // namespace squall
