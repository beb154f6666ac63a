#pragma once

#include <vulkan/vulkan_core.h>

#include <memory>
#include <vector>

#include "gpu/device_choice.h"

namespace squall::gpu {

/// Throws a MachineError that names `call` and the result's code, unless it is a success.
void check(VkResult result, const char* call);

/// The one owner of a Vulkan handle.
template <typename Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

/// A Vulkan 1.3 device with one graphics queue. It must outlive all that is made with it.
class Device {
public:
    /// Throws MachineError when no device fits.
    explicit Device(const DeviceChoice& choice);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device() = default;

    [[nodiscard]] VkDevice handle() const { return device_.get(); }
    [[nodiscard]] VkQueue queue() const { return queue_; }
    [[nodiscard]] uint32_t queue_family() const { return queue_family_; }
    [[nodiscard]] const VkPhysicalDeviceLimits& limits() const { return limits_; }
    [[nodiscard]] const DeviceInfo& info() const { return info_; }

    /// Calls a `vkCreate` function, and owns what it makes.
    template <typename Info, typename Handle>
    Owned<Handle> create(VkResult (*make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                         void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info,
                         const char* what) const {
        Handle made = nullptr;
        check(make(handle(), &info, nullptr, &made), what);
        return own(made, destroy);
    }

    template <typename Handle>
    Owned<Handle> own(Handle made, void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*)) const {
        return {made, [device = handle(), destroy](Handle owned) { destroy(device, owned, nullptr); }};
    }

    /// Memory that the host can map when `mapped`, and otherwise the device's own.
    [[nodiscard]] Owned<VkDeviceMemory> allocate(const VkMemoryRequirements& needs, bool mapped) const;
    /// Throws what the validation layer has said since the last call, if anything.
    void check_validation();

private:
    void create_instance(const DeviceChoice& choice);
    void create_device(VkPhysicalDevice physical);

    std::vector<std::string> validation_messages_;
    Owned<VkInstance> instance_;
    Owned<VkDebugUtilsMessengerEXT> messenger_;
    Owned<VkDevice> device_;
    VkQueue queue_ = nullptr;
    uint32_t queue_family_ = 0;
    VkPhysicalDeviceLimits limits_{};
    VkPhysicalDeviceMemoryProperties memory_{};
    DeviceInfo info_;
};

}  // namespace squall::gpu
