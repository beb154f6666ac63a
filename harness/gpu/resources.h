#pragma once

#include <span>

#include "base/math.h"
#include "gpu/device.h"

namespace squall::gpu {

/// Memory that both the host and the device can use for anything.
class Buffer {
public:
    Buffer(const Device& device, size_t size);
    template <typename T>
    Buffer(const Device& device, const std::vector<T>& values) : Buffer(device, values.size() * sizeof(T)) {
        std::copy(values.begin(), values.end(), data<T>());
    }

    [[nodiscard]] VkBuffer handle() const { return buffer_.get(); }
    [[nodiscard]] size_t size() const { return size_; }
    template <typename T>
    [[nodiscard]] T* data() const {
        return static_cast<T*>(mapped_);
    }

private:
    size_t size_;
    Owned<VkDeviceMemory> memory_;
    Owned<VkBuffer> buffer_;
    void* mapped_ = nullptr;
};

struct ImageShape {
    VkFormat format = VK_FORMAT_UNDEFINED;
    Int2 size{1};
    uint32_t layers = 1;
    uint32_t levels = 1;
    bool is_array = false;
    bool is_target = false;
};

/// A 2D image or array with its view. `Commands::prepare` puts it in the general layout, where it rests between copies.
class Image {
public:
    Image(const Device& device, const ImageShape& shape);

    [[nodiscard]] VkImage handle() const { return image_.get(); }
    [[nodiscard]] VkImageView view() const { return view_.get(); }
    [[nodiscard]] const ImageShape& shape() const { return shape_; }
    [[nodiscard]] VkImageAspectFlags aspect() const;

private:
    ImageShape shape_;
    Owned<VkDeviceMemory> memory_;
    Owned<VkImage> image_;
    Owned<VkImageView> view_;
};

/// No sampler is anisotropic: drivers disagree on what that means.
struct Sampling {
    bool linear = true;
    bool mipmaps = false;
    bool repeat = false;
    bool compare = false;  ///< For a shadow map with reversed depth.

    auto operator<=>(const Sampling&) const = default;
};

Owned<VkSampler> make_sampler(const Device& device, const Sampling& sampling);

}  // namespace squall::gpu
