#include "base/module.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include "base/error.h"
#include "base/paths.h"

namespace squall {

void* module_symbol(const std::string& name, const char* symbol) {
    void* module = dlopen(installed_path("lib/squall/" + name + ".so").c_str(), RTLD_LAZY);
    void* address = module != nullptr ? dlsym(module, symbol) : nullptr;
    if (address == nullptr) throw MachineError(fmt::format("cannot load the module {}: {}", name, dlerror()));
    return address;
}

}  // namespace squall
