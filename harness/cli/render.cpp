#include "cli/frame_options.h"
#include "cli/scene_command.h"
#include "stream/stream.h"

namespace squall {
namespace {

class RenderCommand final : public SceneCommand {
public:
    void declare(Arguments& arguments) override {
        frame_.declare(arguments, options_);
        arguments.optional("-o,--output", options_.output,
                           "The image to write. An .exr holds linear light, before bloom and the tone curve; an .apng "
                           "is an animation");
        arguments.number("--to", options_.to_seconds, 0, kMaxReplaySeconds,
                         "Draw on until this second, as numbered files or one .apng");
        arguments.number("--fps", fps_, 0.01, 60, "Frames a second with --to (default: 30)");
        arguments.optional("--pixel", pixel_, "Print every channel and probe at X,Y");
        arguments.optional("--channel", options_.channel,
                           "Draw albedo, normal, roughness, emission, alpha, depth or a probe");
        arguments.optional("--rev", version_.revision,
                           "Read the scene, its fixtures and its shaders from this git commit");
        arguments.count("--repeat", options_.repeat, 1000,
                        "Draw this many times, and report the median draw's timings");
        arguments.flag("--sanitize", sanitize_, "Report the undefined operations that the shaders really ran");
        declare_device(arguments);
    }

    Fault run(const Output& output) override {
        frame_.finish(options_);
        if (!pixel_.empty()) options_.pixel = parse_pair(pixel_, ',', 0, "--pixel takes X,Y");
        if (options_.output.empty() && !options_.pixel)
            throw InputError("--output is required, unless --pixel is given");
        if (fps_ && !options_.to_seconds) throw InputError("--fps needs --to");
        options_.fps = fps_.value_or(options_.fps);
        Job job{Job::Kind::kRender, {}, options_, version_};
        job.sanitize = sanitize_;
        return report_results(collect({home_of(frame_.scene)}, job), output);
    }

private:
    FrameOptions frame_;
    std::string pixel_;
    std::optional<double> fps_;
    RenderOptions options_;
    Version version_;
    bool sanitize_ = false;
};

const bool kRenderAdded =
    add_command({"render", "Draw a frame or a range of frames", std::make_shared<RenderCommand>()});

}  // namespace
}  // namespace squall
