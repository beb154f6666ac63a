#include "cli/frame_options.h"

#include <fmt/core.h>

#include <sstream>

#include "image/image.h"
#include "stream/stream.h"

namespace squall {

std::array<int, 2> parse_pair(const std::string& text, char between, int least, const char* usage) {
    std::istringstream words(text);
    int first = 0;
    int second = 0;
    char found = 0;
    words >> first >> found >> second;
    if (words.fail() || !words.eof() || found != between || std::min(first, second) < least ||
        std::max(first, second) > kMaxImageSide)
        throw InputError(fmt::format("{}, each from {} to {}, not \"{}\"", usage, least, kMaxImageSide, text));
    return {first, second};
}

void FrameOptions::declare(Arguments& arguments, RenderOptions& options) {
    arguments.required("scene", scene, "A scene, or a .gdshader, .tres or .tscn to draw with every default");
    arguments.optional("--frame", options.frame, "Take this frame of the scene (default: the first)");
    arguments.number("--at", options.at_seconds, 0, kMaxReplaySeconds, "Take the moment this many seconds in");
    arguments.optional("--size", size_, "Take the whole view, at WIDTHxHEIGHT");
    arguments.list("--set", options.settings, "Give a uniform a value, as NAME=VALUE");
}

void FrameOptions::finish(RenderOptions& options) const {
    if (!size_.empty()) options.size = parse_pair(size_, 'x', 1, "--size takes WIDTHxHEIGHT");
}

}  // namespace squall
