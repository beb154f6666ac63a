#pragma once

#include "gpu/program.h"

namespace squall::gpu {

/// The pipelines that were last drawn with. lavapipe takes tens of milliseconds to make one, and megabytes to keep it.
class Pipelines {
public:
    /// Null when it has not been made. It is then made by the next `make_missing`, until which `program` must live.
    VkPipeline find(const Program& program, const PipelineState& state);
    [[nodiscard]] bool any_missing() const { return !missing_.empty(); }
    /// On every core.
    void make_missing();
    /// Forgets what was missing, and frees the oldest, but none that the last frame used. Call it between frames.
    void next_frame();

private:
    struct Held {
        Owned<VkPipeline> pipeline;
        uint64_t last_frame = 0;
    };
    using Key = std::pair<uint64_t, PipelineState>;

    std::map<Key, Held> held_;
    std::map<Key, const Program*> missing_;
    uint64_t frame_ = 0;
};

}  // namespace squall::gpu
