#pragma once

#include "luanti/visit.h"

namespace squall::luanti {

/// What a capture holds, for a person or a script to read.
struct CaptureReport {
    std::string text;
    std::string json;
};

/// Makes `folder`. Throws InputError if it holds a capture already, unless that is to be replaced.
void prepare_capture_folder(const std::string& folder, bool replace);

/// Writes `stream.jsonl`, the snapshot `world/` and, unless there is one, `scene.toml`.
/// `source` goes in the stream's header.
CaptureReport write_capture(const std::string& folder, const Client& client, const VisitResult& result,
                            const std::string& source);

}  // namespace squall::luanti
