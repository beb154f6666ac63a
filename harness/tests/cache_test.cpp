#include "tests/report_project.h"

namespace squall::test {
namespace {

/// The scenes that a run drew, and did not take from the cache.
std::string drawn(const Project& project, const std::string& command = "squall run") {
    std::vector<std::string> names;
    for (const Item& scene : at(project.shell(command + " --json -").json(), "scenes").items) {
        if (!entry(scene, "cached").as_bool()) names.push_back(entry(scene, "name").text);
    }
    return join(names, " ");
}

}  // namespace

TEST_CASE("a cached result is marked, and its timings are not shown as new") {
    const Project project;
    project.must("squall approve");
    CHECK(drawn(project) == "sky");
    CHECK(drawn(project).empty());
    const std::string text = project.must("squall run --junit junit.xml").out;
    CHECK(contains(text, "cached"));
    CHECK_FALSE(contains(text, "median"));
    CHECK(project.line("xmllint --xpath 'sum(//@time)' junit.xml") == "0");
    CHECK(drawn(project, "squall run --no-cache") == "sky");
    for (int i = 0; i < 2; ++i) CHECK(drawn(project, "squall run --validate") == "sky");
}

TEST_CASE("every kind of file that a scene reads or looks for invalidates its result") {
    const Project project;
    project.write("scenes/_base.toml", "stream = \"../rain.jsonl\"\n");
    project.write(kSkyScene, "extends = \"_base.toml\"\n" + sky_scene());
    project.write("rain.jsonl", "{\"format\":\"squall-stream\",\"version\":1}\n");
    project.write(kSkyShader, sky_shader("0.1") + "#include \"extra.gdshaderinc\"\n");
    project.write("shaders/extra.gdshaderinc", "");
    project.must("squall approve && squall run");
    project.commit("Start");
    const std::string built_in = shell_quote(source_path("shaders"));
    const std::string same_size_and_time =
        "cp -p shaders/sky.gdshader ../was && sed -i s/0.1/0.2/ shaders/sky.gdshader && touch -r ../was "
        "shaders/sky.gdshader";
    for (const std::string& change : std::vector<std::string>{
             "echo >>scenes/sky.toml", "echo >>scenes/_base.toml", "echo >>squall.toml", "rm squall.toml",
             "echo >>rain.jsonl", "echo >>lake/nodes.json", "echo >>lake/world.mts", "echo >>shaders/sky.gdshader",
             "echo >>shaders/extra.gdshaderinc", "echo x >golden/sky/noon.png", "rm golden/sky/noon.png",
             "cp -r " + built_in + "/engine shaders",
             "mkdir lake/textures && cp golden/sky/noon.png lake/textures/default_sand.png", same_size_and_time}) {
        CAPTURE(change);
        project.must(change);
        CHECK(drawn(project) == "sky");
        project.must("git checkout -q . && git clean -qfd && squall run");
        CHECK(drawn(project).empty());
        CHECK_FALSE(project.has("reports/failures/sky"));
    }
}

TEST_CASE("another program, built-in shader, driver or driver setting invalidates a result") {
    const Project project;
    project.must(
        R"sh(build=$(dirname "$(command -v squall)") && mkdir ../copy && cp -rL "$build/squall" "$build/share" ../copy
        manifest=$(ls /usr/share/vulkan/icd.d/lvp_icd*.json | head -1)
        cp "$(PATH=$PATH:/sbin ldconfig -p | sed -n 's/.*libvulkan_lvp.so.*=> //p' | head -1)" ../driver.so
        sed -E "s|\"[^\"]*libvulkan_lvp.so\"|\"$PWD/../driver.so\"|" "$manifest" >../lvp.json && squall approve)sh");
    const std::string run = "VK_ICD_FILENAMES=$PWD/../lvp.json ../copy/squall run";
    project.must(run);
    for (const char* change :
         {"echo >>../copy/squall;", "echo >>../copy/share/squall/shaders/engine/sky.frag;", "echo >>../driver.so;",
          "echo >>../lvp.json;", "LP_NUM_THREADS=1", "LP_NATIVE_VECTOR_WIDTH=128", "GALLIVM_PERF=no_opt"}) {
        CAPTURE(change);
        project.must(run);
        REQUIRE(drawn(project, run).empty());
        CHECK(drawn(project, std::string(change) + " " + run) == "sky");
    }
    project.must(run + " && rm ../driver.so");
    project.must(run, 3);
}

TEST_CASE("editing the water shader reruns only the scenes that draw water") {
    const Project project;
    project.write("scenes/shore.toml", lake_scene("[-407, 2, 1910]"));
    project.write("shaders/water.gdshader",
                  "shader_type spatial;\nvoid fragment() { ALBEDO = vec3(0.0, 0.2, 0.4); }\n");
    project.must("squall approve && squall run && echo >>shaders/water.gdshader");
    CHECK(drawn(project) == "shore");
}

TEST_CASE("a failure is never cached, and a damaged or unwritable cache is only slow") {
    const Project project;
    for (int i = 0; i < 2; ++i) CHECK(drawn(project) == "sky");
    project.must(
        "squall approve && squall run && for entry in ../cache/squall/results/*/*; do truncate -s -9 $entry; done");
    CHECK(drawn(project) == "sky");
    project.must("rm -r ../cache/squall && touch ../cache/squall && squall run");
}

}  // namespace squall::test
