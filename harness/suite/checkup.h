#pragma once

#include <string>
#include <vector>

#include "gpu/device_choice.h"

namespace squall {

/// One thing that squall needs or can use.
struct Facility {
    std::string name;
    bool works = false;
    bool required = false;
    std::string detail;  ///< What was found, or what is wrong and what to install.
};

/// Tries each Vulkan device, the one that `choice` picks, and the rest of the installation.
std::vector<Facility> check_machine(const DeviceChoice& choice);

}  // namespace squall
