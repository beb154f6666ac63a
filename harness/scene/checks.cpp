#include "scene/checks.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "image/image.h"
#include "stream/stream.h"

namespace squall {
namespace {

using Kind = Expectation::Kind;
using Statistic = Summary::Statistic;

constexpr Limits kSeconds{0, kMaxReplaySeconds};
constexpr Limits kAnyNumber{-1e30, 1e30};
constexpr Limits kPixel{0, kMaxImageSide};
constexpr std::array kKindKeys{"measure", "equal", "different", "no_seam", "no_flicker", "channel", "function"};
constexpr std::array kStatistics{"range", "mean", "min", "max", "share", "step"};
constexpr double kMaxSeamRatio = 2;
constexpr double kMaxFlickerShare = 2e-4;
constexpr int kGridSteps = 256;

std::optional<double> optional_number(Fields& fields, std::string_view key, Limits limits) {
    const Item* item = fields.find(key);
    return item != nullptr ? std::optional(item->as_number(limits)) : std::nullopt;
}

std::string read_expected_failure(Fields& fields) {
    const Item* reason = fields.find("expected_failure");
    if (reason == nullptr) return "";
    if (reason->kind != Item::Kind::kText || split(reason->text, " \t\n").empty())
        reason->expected("the reason that it fails, in quotes");
    return reason->text;
}

/// On one line, and short enough for a table.
std::string shortened(const std::string& code) {
    constexpr size_t kLongest = 40;
    const std::string line = join(split(code, " \t\r\n"), " ");
    return line.size() <= kLongest ? line : line.substr(0, kLongest - 3) + "...";
}

Summary read_summary(Fields& fields, const Item& table) {
    Summary summary;
    if (const Item* statistic = fields.find("statistic"))
        summary.statistic = static_cast<Statistic>(statistic->as_choice({kStatistics.begin(), kStatistics.end()}));
    if (const Item* letters = fields.find("component")) {
        constexpr std::string_view kLetters = "xyzwrgba";
        if (letters->as_text().empty() || letters->text.find_first_not_of(kLetters) != std::string::npos)
            letters->expected(R"(letters from "xyzw" or "rgba")");
        summary.components.clear();
        for (const char letter : letters->text)
            summary.components.push_back(static_cast<int>(kLetters.find(letter) % 4));
    }
    summary.above = optional_number(fields, "above", kAnyNumber);
    summary.below = optional_number(fields, "below", kAnyNumber);
    if ((summary.statistic == Statistic::kShare) != (summary.above || summary.below))
        table.fail(R"("above" or "below" says what statistic = "share" counts, and each needs the other)");
    if (summary.above && summary.below && *summary.above >= *summary.below)
        table.fail(R"("above" is not under "below", so nothing could be counted)");
    return summary;
}

SeamLines read_seam_lines(const Item* item) {
    SeamLines lines{item != nullptr && item->kind == Item::Kind::kText && item->text == "all"};
    if (item == nullptr || lines.all) return lines;
    if (item->kind != Item::Kind::kList || item->items.empty()) item->expected(R"("all" or a list of pixels)");
    for (const Item& line : item->items) lines.listed.push_back(static_cast<int>(line.as_integer(kPixel)));
    return lines;
}

FunctionGrid read_grid(Fields& fields) {
    FunctionGrid grid{fields.text("include")};
    const Item* steps = fields.find("steps");
    for (size_t axis = 0; axis < 2; ++axis) {
        const Item* ends = fields.find(axis == 0 ? "x" : "y");
        if (ends == nullptr) continue;
        grid.axes[axis] = {ends->as_list(2)[0].as_number(kAnyNumber), ends->items[1].as_number(kAnyNumber),
                           steps != nullptr ? static_cast<int>(steps->as_integer({2, 2048})) : kGridSteps};
    }
    if (const Item* uniforms = fields.find("uniforms")) grid.uniforms = *uniforms;
    return grid;
}

class ExpectationReader {
public:
    /// `frames` are the scene's tables, which are read in full elsewhere.
    ExpectationReader(const Item& table, const std::vector<Item>& frames)
        : table_(table), fields_(table), frames_(frames) {}

    Expectation read() {
        const Item& subject = find_subject();
        read_.named_at = subject.place();
        read_.expected_failure = read_expected_failure(fields_);
        fields_.text("description");
        if (read_.kind != Kind::kMeasure && read_.kind != Kind::kFunction) read_region();
        switch (read_.kind) {
            case Kind::kEqual:
            case Kind::kDifferent: read_pair(subject); break;
            case Kind::kNoSeam: read_seams(subject); break;
            case Kind::kNoFlicker: read_flicker(subject); break;
            default: read_bounded(subject);
        }
        fields_.finish();
        return read_;
    }

private:
    const Item& find_subject() {
        const Item* subject = nullptr;
        for (size_t kind = 0; kind < kKindKeys.size(); ++kind) {
            const Item* item = fields_.find(kKindKeys[kind]);
            if (item == nullptr) continue;
            if (subject != nullptr)
                item->fail(
                    fmt::format(R"("{}" and "{}" each need an [[expect]] of their own)", subject->key, item->key));
            subject = item;
            read_.kind = static_cast<Kind>(kind);
        }
        if (subject != nullptr) return *subject;
        const std::vector<std::string> keys(kKindKeys.begin(), kKindKeys.end());
        for (const Item& entry : table_.items) {
            if (const std::string hint = suggest(entry.key, keys); hint.ends_with('?'))
                entry.fail(fmt::format("unknown key \"{}\"; {}", entry.key, hint));
        }
        table_.fail("an expectation needs one of the keys " + join(keys, ", "));
    }

