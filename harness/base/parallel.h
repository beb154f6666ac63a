#pragma once

#include <functional>

namespace squall {

/// Calls `job` once for each index below `count`, on all cores. Rethrows what a job throws.
void parallel_for(int count, const std::function<void(int)>& job);

}  // namespace squall
