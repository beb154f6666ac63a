#include "suite/worker.h"

#include <fmt/core.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include <csignal>
#include <cstdio>
#include <iostream>

#include "base/paths.h"
#include "gdshader/spirv.h"
#include "suite/studio.h"

template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
    static void to_json(json& to, const std::optional<T>& from) { to = from ? json(*from) : json(); }
    static void from_json(const json& from, std::optional<T>& to) {
        to = from.is_null() ? std::nullopt : std::optional(from.get<T>());
    }
};

namespace squall {

// What passes between the two processes. Both are one program, so none of it is a stored format.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceChoice, name, validate)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceInfo, name, driver, cpu)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WorkerOptions, device, use_cache)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SceneHome, path, name, project_root, golden_folder, failure_folder)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RenderOptions, output, frame, at_seconds, size, channel, settings, revision, repeat)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, kind, home, render)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FrameResult, name, at_seconds, passed, written, reason, flip_mean, flip_worst_tile,
                                   passes, compile_ms, observed, files, redraw_command)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MeasureResult, name, at_seconds, value, min, max, passed, reason)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SceneResult, name, error, error_fault, frames, measures, notes, device, ms)

namespace {

using nlohmann::json;

/// Its length on a line, then CBOR, which unlike JSON carries a path that is not UTF-8.
std::string framed(const json& message) {
    std::string bytes;
    json::to_cbor(message, bytes);
    return fmt::format("{}\n{}", bytes.size(), bytes);
}

std::optional<json> receive(Process& process, double timeout_seconds) {
    const std::optional<std::string> length = process.read_line(timeout_seconds);
    const std::optional<std::string> bytes =
        length ? process.read(std::stoull(*length), timeout_seconds) : std::nullopt;
    return bytes ? std::optional(json::from_cbor(*bytes)) : std::nullopt;
}

}  // namespace

SceneResult Worker::run(const Job& job, double timeout_seconds, const Progress& progress) {
    const Stopwatch stopwatch;
    if (!process_) process_ = std::make_unique<Process>(std::vector<std::string>{executable_path(), "worker"});
    process_->write(framed({{"options", options_}, {"job", job}}));
    std::string step;
    while (const std::optional<json> message = receive(*process_, timeout_seconds)) {
        if (message->is_object()) {
            auto result = message->get<SceneResult>();
            if (result.error_fault == Fault::kMachine) process_.reset();  // Its device may be lost.
            return result;
        }
        progress(step = message->get<std::string>());
    }
    const bool hung = process_->timed_out();
    const std::string ending = process_->stop();
    process_.reset();
    const std::string what = step.empty() ? "loading the scene" : '"' + step + '"';
    const std::string problem = hung ? fmt::format(
                                           "{} was stopped after {} s; does a shader loop for ever? timeout_seconds in "
                                           "squall.toml sets the limit",
                                           what, timeout_seconds)
                                     : fmt::format("the worker died of {} during {}", ending, what);
    return {.name = job.home.name,
            .error = diagnostic({display_path(job.home.path)}, problem),
            .error_fault = hung ? Fault::kCheck : Fault::kMachine,
            .ms = stopwatch.ms()};
}

void serve_jobs() {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // A driver or a layer may print. That goes to standard error, and not into the replies.
    const std::unique_ptr<FILE, int (*)(FILE*)> replies(fdopen(dup(STDOUT_FILENO), "w"), std::fclose);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    const auto send = [&](const json& message) {
        fmt::print(replies.get(), "{}", framed(message));
        std::fflush(replies.get());
    };
    std::optional<Studio> studio;
    for (size_t length = 0; std::cin >> length && std::cin.ignore();) {
        std::string bytes(length, '\0');
        std::cin.read(bytes.data(), static_cast<std::streamsize>(length));
        const json request = json::from_cbor(bytes);
        const auto options = request.at("options").get<WorkerOptions>();
        if (!studio) studio.emplace(options.device, options.use_cache ? gdshader::default_cache_folder() : "");
        send(run_job(*studio, request.at("job").get<Job>(), send));
    }
}

}  // namespace squall
