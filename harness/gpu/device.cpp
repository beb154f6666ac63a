#include "gpu/device.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace squall::gpu {
namespace {

constexpr const char* kInstallAdvice = "install lavapipe, which is in the package mesa-vulkan-drivers";

VKAPI_ATTR VkBool32 VKAPI_CALL collect_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                               VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                               const VkDebugUtilsMessengerCallbackDataEXT* data, void* messages) {
    static_cast<std::vector<std::string>*>(messages)->emplace_back(data->pMessage);
    return VK_FALSE;
}

std::string cpu_name() {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        if (line.starts_with("model name") && contains(line, ": ")) return line.substr(line.find(": ") + 2);
    }
    return "unknown";
}

struct Candidate {
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    std::string driver;
    bool is_lavapipe;
};

std::vector<Candidate> list_devices(VkInstance instance) {
    uint32_t count = 0;
    if (vkEnumeratePhysicalDevices(instance, &count, nullptr) != VK_SUCCESS) return {};
    std::vector<VkPhysicalDevice> physicals(count);
    check(vkEnumeratePhysicalDevices(instance, &count, physicals.data()), "vkEnumeratePhysicalDevices");
    std::vector<Candidate> candidates;
    for (VkPhysicalDevice physical : physicals) {
        VkPhysicalDeviceDriverProperties driver{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
        VkPhysicalDeviceProperties2 properties{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &driver};
        vkGetPhysicalDeviceProperties2(physical, &properties);
        const bool is_lavapipe = driver.driverID == VK_DRIVER_ID_MESA_LLVMPIPE;
        candidates.push_back({physical, properties.properties,
                              fmt::format("{} {}", is_lavapipe ? "lavapipe" : driver.driverName, driver.driverInfo),
                              is_lavapipe});
    }
    return candidates;
}

Candidate choose(VkInstance instance, const std::string& wanted) {
    std::vector<std::string> listed;
    for (const Candidate& candidate : list_devices(instance)) {
        const std::string index = std::to_string(listed.size());
        const std::string name = fmt::format("{}, {}", candidate.properties.deviceName, candidate.driver);
        listed.push_back(fmt::format("{}: {}", index, name));
        const bool by_index = wanted.find_first_not_of("0123456789") == std::string::npos;
        const bool named = by_index ? wanted == index : contains(lower_case(name), lower_case(wanted));
        if (!(wanted.empty() ? candidate.is_lavapipe : named)) continue;
        if (candidate.properties.apiVersion < VK_API_VERSION_1_3)
            throw MachineError(name + " is older than Vulkan 1.3");
        return candidate;
    }
    if (wanted.empty())
        throw MachineError(
            fmt::format("found no software Vulkan device; {}, or name a device with --device", kInstallAdvice));
    throw MachineError(
        fmt::format("no Vulkan device matches \"{}\"; found {}", wanted, listed.empty() ? "none" : join(listed, "; ")));
}

}  // namespace

void check(VkResult result, const char* call) {
    if (result != VK_SUCCESS)
        throw MachineError(fmt::format("{} failed with VkResult {}", call, static_cast<int>(result)));
}

Device::Device(const DeviceChoice& choice) {
    set_driver_variables(choice);
    create_instance(choice);
    const Candidate chosen = choose(instance_.get(), choice.name);
    limits_ = chosen.properties.limits;
    info_ = {chosen.properties.deviceName, chosen.driver, cpu_name()};
    create_device(chosen.physical);
}

void Device::create_instance(const DeviceChoice& choice) {
    const char* layer = "VK_LAYER_KHRONOS_validation";
    const char* extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    const uint32_t extras = choice.validate ? 1 : 0;
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "squall", .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo info{
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, nullptr, 0, &application, extras, &layer, extras, &extension};
    VkInstance instance = nullptr;
    const VkResult result = vkCreateInstance(&info, nullptr, &instance);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        throw MachineError(fmt::format("found no Vulkan driver; {}", kInstallAdvice));
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        throw MachineError("--validate needs the package vulkan-validationlayers");
    check(result, "vkCreateInstance");
    instance_ = {instance, [](VkInstance owned) { vkDestroyInstance(owned, nullptr); }};
    if (!choice.validate) return;

    const VkDebugUtilsMessengerCreateInfoEXT wanted{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = collect_message,
        .pUserData = &validation_messages_};
    const auto create = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"));
    const auto destroy = reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance, "vkDestroyDebugUtilsMessengerEXT"));
    VkDebugUtilsMessengerEXT messenger = nullptr;
    check(create(instance, &wanted, nullptr, &messenger), "vkCreateDebugUtilsMessengerEXT");
    messenger_ = {messenger, [=](VkDebugUtilsMessengerEXT owned) { destroy(instance, owned, nullptr); }};
}

void Device::create_device(VkPhysicalDevice physical) {
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families.data());
    const auto family = std::find_if(families.begin(), families.end(), [](const VkQueueFamilyProperties& one) {
        return (one.queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0 && one.timestampValidBits > 0;
    });
    if (family == families.end()) throw MachineError(info_.name + " has no graphics queue with timestamps");
    queue_family_ = family - families.begin();

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, queue_family_, 1, &priority};
    const VkPhysicalDeviceVulkan13Features newer{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                 .dynamicRendering = VK_TRUE};
    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(physical, &offered);
    const VkPhysicalDeviceFeatures features{
        .imageCubeArray = VK_TRUE,
        .depthClamp = VK_TRUE,
        .fillModeNonSolid = VK_TRUE,
        .largePoints = VK_TRUE,
        .vertexPipelineStoresAndAtomics = VK_TRUE,
        .fragmentStoresAndAtomics = VK_TRUE,
        .shaderSampledImageArrayDynamicIndexing = offered.shaderSampledImageArrayDynamicIndexing};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &newer,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .pEnabledFeatures = &features};
    VkDevice device = nullptr;
    check(vkCreateDevice(physical, &info, nullptr, &device), "vkCreateDevice");
    device_ = {device, [](VkDevice owned) { vkDestroyDevice(owned, nullptr); }};
    vkGetDeviceQueue(device, queue_family_, 0, &queue_);
    vkGetPhysicalDeviceMemoryProperties(physical, &memory_);
}

Owned<VkDeviceMemory> Device::allocate(const VkMemoryRequirements& needs, bool mapped) const {
    constexpr VkMemoryPropertyFlags kMapped =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    const VkMemoryPropertyFlags wanted = mapped ? kMapped : VkMemoryPropertyFlags{VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT};
    for (uint32_t type = 0; type < memory_.memoryTypeCount; ++type) {
        if ((needs.memoryTypeBits >> type & 1U) == 0 || (memory_.memoryTypes[type].propertyFlags & wanted) != wanted)
            continue;
        return create(vkAllocateMemory, vkFreeMemory,
                      VkMemoryAllocateInfo{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type},
                      "vkAllocateMemory");
    }
    throw MachineError(info_.name + " has no memory of a kind that squall can use");
}

void Device::check_validation() {
    if (!validation_messages_.empty())
        throw MachineError("Vulkan validation: " + join(std::exchange(validation_messages_, {}), "\n"));
}

}  // namespace squall::gpu
