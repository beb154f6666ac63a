#include "gdshader/types.h"

#include <array>
#include <map>

namespace squall::gdshader {

std::string Type::spelling() const {
    constexpr std::array kScalars{"void", "bool", "int", "uint", "float"};
    constexpr std::array kVectors{"", "bvec", "ivec", "uvec", "vec", "mat"};
    std::string text = name;
    if (base < Base::kSampler)
        text = size == 1 ? kScalars[static_cast<size_t>(base)]
                         : kVectors[static_cast<size_t>(base)] + std::to_string(size);
    return array == 0 ? text : text + "[" + (array > 0 ? std::to_string(array) : "") + "]";
}

std::optional<Type> builtin_type(const std::string& name) {
    static const std::map<std::string, Type> kTypes = [] {
        std::map<std::string, Type> types;
        const auto add = [&](const Type& type) { types[type.spelling()] = type; };
        add({});
        for (int size = 1; size <= 4; ++size) {
            for (const Base base : {Base::kBool, Base::kInt, Base::kUint, Base::kFloat}) add({base, size});
            if (size > 1) add({Base::kMatrix, size});
        }
        for (const std::string shape : {"2D", "2DArray", "3D"}) {
            for (const char* prefix : {"sampler", "isampler", "usampler"}) add({Base::kSampler, 1, prefix + shape});
        }
        for (const char* sampler : {"samplerCube", "samplerCubeArray", "samplerExternalOES"})
            add({Base::kSampler, 1, sampler});
        return types;
    }();
    const auto found = kTypes.find(name);
    return found == kTypes.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace squall::gdshader
