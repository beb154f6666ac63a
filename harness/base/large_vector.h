#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <vector>

namespace squall {

/// `count` zeros, in huge pages where the system has them. Faulting a 1080p image in 4 KiB at a time takes longer
/// than most of what is done with it.
template <typename T>
std::vector<T> large_vector(size_t count) {
    constexpr size_t kHugePage = size_t{2} << 20U;
    std::vector<T> values;
    values.reserve(count);
    const size_t lead = -reinterpret_cast<uintptr_t>(values.data()) % kHugePage;
    if (const size_t bytes = count * sizeof(T); bytes >= lead + kHugePage)
        madvise(reinterpret_cast<char*>(values.data()) + lead, (bytes - lead) / kHugePage * kHugePage, MADV_HUGEPAGE);
    values.resize(count);
    return values;
}

}  // namespace squall
