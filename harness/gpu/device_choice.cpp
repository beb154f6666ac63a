#include "gpu/device_choice.h"

#include <cstdlib>

namespace squall {

void set_driver_variables(const DeviceChoice& choice) {
    // Mesa's device-selection layer looks for a display, and the drivers that we will not use take time to load.
    setenv("NODEVICE_SELECT", "1", 0);
    if (choice.name.empty() && std::getenv("VK_ICD_FILENAMES") == nullptr &&
        std::getenv("VK_DRIVER_FILES") == nullptr) {
        setenv("VK_LOADER_DRIVERS_SELECT", "*lvp*", 0);
    }
    // lavapipe otherwise filters 8-bit textures in 8-bit arithmetic, which Mesa's versions round differently.
    setenv("GALLIVM_PERF", "no_aos_sampling", 0);
    // Mesa 22.3 leaves the vector width out of its cache's key, and crashes on code that it made for another.
    if (std::getenv("LP_NATIVE_VECTOR_WIDTH") != nullptr) setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
}

}  // namespace squall
