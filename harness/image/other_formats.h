#pragma once

#include <string>
#include <string_view>

#include "image/image.h"

namespace squall {

/// What the OpenImageIO module exports as `squall_other_formats`. OpenImageIO takes 200 ms to load, so
/// it lives in a module that is opened only when a file needs it. Both functions throw std::runtime_error.
struct OtherFormats {
    using MakeImage = Image (*)(Int2 size, Image::Depth depth);

    Image (*decode)(std::string_view bytes, const std::string& path, MakeImage make);
    /// `image` has 8 bits a channel.
    std::string (*encode)(const Image& image, const std::string& path);
};

}  // namespace squall
