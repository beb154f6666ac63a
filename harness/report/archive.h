#pragma once

#include "report/page.h"

namespace squall {

struct Filing {
    std::string page;                ///< The new report's index.html.
    std::vector<std::string> notes;  ///< About reports that were left out of the index.
};

/// Adds a dated report to `folder`, never over another, and rewrites the index there. With `keep` above 0 it then
/// removes all but the newest that many reports, and nothing else. Throws MachineError.
Filing file_report(const std::string& folder, const Results& results, const std::optional<Approvals>& approvals,
                   int keep);

}  // namespace squall
