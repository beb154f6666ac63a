#include "suite/wire.h"

#include <nlohmann/json.hpp>

template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
    static void to_json(json& to, const std::optional<T>& from) { to = from ? json(*from) : json(); }
    static void from_json(const json& from, std::optional<T>& to) {
        to = from.is_null() ? std::nullopt : std::optional(from.get<T>());
    }
};

namespace squall {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceChoice, name, validate)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceInfo, name, driver, cpu)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WorkerOptions, device, use_cache)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SceneHome, path, name, project_root, golden_folder, failure_folder)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RenderOptions, output, frame, at_seconds, size, channel, settings, repeat,
                                   to_seconds, fps, pixel)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Version, revision, overlay)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, kind, home, render, version, stills)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Request, options, job)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FrameResult, name, at_seconds, passed, written, reason, flip_mean, flip_worst_tile,
                                   passes, compile_ms, observed, files, redraw_command, description, non_finite,
                                   pixels_hash, hashes, pixel)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MeasureResult, name, at_seconds, value, min, max, passed, reason)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Series, name, points)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Clip, frame, jpeg, count, fps)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Illustration, weather, ripples, clips, stills)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SceneResult, name, error, error_fault, frames, measures, notes, device, ms, path,
                                   description, inputs, references, libraries, date, illustration)

namespace {

/// CBOR, which unlike JSON carries a path that is not UTF-8, a file's bytes and a NaN.
std::string cbor_of(const nlohmann::json& value) {
    std::string bytes;
    nlohmann::json::to_cbor(value, bytes);
    return bytes;
}

}  // namespace

std::string pack(const Request& request) {
    return cbor_of(request);
}

std::string pack(const SceneResult& result) {
    return cbor_of(result);
}

Request unpack_request(std::string_view bytes) {
    return nlohmann::json::from_cbor(bytes).get<Request>();
}

SceneResult unpack_result(std::string_view bytes) {
    return nlohmann::json::from_cbor(bytes).get<SceneResult>();
}

}  // namespace squall
