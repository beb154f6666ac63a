#pragma once

#include <string>

namespace squall {

/// The address of `symbol` in lib/squall/`name`.so, which stays loaded. A library that is slow to load lives in such
/// a module, so that only the files that need it wait for it. Throws MachineError.
void* module_symbol(const std::string& name, const char* symbol);

}  // namespace squall
