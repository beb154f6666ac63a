#pragma once

// Builds a function once for each vector width and picks one when the program starts. No target has
// fused multiply-add, so every copy rounds alike.
#if defined(__x86_64__) && !defined(__clang__)
#define SQUALL_VECTORISE __attribute__((target_clones("avx2", "default")))
#else
#define SQUALL_VECTORISE
#endif
