// A libFuzzer target: any text is either refused, or a shader that can be searched for warnings and emitted.
#include "gdshader/emitter.h"
#include "gdshader/warnings.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace squall::gdshader;
    // What follows a form feed is every include's text.
    const std::string text(reinterpret_cast<const char*>(data), size);
    const size_t cut = std::min(text.find('\f'), size);
    const IncludeFinder find = [&](const std::string& name, const std::string& /*from*/) {
        return Sources::File{name, text.substr(std::min(cut + 1, size))};
    };
    try {
        const Shader shader = parse_shader({"fuzz.gdshader", text.substr(0, cut)}, find);
        warnings(shader);
        for (const Stage stage : {Stage::kVertex, Stage::kFragment}) emit_glsl(shader, stage, "");
    } catch (const squall::Error&) {
        return 0;
    }
    return 0;
}
