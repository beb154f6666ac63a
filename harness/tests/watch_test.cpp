#include "image/image_file.h"
#include "tests/report_project.h"

namespace squall::test {

TEST_CASE("watch reruns what a saved file affects, survives errors and refreshes its page") {
    const Project project;
    project.write("scenes/twin.toml", sky_scene());
    project.must("squall approve");
    // Each step is saved whole, and then waits for the rerun that it causes.
    project.must(R"sh(squall watch --json latest.json >log 2>errors & watcher=$!
        trap 'kill $watcher' EXIT
        await() { for i in $(seq 1200); do [ "$(grep -c "$2" $3)" -ge $1 ] && return; sleep 0.05; done; exit 9; }
        await 1 watching log
        sed -i s/0.1/oops/ shaders/sky.gdshader && await 2 watching log
        grep -q 'could not be drawn' reports/watch/index.html || exit 8
        sed -i s/oops/0.1/ shaders/sky.gdshader && await 3 watching log
        sed -i 's/at = 1/at = 2/' scenes/twin.toml && await 4 watching log
        echo 'wrong = 1' >new && mv new squall.toml && await 1 'unknown key' errors
        : >squall.toml && cp scenes/sky.toml new && mv new scenes/young.toml && await 5 watching log)sh");
    CHECK(project.must("grep ^scenes: log").out ==
          "scenes: 2 passed, 0 failed\nscenes: 0 passed, 2 failed\nscenes: 2 passed, 0 failed\n"
          "scenes: 1 passed, 0 failed\nscenes: 0 passed, 1 failed\n");
    CHECK(contains(project.read("reports/watch/index.html"), "1 of 3 scenes needs a look"));
    project.must("timeout 60 squall watch nowhere", 2);
}

TEST_CASE("render writes a range as numbered frames or as one animation") {
    const Project project;
    project.write(kSkyShader, replaced(sky_shader("0.1"), "(RED,", "(TIME * 0.3,"));
    const std::string render = "squall render scenes/sky.toml ";
    project.must(render + "--at 1 --to 2 --fps 2 -o out/sky.png");
    CHECK(project.line("echo out/*") == "out/sky-0000.png out/sky-0001.png out/sky-0002.png");
    project.must(render + "--at 1.5 -o middle.png && cmp middle.png out/sky-0001.png");
    project.must("cmp out/sky-0000.png out/sky-0002.png", 1);

    project.must(render + "--at 1 --to 2 --fps 2 -o sky.apng");
    const std::string animation = project.read("sky.apng");
    CHECK(decode_png(animation) == decode_png(project.read("out/sky-0000.png")));
    CHECK(project.line("grep -ao 'acTL\\|fcTL\\|IDAT\\|fdAT' sky.apng | xargs") ==
          "acTL fcTL IDAT fcTL fdAT fcTL fdAT");
    project.must(render + "--at 2 --to 1 -o x.png", 2);
}

TEST_CASE("render --pixel prints every channel and probe") {
    const Project project;
    project.write("scenes/shore.toml", lake_scene("[-400, -9, 1903]"));
    const std::string shader =
        "shader_type spatial;\n#include \"include/probe.gdshaderinc\"\n"
        "void fragment() { ALBEDO = vec3(0.25, 0.5, 0.75); ROUGHNESS = 0.125; PROBE(answer, 42.0); }\n";
    for (const char* slot : {"ground", "water"}) project.write(fmt::format("shaders/{}.gdshader", slot), shader);
    const Item pixel =
        at(project.must("squall render scenes/shore.toml --pixel 32,18 --json -").json(), "scenes/0/frames/0/pixel");
    CHECK(at(pixel, "albedo/2").number == 0.75);
    CHECK(at(pixel, "roughness/0").number == 0.125);
    CHECK(at(pixel, "answer/0").number == 42);
    CHECK(contains(project.must("squall render scenes/shore.toml --pixel 64,0", 2).err, "outside the 64x36 frame"));
    project.must("squall render scenes/shore.toml", 2);
}

}  // namespace squall::test
