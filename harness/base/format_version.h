#pragma once

#include "base/document.h"

namespace squall {

/// Throws InputError, naming `format`, when `version` is above `newest`. A file that gives none is of version 1.
void refuse_newer(const Item* version, const std::string& format, int newest);

}  // namespace squall
