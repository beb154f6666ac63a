#include "base/text.h"
#include "image/image_file.h"
#include "tests/support.h"

namespace squall::test {
namespace {

constexpr const char* kFrame = "[[frame]]\nname='wet'\nat=12\n";

/// A project with one scene: a real capture over its own snapshot.
struct Project : Folder {
    explicit Project(const std::string& tables = kFrame) {
        write("squall.toml", "");
        write_scene("scenes/rain/plains.toml", tables);
    }

    void write_scene(const std::string& name, const std::string& tables) const {
        write(name, "world='" + source_path("fixtures/worlds/mineclonia-plains") + "'\nstream='" +
                        source_path("fixtures/streams/mineclonia-rain.jsonl") +
                        "'\nsize=[320,180]\n[weather]\nstorm='off'\n" + tables);
    }

    void edit_shader(const std::string& name, const std::string& from, const std::string& to) const {
        write("shaders/" + name, replaced(read_file(source_path("shaders/" + name)), from, to));
    }
};

const Item& first_scene(const Item& results) {
    return entry(results, "scenes").items.at(0);
}

TEST_CASE("a real capture is approved, passes, and fails after a one-line change to the rain shader") {
    const Project project;
    const Outcome missing = project.run("squall run");
    CHECK(missing.code == 1);
    CHECK(contains(missing.out, "golden/rain/plains/wet.png is missing"));
    CHECK_FALSE(project.has("golden"));

    REQUIRE(project.run("squall approve").code == 0);
    CHECK(contains(project.read("golden/rain/plains/wet.json"), "shaders/precipitation.gdshader"));
    const Outcome passed = project.run("cd scenes/rain && squall run --json -");
    CHECK(passed.code == 0);
    const Item results = passed.json();
    const Item& frame = entry(first_scene(results), "frames").items.at(0);
    CHECK(entry(first_scene(results), "name").text == "rain/plains");
    CHECK(entry(frame, "status").text == "pass");
    CHECK(entry(entry(frame, "ms"), "rain").number > 0);

    project.edit_shader("precipitation.gdshader", "streak_seconds = 0.035", "streak_seconds = 0.032");
    const Outcome failed = project.run("squall run --json -");
    CHECK(failed.code == 1);
    for (const std::string role : {"actual", "golden", "heatmap"})
        CHECK(project.has("reports/failures/rain/plains/wet." + role + ".png"));
    const Item failure = failed.json();
    REQUIRE(project.run(entry(entry(first_scene(failure), "frames").items.at(0), "redraw").text).code == 0);
    CHECK((project.read("wet.png") == project.read("reports/failures/rain/plains/wet.actual.png")));
    CHECK(project.run("squall diff golden/rain/plains/wet.png wet.png --heatmap heat.png").code == 1);
    CHECK((project.read("heat.png") == project.read("reports/failures/rain/plains/wet.heatmap.png")));

    REQUIRE(project.run("squall approve").code == 0);
    CHECK(project.run("squall diff golden/rain/plains/wet.png wet.png").code == 0);
    CHECK_FALSE(project.has("reports/failures/rain/plains/wet.actual.png"));
}

TEST_CASE("approve leaves a passing golden alone, and a damaged one fails until it is approved") {
    const Project project;
    REQUIRE(project.run("squall approve").code == 0);
    const std::string path = "golden/rain/plains/wet.png";
    const std::string repacked = encode_png(decode_png(project.read(path)), Effort::kFast);
    project.write(path, repacked);
    CHECK(project.run("squall approve").code == 0);
    CHECK((project.read(path) == repacked));

    project.write(path, repacked.substr(0, 5000));
    const Outcome damaged = project.run("squall run");
    CHECK(damaged.code == 1);
    CHECK(contains(damaged.out, "cut short"));
    CHECK(project.run("squall approve && squall run").code == 0);
}

TEST_CASE("bytes do not depend on the count of threads or the width of vectors") {
    const Project project;
    const std::string render =
        " squall render " + source_path("scenes/water/swimmer-in-rain.toml") + " --size 480x270 -o ";
    REQUIRE(project
                .run("LP_NUM_THREADS=1" + render + "a.exr && LP_NUM_THREADS=4" + render +
                     "b.exr && LP_NATIVE_VECTOR_WIDTH=128" + render + "c.exr")
                .code == 0);
    CHECK((project.read("a.exr") == project.read("b.exr")));
    CHECK((project.read("a.exr") == project.read("c.exr")));
}

TEST_CASE("a scene outside scenes/ keeps its goldens beside it") {
    const Project project;
    project.write_scene("odd place/é.toml", kFrame);
    CHECK(project.run("squall approve 'odd place'").code == 0);
    CHECK(project.has("odd place/golden/é/wet.png"));
}

TEST_CASE("expectations decide the exit code, and one that needs no device runs without one") {
    const Project project("[[expect]]\nmeasure='cover.open_share'\nat=10\nmin=0.5\n");
    const std::string no_device = "VK_ICD_FILENAMES=/none VK_DRIVER_FILES=/none ";
    CHECK(project.run(no_device + "squall run").code == 0);
    CHECK(project.run(no_device + "squall render scenes/rain/plains.toml -o a.png").code == 3);
    project.write_scene(
        "scenes/rain/plains.toml",
        "[[expect]]\nmeasure='ground.wetness'\nat=10\nmax=0.1\n[[expect]]\nmeasure='cover.open_share'\nat=0\nmin=0\n");
    const Outcome failed = project.run("squall run");
    CHECK(failed.code == 1);
    CHECK(contains(failed.out, "scenes/rain/plains.toml:7:1: ground.wetness at 10 s is 0.24"));
    CHECK(contains(failed.out, "nothing to measure"));
}

TEST_CASE("bad usage and bad input exit with 2 and say why") {
    const Project project("[[expect]]\nmeasure='rain.drop'\nat=1\nmin=0\n");
    project.write_scene("other/empty.toml", "");
    project.write("none/readme.txt", "");
    const std::string render = "squall render other/empty.toml -o a.png ";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"squall run", R"(plains.toml:7:1: unknown measure "rain.drop"; did you mean "rain.drops"?)"},
        {"squall run other", "checks nothing"},
        {"squall run none", "holds no scene"},
        {"squall run nowhere.toml", "no such scene"},
        {"squall", "Usage"},
        {"squall run --fast", "--fast"},
        {"squall inspect squall.toml", "squall.toml:1:1:"},
        {"squall diff squall.toml squall.toml", "cannot be read as an image"},
        {render + "--size 0x5", "WIDTHxHEIGHT"},
        {render + "--at nan", "--at"},
        {render + "--channel albeedo", R"(did you mean "albedo"?)"},
        {render + "--set peak_opacty=1", R"(did you mean "peak_opacity"?)"},
        {render + "--set peak_opacity=1,2", "takes 1 number"}};
    for (const auto& [command, cause] : cases) {
        const Outcome outcome = project.run(command);
        INFO(command + "\n" + outcome.err);
        CHECK(outcome.code == 2);
        CHECK(contains(outcome.err, cause));
    }
    CHECK(project.run(render + "--device no-such-card").code == 3);
    CHECK_FALSE(project.has("a.png"));
}

