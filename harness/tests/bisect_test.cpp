#include "tests/report_project.h"

namespace squall::test {
namespace {

Item bisect(const Project& project, const std::string& options, int code = 0) {
    return project.must("squall bisect scenes/sky.toml --json - " + options, code).json();
}

/// Adds `count` commits that the scene does not read.
void add_notes(const Project& project, const std::string& file, int count) {
    project.must(
        fmt::format("for i in $(seq {1}); do echo $i >>{0} && git add {0} && git commit -qm Note; done", file, count));
}

}  // namespace

TEST_CASE("a regression in 200 commits, with merges and a broken commit, is traced to its commit and hunk") {
    const Project project;
    const std::string good = project.commit("Start");
    add_notes(project, "notes", 40);
    project.must("git checkout -qb harmless");
    project.commit_sky("0.1", "harmless");
    add_notes(project, "harmless", 20);
    project.must("git checkout -q main");
    add_notes(project, "notes", 30);
    project.must("git merge -q --no-edit harmless && git checkout -qb guilty");
    add_notes(project, "guilty", 18);
    for (const char* remark : {"one", "two", "early"}) project.commit_sky("0.1", remark);
    project.commit_sky("oops", "early");
    project.commit_sky("0.1", "mended");
    const std::string planted = project.commit_sky("0.6", "planted");
    add_notes(project, "guilty", 20);
    project.commit_sky("0.6", "late");
    project.must("git checkout -q main");
    add_notes(project, "notes", 30);
    const std::string merge = project.line("git merge -q --no-edit guilty && git rev-parse HEAD");
    add_notes(project, "notes", 32);
    project.write(kSkyShader, "half written");
    const std::string state = "git status --porcelain --ignored; git reflog; cksum .git/index shaders/*";
    const std::string before = project.must(state).out;

    const Item found = bisect(project, "--good " + good);
    CHECK(at(found, "commits").number == 200);
    CHECK(at(found, "first_bad").text == planted);
    CHECK(at(found, "merges/0/commit").text == merge);
    REQUIRE(at(found, "hunks").items.size() == 1);
    CHECK(at(found, "hunks/0/path").text == kSkyShader);
    CHECK(at(found, "hunks/0/line").number == 4);
    CHECK(at(found, "hunks/0/diff").text == "-const float RED = 0.1;\n+const float RED = 0.6;\n");
    const std::vector<Item> steps = at(found, "steps").items;
    CHECK(steps.size() <= 7);
    CHECK(std::any_of(steps.begin(), steps.end(),
                      [](const Item& step) { return entry(step, "verdict").text == "skipped"; }));
    REQUIRE(at(found, "pictures").items.size() == 3);
    project.must(fmt::format("squall diff {} {}", at(found, "pictures/0").text, at(found, "pictures/1").text), 1);
    CHECK(project.must(state).out == before);
}

TEST_CASE("a broken commit next to the change leaves a range") {
    const Project project;
    const std::string good = project.commit("Start");
    const std::string broken = project.commit_sky("oops");
    add_notes(project, "notes", 5);
    const std::string bad = project.commit_sky("0.6");
    const Item found = bisect(project, "--good " + good, 1);
    CHECK(at(found, "first_bad").kind == Item::Kind::kNull);
    REQUIRE(at(found, "suspects").items.size() == 2);
    CHECK(at(found, "suspects/0/commit").text == broken);
    CHECK(at(found, "suspects/1/commit").text == bad);
    CHECK(contains(at(bisect(project, "--good " + broken, 1), "reason").text, "the good end"));
    CHECK(contains(at(bisect(project, "--good HEAD --bad " + good, 2), "reason").text, "swapped"));
}

TEST_CASE("a branch that forked before the good end is not blamed for differing from it") {
    const Project project;
    project.commit("Start");
    project.must("git branch old");
    const std::string good = project.commit_sky("0.3");
    project.must("git checkout -q old");
    add_notes(project, "old", 8);
    project.must("git checkout -q main && git merge -q --no-commit old");
    const std::string merge = project.commit_sky("0.8");
    CHECK(at(bisect(project, "--good " + good), "first_bad").text == merge);
}

TEST_CASE("uncommitted changes can be the bad end, and a hunk keeps those that it needs") {
    const Project project;
    project.write("CMakeLists.txt", "project(squall VERSION 1)");
    project.commit("Start");
    project.write("harness/main.cpp", "");
    project.commit("Change the renderer");
    const std::string reason = at(bisect(project, "--good HEAD~", 2), "reason").text;
    CHECK(contains(reason, "nothing to find"));
    CHECK(contains(reason, "squall's own source changed in 1 commit"));

    project.write(kSkyShader,
                  replaced(sky_shader("LOUD"), "// \n", "const float SOFT = 0.3;\nconst float LOUD = SOFT * 3.0;\n") +
                      "// The end.\n");
    const Item found = bisect(project, "--good HEAD~");
    CHECK(at(found, "uncommitted").as_bool());
    REQUIRE(at(found, "hunks").items.size() == 2);
    CHECK(at(found, "hunks/0/line").number == 2);
    CHECK(at(found, "hunks/1/line").number == 5);
}

TEST_CASE("bisect finds a broken expectation, and a fault that is older than its scene") {
    const Project project;
    const std::string good = project.commit("Start");
    const std::string tinted = project.commit_sky("0.6");
    project.write("scenes/new.toml", sky_scene());
    CHECK(at(project.must("squall bisect scenes/new.toml --json - --good " + good).json(), "first_bad").text == tinted);

    project.write(kSkyScene, sky_scene(wetness_check("max = 0.5")));
    project.commit("Expect dry ground");
    project.write(kSkyScene, sky_scene(wetness_check("min = 0.5")));
    const std::string bad = project.commit("Expect wet ground");
    add_notes(project, "notes", 3);
    const Item found = bisect(project, "--good " + tinted);
    CHECK(at(found, "first_bad").text == bad);
    CHECK(contains(at(found, "reason").text, "ground.wetness"));
}

TEST_CASE("bisect follows a change behind a symbolic link") {
    const Project project;
    project.must("mv shaders/sky.gdshader real && ln -s ../real shaders/sky.gdshader");
    const std::string good = project.commit("Start");
    add_notes(project, "notes", 3);
    project.write("real", sky_shader("0.6"));
    const std::string bad = project.commit("Tint");
    add_notes(project, "notes", 6);
    CHECK(at(bisect(project, "--good " + good), "first_bad").text == bad);
}

TEST_CASE("a revision is read through local Git LFS objects, and missing history names its fetch") {
    const Project project;
    project.must(
        R"sh(id=$(sha256sum lake/world.mts | cut -c-64) && store=.git/lfs/objects/$(echo $id | sed -E 's|(..)(..).*|\1/\2|')
        mkdir -p $store && mv lake/world.mts $store/$id
        printf 'version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize %s\n' $id $(wc -c <$store/$id) >lake/world.mts)sh");
    const std::string good = project.commit("Start");
    const std::string bad = project.commit_sky("0.6");
    CHECK(at(bisect(project, "--good " + good), "first_bad").text == bad);

    project.must("git clone -q --depth 1 \"file://$PWD\" ../shallow");
    const std::string there = "cd ../shallow && squall bisect scenes/sky.toml --good ";
    CHECK(contains(project.must(there + good, 2).err, "git fetch --unshallow"));
    CHECK(contains(project.must(there + "HEAD", 2).err, "git lfs fetch origin " + bad));
}

TEST_CASE("run --against judges by another commit's frames and writes no golden") {
    const Project project;
    project.commit("Start");
    project.write(kSkyShader, sky_shader("0.1", "harmless"));
    project.must("squall run --against HEAD");
    project.must("GIT_DIR=$PWD/.git squall run --against HEAD");  // As a git hook would.
    project.write(kSkyShader, sky_shader("0.6"));
    project.write("scenes/young.toml", sky_scene());
    const Item results = project.must("squall run --against HEAD --json -", 1).json();
    CHECK(at(results, "scenes/0/frames/0/flip_mean").number > 0.05);
    CHECK(contains(at(results, "scenes/1/reason").text, "cannot be drawn at commit"));
    CHECK(project.has("reports/failures/sky/noon.heatmap.png"));
    CHECK_FALSE(project.has("golden"));
    project.must("squall run --against nowhere", 2);
}

}  // namespace squall::test
