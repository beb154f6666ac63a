#include "scene/checks.h"

#include "stream/stream.h"

namespace squall {
namespace {

constexpr Limits kSeconds{0, kMaxReplaySeconds};
constexpr Limits kAnyNumber{-1e30, 1e30};

std::optional<double> optional_number(Fields& fields, std::string_view key, Limits limits) {
    const Item* item = fields.find(key);
    return item != nullptr ? std::optional(item->as_number(limits)) : std::nullopt;
}

Expectation read_expectation(const Item& table) {
    Fields fields(table);
    const Item& measure = fields.require("measure");
    Expectation expectation{measure.as_text(), measure.place(), fields.require("at").as_number(kSeconds),
                            optional_number(fields, "min", kAnyNumber), optional_number(fields, "max", kAnyNumber)};
    fields.text("description");
    fields.finish();
    if (!expectation.min && !expectation.max) table.fail(R"(an expectation needs "min", "max" or both)");
    if (expectation.min && expectation.max && *expectation.min > *expectation.max)
        table.fail(R"("min" is above "max", so nothing could pass)");
    return expectation;
}

}  // namespace

SceneChecks read_scene_checks(Fields& fields) {
    SceneChecks scene;
    if (const Item* expectations = fields.find("expect")) {
        for (const Item& expectation : expectations->as_list())
            scene.expectations.push_back(read_expectation(expectation));
    }
    return scene;
}

FrameChecks read_frame_checks(Fields& /*fields*/, const SceneChecks& scene) {
    return scene.of_frames;
}

}  // namespace squall
