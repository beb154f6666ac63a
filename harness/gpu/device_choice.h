#pragma once

#include <string>

namespace squall {

struct DeviceChoice {
    /// Part of a device's or a driver's name, or its index. Empty means lavapipe.
    std::string name;
    /// Runs under the Khronos validation layer, and makes any message from it an error.
    bool validate = false;
};

/// Sets the environment variables that the loader and Mesa are to see. Call it before opening a device, while no other
/// thread reads them.
void set_driver_variables(const DeviceChoice& choice);

struct DeviceInfo {
    std::string name;
    std::string driver;
    std::string cpu;
};

}  // namespace squall
