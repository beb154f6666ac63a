#include <fmt/core.h>

#include <sstream>

#include "cli/scene_command.h"
#include "image/image.h"
#include "stream/stream.h"

namespace squall {
namespace {

std::array<int, 2> parse_size(const std::string& text) {
    std::istringstream words(text);
    int width = 0;
    int height = 0;
    char by = 0;
    words >> width >> by >> height;
    if (!words.eof() || by != 'x' || std::min(width, height) < 1 || std::max(width, height) > kMaxImageSide) {
        throw InputError(fmt::format("--size takes WIDTHxHEIGHT, each from 1 to {}, not \"{}\"", kMaxImageSide, text));
    }
    return {width, height};
}

class RenderCommand final : public SceneCommand {
public:
    void declare(Arguments& arguments) override {
        arguments.required("scene", scene_, "The scene to draw");
        arguments.required("-o,--output", options_.output,
                           "The image to write. An .exr holds linear light, before bloom and the tone curve");
        arguments.optional("--frame", options_.frame, "Draw this frame of the scene (default: the first)");
        arguments.number("--at", options_.at_seconds, 0, kMaxReplaySeconds, "Draw this many seconds into the stream");
        arguments.optional("--size", size_, "Draw the whole view at WIDTHxHEIGHT");
        arguments.optional("--channel", options_.channel,
                           "Draw albedo, normal, roughness, emission, alpha, depth or a probe");
        arguments.list("--set", options_.settings, "Give a uniform a value, as NAME=VALUE");
        arguments.optional("--rev", options_.revision,
                           "Read the scene, its fixtures and its shaders from this git commit");
        arguments.count("--repeat", options_.repeat, 1000,
                        "Draw this many times, and report the median draw's timings");
        declare_device(arguments);
    }

    Fault run(const Output& output) override {
        if (!size_.empty()) options_.size = parse_size(size_);
        return run_scenes({home_of(scene_)}, {Job::Kind::kRender, {}, options_}, output);
    }

private:
    std::string scene_;
    std::string size_;
    RenderOptions options_;
};

const bool kRenderAdded = add_command({"render", "Draw one frame to a file", std::make_shared<RenderCommand>()});

}  // namespace
}  // namespace squall
