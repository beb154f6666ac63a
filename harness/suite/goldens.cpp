#include "suite/goldens.h"

#include <fmt/core.h>

#include <filesystem>

#include "base/hash.h"
#include "base/paths.h"
#include "image/image_file.h"
#include "report/json.h"
#include "suite/verdict.h"

namespace squall {
namespace {

std::string failure_path(const SceneHome& home, const FrameResult& frame, const std::string& role) {
    return display_path(path_join(home.failure_folder, fmt::format("{}.{}.png", frame.name, role)));
}

void keep_picture(const std::string& path, const Image& image, Effort effort, const std::string& role,
                  FrameResult& frame) {
    const std::string bytes = encode_png(image, effort);
    write_file(frame.files[role] = path, bytes);
    frame.hashes[role] = content_hash(bytes);
}

struct Judged {
    Verdict verdict;
    std::optional<Image> golden;
};

Judged judge(const SceneHome& home, FileSource& goldens, const Picture& picture, FrameResult& result) {
    const std::string path = golden_path(home, result);
    Judged judged;
    try {
        if (const std::optional<std::string> bytes = goldens.find(path)) {
            result.hashes["golden"] = content_hash(*bytes);
            judged.verdict = compare(judged.golden.emplace(decode_image(*bytes, path)), picture.image);
        } else {
            judged.verdict.reason =
                fmt::format("the golden {} is missing; look at the frame, then run `squall approve`", path);
        }
    } catch (const InputError& error) {
        judged.verdict.reason = fmt::format("the golden is damaged: {}", error.what());
    }
    const std::string problem = picture_problem(picture);
    result.passed = judged.verdict.passed && problem.empty();
    result.reason = problem.empty() ? judged.verdict.reason : problem;
    result.flip_mean = judged.verdict.flip_mean;
    result.flip_worst_tile = judged.verdict.flip_worst_tile;
    remove_failure_pictures(home, result);
    return judged;
}

/// Paths from the project's root, so that a record is the same on every machine.
ReadLog portable(const ReadLog& inputs, const SceneHome& home) {
    ReadLog named;
    const std::string built_in = installed_path("share/squall/shaders");
    for (const auto& [path, hash] : inputs) {
        if (hash.empty()) continue;
        const std::string shader = path_inside(built_in, path);
        const std::string relative = std::filesystem::path(path).lexically_relative(home.project_root).string();
        named[shader.empty() ? relative : "shaders/" + shader] = hash;
    }
    return named;
}

}  // namespace

std::string golden_path(const SceneHome& home, const FrameResult& frame, const char* extension) {
    return display_path(path_join(home.golden_folder, frame.name + extension));
}

void remove_failure_pictures(const SceneHome& home, const FrameResult& frame) {
    std::error_code ignored;
    for (const char* role : {"actual", "golden", "heatmap"})
        std::filesystem::remove(failure_path(home, frame, role), ignored);
    std::filesystem::remove(home.failure_folder, ignored);  // It goes only when it is empty.
}

std::string picture_problem(const Picture& picture) {
    return picture.non_finite ? fmt::format("a shader made a NaN or an infinity at ({}, {})", picture.non_finite->x,
                                            picture.non_finite->y)
                              : "";
}

void check_golden(const SceneHome& home, FileSource& goldens, const Picture& picture, FrameResult& result) {
    const Judged judged = judge(home, goldens, picture, result);
    if (result.passed) return;
    const auto keep = [&](const std::string& role, const Image& image) {
        keep_picture(failure_path(home, result, role), image, Effort::kFast, role, result);
    };
    keep("actual", picture.image);
    if (judged.golden) keep("golden", *judged.golden);
    if (judged.verdict.flip_mean) keep("heatmap", heat_map(judged.verdict, picture.image));
}

void record_frame(const SceneHome& home, const Picture& picture, FrameResult& result) {
    keep_picture(golden_path(home, result), picture.image, Effort::kFast, "actual", result);
}

void approve_golden(const SceneHome& home, const Picture& picture, const ReadLog& inputs, const DeviceInfo& device,
                    FrameResult& result) {
    DiskSource goldens;
    judge(home, goldens, picture, result);
    if (result.passed || picture.non_finite) return;
    keep_picture(golden_path(home, result), picture.image, Effort::kSmall, "golden", result);
    write_file(golden_path(home, result, ".json"), golden_record_json(result, device, portable(inputs, home)));
    result.passed = result.written = true;
    result.reason.clear();
}

}  // namespace squall