TEST_CASE("render draws channels, and takes uniforms and an earlier commit") {
    const Project project;
    const std::string render = "squall render scenes/rain/plains.toml ";
    REQUIRE(project
                .run(render + "--channel depth -o depth.exr && " + render + "-o old.png && " + render +
                     "--set peak_opacity=0.4 -o set.png")
                .code == 0);
    const Image depth = decode_exr(project.read("depth.exr"));
    CHECK(depth.at({160, 0}).w == 0);
    CHECK(near(depth.at({160, 179}).x, 1.9, 0.5));

    REQUIRE(project
                .run("git init -q && git add scenes squall.toml && git -c user.name=test -c "
                     "user.email=test@example.invalid commit -qm first")
                .code == 0);
    project.edit_shader("precipitation.gdshader", "peak_opacity = 0.85", "peak_opacity = 0.4");
    REQUIRE(project.run(render + "-o new.png && " + render + "--rev HEAD -o then.png").code == 0);
    CHECK((project.read("new.png") == project.read("set.png")));
    CHECK((project.read("new.png") != project.read("old.png")));
    CHECK((project.read("then.png") == project.read("old.png")));
}

TEST_CASE("a frame with a NaN fails and cannot be approved") {
    const Project project;
    project.write("shaders/sky.gdshader",
                  "shader_type sky;\nvoid sky() { COLOR = vec3(uintBitsToFloat(0x7FC00000u)); }");
    const Outcome outcome = project.run("squall approve");
    CHECK(outcome.code == 1);
    CHECK(contains(outcome.out, "NaN"));
    CHECK_FALSE(project.has("golden"));
}

