#include "suite/render_job.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/paths.h"
#include "base/text.h"
#include "image/image_file.h"
#include "suite/goldens.h"
#include "suite/measures.h"

namespace squall {
namespace {

/// The named frame. With no name it is the first, unless a time is given, which is then seen as the scene sees it.
FrameSpec chosen_frame(const Playback& playback, const RenderOptions& options) {
    const Scene& scene = playback.scene();
    std::vector<std::string> names;
    for (const FrameSpec& frame : scene.frames) {
        if (frame.name == options.frame || (options.frame.empty() && !options.at_seconds)) return frame;
        names.push_back(frame.name);
    }
    if (!options.frame.empty())
        throw InputError({scene.path},
                         fmt::format("there is no frame \"{}\"; {}", options.frame, suggest(options.frame, names)));
    return {stem_of(options.output), playback.stream().last_seconds(), scene.look};
}

/// A channel as a picture. Colours are encoded, normals and depths are brought into range, and the rest is as it was.
Image viewable(const Image& channel, const std::string& name) {
    if (name == "albedo" || name == "emission") return encode_srgb(channel);
    Image image(channel.size, Image::Depth::kByte);
    for (int i = 0; i < image.size.x * image.size.y; ++i) {
        const Int2 at(i % image.size.x, i / image.size.x);
        glm::vec3 value = channel.at(at);
        if (name == "normal" && value != glm::vec3(0)) value = value * 0.5F + 0.5F;
        if (name == "depth" && value != glm::vec3(0)) value = 8.0F / (8.0F + value);
        image.set(at, {value, 1});
    }
    return image;
}

Picture draw_once(const Moment& moment, const RenderOptions& options) {
    const bool floats = holds_floats(options.output);
    if (options.channel.empty())
        return moment.studio.renderer().draw(moment.shot, floats ? Image::Depth::kFloat : Image::Depth::kByte);
    const Stopwatch stopwatch;
    const Image channel = draw_named_channel(moment, options.channel);
    return {floats ? channel : viewable(channel, options.channel),
            first_non_finite(channel),
            {{"channel", stopwatch.ms()}}};
}

}  // namespace

FrameResult describe_frame(const std::string& name, double at_seconds, const Moment& moment, const Picture& picture) {
    FrameResult frame{
        .name = name, .at_seconds = at_seconds, .passes = picture.passes, .compile_ms = picture.compile_ms};
    for (const Measure& measure : all_measures()) {
        if (const std::optional<double> value = measure.needs_device ? std::nullopt : measure.take(moment))
            frame.observed[measure.name] = *value;
    }
    return frame;
}

FrameResult render_to_file(Playback& playback, const RenderOptions& options, const Progress& progress) {
    FrameSpec spec = chosen_frame(playback, options);
    spec.at_seconds = options.at_seconds.value_or(spec.at_seconds);
    if (options.size) {
        const Int2 size((*options.size)[0], (*options.size)[1]);
        spec.look.framing = {size, {Int2(0), size}, spec.look.framing.fov_degrees};
    }
    for (const std::string& text : options.settings) {
        for (const auto& [name, setting] : parse_uniform_setting(text)) spec.look.uniforms[name] = setting;
    }
    const Moment moment = playback.at(spec.at_seconds, spec.look);

    std::vector<FrameResult> repeats;
    Picture picture;
    for (int i = 0; i < options.repeat; ++i) {
        progress(spec.name);
        picture = draw_once(moment, options);
        repeats.push_back(describe_frame(spec.name, spec.at_seconds, moment, picture));
        repeats.back().compile_ms = repeats.front().compile_ms;
    }
    std::sort(repeats.begin(), repeats.end(),
              [](const FrameResult& a, const FrameResult& b) { return a.total_ms() < b.total_ms(); });
    FrameResult median = repeats[repeats.size() / 2];
    write_image(median.files["output"] = options.output, picture.image);
    median.written = true;
    median.reason = picture_problem(picture);
    median.passed = median.reason.empty();
    return median;
}

}  // namespace squall
