#include "report/mutation_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/document.h"
#include "report/json_values.h"

namespace squall {
namespace {

using Fate = MutantResult::Fate;

std::string fate_text(const MutantResult& result) {
    switch (result.fate) {
        case Fate::kCaught: return "caught by " + result.scene;
        case Fate::kTolerated: return "survives, changing frames within the tolerance";
        case Fate::kUnseen: return "survives, changing no pixel";
        case Fate::kNotRun: return "survives, since no scene runs the line";
        case Fate::kInvalid: break;
    }
    return "does not compile, and is not counted";
}

std::string line_of(const MutantResult& result) {
    const gdshader::Mutant& mutant = result.mutant;
    return diagnostic(mutant.place, fmt::format("{:.70}: {} [{}]\n", mutant.change(), fate_text(result), mutant.id));
}

Json result_json(const MutantResult& result) {
    constexpr std::array kFates{"caught", "tolerated", "unseen", "not_run", "invalid"};
    const gdshader::Mutant& mutant = result.mutant;
    return {{"id", mutant.id},
            {"path", mutant.place.path},
            {"line", mutant.place.line},
            {"column", mutant.place.column},
            {"before", mutant.before},
            {"after", mutant.after},
            {"fate", kFates.at(static_cast<size_t>(result.fate))},
            {"scene", result.scene},
            {"reason", result.reason},
            {"steps", result.steps}};
}

}  // namespace

std::string mutation_progress(const Mutation& mutation) {
    return fmt::format("[{}/{}] {}", mutation.tried(), mutation.wanted, line_of(mutation.results.back()));
}

std::string mutation_text(const Mutation& mutation) {
    std::vector<MutantResult> survivors = mutation.results;
    std::erase_if(survivors,
                  [](const MutantResult& one) { return one.fate == Fate::kCaught || one.fate == Fate::kInvalid; });
    std::sort(survivors.begin(), survivors.end(), [](const MutantResult& a, const MutantResult& b) {
        return std::tie(a.mutant.place.path, a.mutant.offset) < std::tie(b.mutant.place.path, b.mutant.offset);
    });
    std::string text;
    for (const auto& [path, lines] : mutation.unrun) {
        text += diagnostic(
            {path, *lines.begin()},
            fmt::format("no scene runs {} {}\n", lines.size() == 1 ? "line" : "lines", fmt::join(lines, ", ")));
    }
    for (const MutantResult& survivor : survivors) text += line_of(survivor);
    return text + fmt::format("mutants: {} of {} caught ({:.1f}%), drawn from {} with seed {}\n",
                              mutation.count(Fate::kCaught), mutation.tried(), mutation.caught_percent(),
                              mutation.population, mutation.seed);
}

std::string mutation_json(const Mutation& mutation, bool passed) {
    return text_of({{"format", "squall-mutation"},
                    {"version", 1},
                    {"status", passed ? "pass" : "fail"},
                    {"seed", mutation.seed},
                    {"population", mutation.population},
                    {"tried", mutation.tried()},
                    {"caught", mutation.count(Fate::kCaught)},
                    {"unrun", mutation.unrun},
                    {"mutants", list_json(mutation.results, result_json)}});
}

std::map<std::string, std::string> read_caught_mutants(const std::string& path) {
    const Item document = parse_json(DiskSource().read(path), std::make_shared<const std::string>(path));
    Fields fields(document);
    fields.require_format("squall-mutation", 1);
    std::map<std::string, std::string> caught;
    for (const Item& table : fields.require("mutants").as_list()) {
        Fields mutant(table);
        if (mutant.text("fate") == "caught") caught[mutant.require("id").as_text()] = mutant.text("scene");
    }
    return caught;
}

}  // namespace squall
