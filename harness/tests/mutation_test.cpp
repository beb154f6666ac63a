#include <fmt/core.h>

#include <algorithm>

#include "gdshader/mutants.h"
#include "tests/canvas_project.h"

namespace squall::test {
namespace {

constexpr const char* kText =
    "#include \"a-1.gdshaderinc\"\n#define N 3u\nuniform float k : hint_range(0.0, 1.0) = 0.0; // 1 + 2\n"
    "void f() {\n\tfloat a = -k * 0.25;\n\tPROBE(p, a + 1.0);\n\tif (a < k) a -=\n\t\tk;\n}\n";

TEST_CASE("constants, operators and statements are mutated, and comments, hints and probes are not") {
    std::vector<std::string> changes;
    for (const gdshader::Mutant& mutant : gdshader::mutants_of({"a", kText}, "a")) {
        changes.push_back(fmt::format("{}: {}", mutant.place.line, mutant.change()));
        const std::string text = mutant.applied_to(kText);
        CHECK(std::count(text.begin(), text.end(), '\n') == 9);
    }
    CHECK(join(changes, ", ") ==
          "2: 3u -> 4u, 3: 0.0 -> 1.0, 5: deleted -, 5: * -> /, 5: 0.25 -> 0.5, 7: < -> >=, 7: deleted a -= k, 7: -= "
          "-> +=");
}

TEST_CASE("a mutant keeps its id when other lines, line ends or a byte order mark change") {
    std::string saved = "\xEF\xBB\xBF// New.\r\n";
    for (const char letter : std::string(kText)) saved += letter == '\n' ? "\r\n" : std::string(1, letter);
    const std::vector<gdshader::Mutant> before = gdshader::mutants_of({"a", kText}, "a");
    const std::vector<gdshader::Mutant> after = gdshader::mutants_of({"a", saved}, "a");
    REQUIRE(before.size() == after.size());
    for (size_t i = 0; i < before.size(); ++i) {
        CHECK(before[i].id == after[i].id);
        CHECK(before[i].change() == after[i].change());
    }
}

TEST_CASE("mutate lists the survivors by line, runs only what reaches a line, and writes nothing") {
    const CanvasProject project;
    project.write_shader(
        "COLOR.rg = UV;\nCOLOR.b = min(UV.x, 5.0);\nif (on) {\nCOLOR.r = UV.y;\n}\nif (never) {\nCOLOR.g = k;\n}",
        "uniform bool on; uniform bool never; uniform float k;");
    project.write_scene(fmt::format("uniforms.on = true\n{}", kOneFrame), "on");
    project.says("squall mutate", 1, {"is missing", "no mutant was tried"});
    project.says("squall approve", 0);

    const Outcome outcome =
        project.says("squall mutate --min-caught 70 --json -", 1,
                     {"shaders/flat.gdshader:5:21: 5.0 -> 10.0: survives, changing no pixel",
                      "shaders/flat.gdshader:10:1: deleted COLOR.g = k: survives, since no scene runs the line",
                      "flat.gdshader:10:1: no scene runs line 10\n", "4 of 6 caught"});
    const Item results = outcome.json();
    std::string survivor;
    for (const Item& mutant : entry(results, "mutants").items) {
        if (entry(mutant, "fate").text == "unseen") survivor = entry(mutant, "id").text;
        if (entry(mutant, "fate").text == "caught") CHECK(entry(mutant, "steps").number == 1);
        if (entry(mutant, "line").number == 7) CHECK(entry(mutant, "scene").text == "on");
    }
    CHECK_FALSE(project.has("reports"));
    project.says("squall mutate --mutant " + survivor, 0, {"0 of 1 caught"});
    project.says("squall mutate shaders scenes/flat.toml", 0, {"3 of 6 caught"});
    project.write("first.json", outcome.out);
    project.says("squall mutate scenes/flat.toml --after first.json", 0, {"4 of 6 caught"});
    project.says("squall mutate --mutant 0", 2, {"no mutant has the id"});
    project.says("squall mutate shaders/none.gdshader", 2, {"none.gdshader"});
    const auto sample = [&](int seed) {
        return project.run(fmt::format("squall mutate --sample 2 --seed {}", seed)).err;
    };
    CHECK(sample(1) == sample(1));
    CHECK(sample(1) != sample(2));
}

}  // namespace
}  // namespace squall::test
