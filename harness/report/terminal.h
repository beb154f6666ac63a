#pragma once

#include "suite/inspection.h"
#include "suite/results.h"
#include "suite/verdict.h"

// Reports for a person to read.
namespace squall {

/// Tables of frames, measures and pass timings, then each failure with what to do next, then a last line that sums up.
std::string results_text(const Results& results);
std::string verdict_text(const Verdict& verdict);
std::string inspection_text(const Inspection& inspection);

/// `text` with its control characters but line ends and tabs replaced, so that a name from a file cannot drive the
/// terminal.
std::string printable(std::string text);

}  // namespace squall
