#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "base/error.h"

// What an instrumented shader says of a draw.
namespace squall::gdshader {

/// An operation that ran with operands for which GLSL does not define its result.
struct UndefinedOperation {
    Place place;
    std::string operation;  ///< One of `checked_operations()`.
    std::string problem;    ///< In words, with the operands that were furthest from zero.
    uint64_t count = 0;     ///< Of the times that it ran so.
};

/// How often each line that holds code ran, by absolute path and line. A count may be too high, and is 0 only for a
/// line that had no part in the draw.
using LineCounts = std::map<std::string, std::map<int, uint64_t>>;

}  // namespace squall::gdshader
