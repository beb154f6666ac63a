#include "base/parallel.h"

#include <oneapi/tbb/parallel_for.h>

namespace squall {

void parallel_for(int count, const std::function<void(int)>& job) {
    if (count == 1) return job(0);  // It need not wait for threads to start.
    oneapi::tbb::parallel_for(0, count, job);
}

}  // namespace squall
