#include "report/trace.h"

#include "base/document.h"
#include "cli/command_line.h"
#include "gdshader/spirv.h"
#include "scene/project.h"

namespace squall {
namespace {

class TraceCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.required("scene", path_, "The scene to look into");
        arguments.number("--at", at_seconds_, 0, kMaxReplaySeconds,
                         "Seconds into the stream (default: the first frame's)");
        arguments.optional("--point", point_, "Trace the ground under X,Y,Z (default: under the eye)");
        arguments.optional("--device", device_.name, "The Vulkan device to ask (default: lavapipe)");
    }

    Fault run(const Output& output) override {
        DiskSource disk;
        Studio studio(device_, gdshader::default_cache_folder());
        Playback playback(studio, disk, load_scene(disk, path_), home_of(path_).project_root);
        const Scene& scene = playback.scene();
        const double usual = scene.frames.empty() ? playback.stream().last_seconds() : scene.frames[0].at_seconds;
        const Moment moment = playback.at(at_seconds_.value_or(usual), scene.look);
        Vec3 point = moment.replay.viewpoint().eye;
        if (!point_.empty())
            point =
                parse_toml("point=[" + point_ + "]", "--point").items.at(0).as_vec3({-kMaxCoordinate, kMaxCoordinate});
        const GroundTrace trace = trace_ground(moment, point);
        output.report(trace_text(trace), [&] { return trace_json(trace); });
        return Fault::kNone;
    }

private:
    std::string path_;
    std::optional<double> at_seconds_;
    std::string point_;
    DeviceChoice device_;
};

const bool kTraceAdded = add_command(
    {"trace", "Say which gate keeps splashes or puddles from a point of the ground", std::make_shared<TraceCommand>()});

}  // namespace
}  // namespace squall
