#pragma once

#include <string>
#include <string_view>

#include "base/error.h"

namespace squall {

/// Windows PowerShell and Notepad's "Unicode" save UTF-16. A parser's own complaint about it would not say so.
inline void refuse_utf16(std::string_view text, const std::string& path) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
        throw InputError({path}, "the file is saved as UTF-16; save it as UTF-8");
}

}  // namespace squall
