#include <fmt/core.h>

#include <sstream>

#include "cli/scene_command.h"
#include "image/image.h"
#include "stream/stream.h"

namespace squall {
namespace {

/// Two whole numbers with `between` between them, each from `least` up. `usage` starts the message for anything else.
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

class RenderCommand final : public SceneCommand {
public:
    void declare(Arguments& arguments) override {
        arguments.required("scene", scene_, "The scene to draw");
        arguments.optional("-o,--output", options_.output,
                           "The image to write. An .exr holds linear light, before bloom and the tone curve; an .apng "
                           "is an animation");
        arguments.optional("--frame", options_.frame, "Draw this frame of the scene (default: the first)");
        arguments.number("--at", options_.at_seconds, 0, kMaxReplaySeconds, "Draw this many seconds into the stream");
        arguments.number("--to", options_.to_seconds, 0, kMaxReplaySeconds,
                         "Draw on until this second, as numbered files or one .apng");
        arguments.number("--fps", fps_, 0.01, 60, "Frames a second with --to (default: 30)");
        arguments.optional("--pixel", pixel_, "Print every channel and probe at X,Y");
        arguments.optional("--size", size_, "Draw the whole view at WIDTHxHEIGHT");
        arguments.optional("--channel", options_.channel,
                           "Draw albedo, normal, roughness, emission, alpha, depth or a probe");
        arguments.list("--set", options_.settings, "Give a uniform a value, as NAME=VALUE");
        arguments.optional("--rev", version_.revision,
                           "Read the scene, its fixtures and its shaders from this git commit");
        arguments.count("--repeat", options_.repeat, 1000,
                        "Draw this many times, and report the median draw's timings");
        declare_device(arguments);
    }

    Fault run(const Output& output) override {
        if (!size_.empty()) options_.size = parse_pair(size_, 'x', 1, "--size takes WIDTHxHEIGHT");
        if (!pixel_.empty()) options_.pixel = parse_pair(pixel_, ',', 0, "--pixel takes X,Y");
        if (options_.output.empty() && !options_.pixel)
            throw InputError("--output is required, unless --pixel is given");
        if (fps_ && !options_.to_seconds) throw InputError("--fps needs --to");
        options_.fps = fps_.value_or(options_.fps);
        return report_results(collect({home_of(scene_)}, {Job::Kind::kRender, {}, options_, version_}), output);
    }

private:
    std::string scene_;
    std::string size_;
    std::string pixel_;
    std::optional<double> fps_;
    RenderOptions options_;
    Version version_;
};

const bool kRenderAdded =
    add_command({"render", "Draw a frame or a range of frames", std::make_shared<RenderCommand>()});

}  // namespace
}  // namespace squall