    const std::string& add_frame(const Item& name) {
        std::vector<std::string> names;
        names.reserve(frames_.size());
        for (const Item& frame : frames_) names.push_back(Fields(frame).require("name").as_text());
        const size_t index = std::find(names.begin(), names.end(), name.as_text()) - names.begin();
        if (index == names.size()) {
            name.fail(fmt::format("there is no frame \"{}\"; {}", name.text,
                                  names.empty() ? "the scene has no [[frame]]" : suggest(name.text, names)));
        }
        if (read_.frames.empty()) read_.at_seconds = Fields(frames_[index]).number("at", kSeconds, 0);
        read_.frames.push_back(index);
        return name.text;
    }

    void read_region() {
        const Item* region = fields_.find("region");
        if (region == nullptr) return;
        const auto part = [&](size_t i, double least) { return region->as_list(4)[i].as_integer({least, kPixel.max}); };
        read_.region = {{part(0, 0), part(1, 0)}, {part(2, 1), part(3, 1)}};
    }

    void read_pair(const Item& names) {
        if (names.kind != Item::Kind::kList || names.items.size() != 2) names.expected("the names of two frames");
        const std::string& first = add_frame(names.items[0]);
        const std::string& second = add_frame(names.items[1]);
        if (first == second) names.fail("a frame cannot be compared with itself");
        const bool equal = read_.kind == Kind::kEqual;
        read_.name = fmt::format("{} {} {}", first, equal ? "equals" : "differs from", second);
        if (equal) read_.exact = fields_.flag("exact", false);
        if (!equal) read_.min = optional_number(fields_, "min", {0, 1});
    }

    void read_seams(const Item& name) {
        read_.name = "no seam in " + add_frame(name);
        const Item* columns = fields_.find("columns");
        const Item* rows = fields_.find("rows");
        read_.seams = {read_seam_lines(columns), read_seam_lines(rows)};
        if (columns == nullptr && rows == nullptr) read_.seams = {{{true}, {true}}};
        read_.max = fields_.number("max", {0, 255}, kMaxSeamRatio);
    }

    void read_flicker(const Item& name) {
        read_.name = "no flicker in " + add_frame(name);
        if (const Item* ticks = fields_.find("ticks")) read_.ticks = static_cast<int>(ticks->as_integer({3, 600}));
        read_.levels = fields_.number("levels", {0, 255}, read_.levels);
        read_.max = fields_.number("max", {0, 1}, kMaxFlickerShare);
    }

    void read_moment() {
        const Item* frame = fields_.find("frame");
        if (frame == nullptr) {
            read_.at_seconds = read_.kind == Kind::kFunction ? fields_.number("at", kSeconds, 0)
                                                             : fields_.require("at").as_number(kSeconds);
            return;
        }
        read_.name += " in " + add_frame(*frame);
        if (const Item* at = fields_.find("at"))
            at->fail(R"(a frame has its own time, so "at" cannot go with "frame")");
    }

    void read_bounded(const Item& subject) {
        read_.name = read_.subject = subject.as_text();
        if (read_.kind != Kind::kMeasure) {
            read_.summary = read_summary(fields_, table_);
            read_.name = fmt::format("{} of {}", kStatistics[static_cast<size_t>(read_.summary.statistic)],
                                     shortened(read_.subject));
        }
        if (read_.kind == Kind::kFunction) read_.grid = read_grid(fields_);
        read_moment();
        read_.min = optional_number(fields_, "min", kAnyNumber);
        read_.max = optional_number(fields_, "max", kAnyNumber);
        fields_.finish();
        if (!read_.min && !read_.max) table_.fail(R"(an expectation needs "min", "max" or both)");
        if (read_.min && read_.max && *read_.min > *read_.max)
            table_.fail(R"("min" is above "max", so nothing could pass)");
    }

    const Item& table_;
    Fields fields_;
    const std::vector<Item>& frames_;
    Expectation read_;
};

/// The keys that a scene and a frame share.
void read_frame_keys(Fields& fields, FrameChecks& checks) {
    checks.has_golden = fields.flag("golden", checks.has_golden);
    checks.may_be_blank = fields.flag("blank", checks.may_be_blank);
    checks.channel = fields.text("channel", checks.channel);
    if (const Item* only = fields.find("only")) {
        checks.only.clear();
        for (const Item& slot : only->as_list())
            checks.only.insert(static_cast<Slot>(slot.as_choice({kSlotNames.begin(), kSlotNames.end()})));
    }
    if (const Item* tolerance = fields.find("tolerance")) read_tolerance(*tolerance, checks.tolerance);
}

}  // namespace

SceneChecks read_scene_checks(Fields& fields) {
    SceneChecks scene;
    read_frame_keys(fields, scene.of_frames);
    if (const Item* expectations = fields.find("expect")) {
        const Item* frames = fields.find("frame");
        const std::vector<Item> tables = frames != nullptr ? frames->as_list() : std::vector<Item>();
        for (const Item& expectation : expectations->as_list())
            scene.expectations.push_back(ExpectationReader(expectation, tables).read());
    }
    return scene;
}

FrameChecks read_frame_checks(Fields& fields, const SceneChecks& scene) {
    FrameChecks checks = scene.of_frames;
    read_frame_keys(fields, checks);
    checks.expected_failure = read_expected_failure(fields);
    return checks;
}

}  // namespace squall
