#pragma once

#include <new>
#include <vector>

namespace squall {

/// Starts a vector on a cache line, so that no whole vector load straddles two.
template <typename T>
struct CacheAligned {
    using value_type = T;  // NOLINT(readability-identifier-naming)
    static constexpr std::align_val_t kLine{64};

    T* allocate(size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), kLine)); }
    void deallocate(T* memory, size_t /*count*/) { ::operator delete(memory, kLine); }
    bool operator==(const CacheAligned&) const = default;
};

using AlignedFloats = std::vector<float, CacheAligned<float>>;

}  // namespace squall