TEST_CASE("a scene that hangs or whose worker dies is named, and the next one still runs") {
    const Project project("[[expect]]\nmeasure='ground.wetness'\nat=10\nmin=0.1\n");
    project.write_scene("hang/a.toml", kFrame);
    project.write("hang/shaders/sky.gdshader",
                  "shader_type sky;\nvoid sky() { float x = EYEDIR.x; while (x < 9.0) { for (int i = 0; i < 9999; i++) "
                  "{ x = sin(x + EYEDIR.y); } } COLOR = vec3(x); }");
    project.write("hang/squall.toml", "timeout_seconds = 2");
    const Outcome hung = project.run("squall run hang scenes --json -");
    CHECK(hung.code == 1);
    CHECK(contains(hung.err, "was stopped after 2 s"));
    const Item results = hung.json();
    CHECK(entry(entry(results, "scenes").items.at(1), "status").text == "pass");

    // The kernel kills a process that uses up its processor time.
    project.write("hang/squall.toml", "");
    const Outcome died = project.run("ulimit -t 3; squall run hang scenes");
    CHECK(died.code == 3);
    CHECK(contains(died.err, "the worker died of signal"));
    CHECK(contains(died.out, "1 passed, 1 failed"));
}

TEST_CASE("inspect reports a real stream's weather and the reason") {
    const Folder folder;
    const std::string command = "squall inspect " + source_path("fixtures/streams/mineclonia-rain-thunder-clear.jsonl");
    CHECK(contains(folder.run(command).out, "its texture names rain, and it is attached to the player"));
    const Item found = folder.run(command + " --json -").json();
    const std::vector<Item>& rows = entry(found, "weather").items;
    CHECK(entry(rows.at(1), "rain").number == 0);
    CHECK(entry(rows.at(12), "t").number == 6);
    CHECK(entry(rows.at(12), "rain").number == 1);
    CHECK(near(entry(rows.at(24), "rain").number, 1.8, 1e-6));
    CHECK_FALSE(entry(found, "strikes").items.empty());
}

TEST_CASE("the tiles that squall writes draw as the ones it generates") {
    const Project project;
    REQUIRE(project.run("cp -r " + shell_quote(source_path("fixtures/worlds/yard")) + " w && squall tiles w -o tiles")
                .code == 0);
    project.write("a.toml",
                  "world='w'\nsize=[320,180]\n[camera]\nposition=[30000,2.1,-30003]\nlook_at=[30005,1,-29995]\n");
    const Outcome generated = project.run("squall render a.toml -o a.png");
    const Outcome loaded = project.run("mv tiles w/textures && squall render a.toml -o b.png");
    CHECK(contains(generated.out, "generated"));
    CHECK_FALSE(contains(loaded.out, "generated"));
    CHECK((project.read("a.png") == project.read("b.png")));
}

}  // namespace
}  // namespace squall::test
