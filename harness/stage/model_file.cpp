#include <dlfcn.h>
#include <fmt/core.h>

#include "base/paths.h"
#include "stage/mesh_formats.h"

namespace squall {

Model load_model(FileSource& files, const std::string& path, const Place& named_at) {
    files.read(path, named_at);
    void* module = dlopen(installed_path("lib/squall/mesh_formats.so").c_str(), RTLD_LAZY);
    void* entry = module != nullptr ? dlsym(module, "squall_read_model") : nullptr;
    if (entry == nullptr) throw MachineError(fmt::format("cannot load the assimp module: {}", dlerror()));
    Model model;
    std::string problem;
    reinterpret_cast<ReadModel*>(entry)(
        path, [&](const std::string& wanted) { return files.find(wanted); }, model, problem);
    if (problem.empty() && model.indices.empty()) problem = "it has no triangles";
    if (model.vertices.size() > kMaxModelVertices)
        problem = fmt::format("it has {} vertices, and the limit is {}", model.vertices.size(), kMaxModelVertices);
    if (!problem.empty()) throw InputError({path}, "cannot be read as a mesh: " + problem);
    return model;
}

}  // namespace squall
