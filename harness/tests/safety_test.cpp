#include <algorithm>

#include "base/parallel.h"
#include "base/paths.h"
#include "tests/sample_project.h"

namespace squall::test {
namespace {

/// A project whose golden fails, with the results of that run. The frame's PNG is larger than its record.
struct FailedProject : SampleProject {
    FailedProject() {
        edit("scenes/_base.toml", "size = [64, 36]\nview = [96, 54]", "size = [320, 180]\nview = [400, 200]");
        expect("squall run --json run.json", 1);
    }
};

// A limit on the size of files stops a write part way: with a signal that kills, or if that is ignored, with an error.
// The first limit, in blocks of 512 bytes, falls within the record, and the second within the PNG.
constexpr std::array kSizeLimits{"ulimit -f 2; ", "ulimit -f 32; "};

TEST_CASE("approve that is killed as it writes leaves the old golden whole, and the next one mends all") {
    const FailedProject project;
    const std::string golden = project.read(SampleProject::kGolden);
    const std::string record = project.read(SampleProject::kRecord);
    for (const std::string limit : kSizeLimits) {
        CHECK(project.run("ulimit -c 0; " + limit + "squall approve --from run.json").code > 128);
        CHECK((project.read(SampleProject::kGolden) == golden));
        CHECK_NOTHROW(Outcome{0, project.read(SampleProject::kRecord)}.json());
    }
    project.expect("squall approve --from run.json && squall run", 0);
    CHECK((project.read(SampleProject::kRecord) != record));
}

TEST_CASE("a full disk exits with 3, names the file, and leaves what was there and no draft") {
    const FailedProject project;
    const std::string golden = project.read(SampleProject::kGolden);
    for (const std::string limit : kSizeLimits) {
        project.expect("trap '' XFSZ; " + limit + "squall approve --from run.json", 3, "cannot be written");
        CHECK((project.read(SampleProject::kGolden) == golden));
    }
    const std::string reports = project.run("ls -A reports").out;
    project.expect("trap '' XFSZ; ulimit -f 32; squall report --no-clips run.json", 3, "cannot be written");
    CHECK(project.run("ls -A reports").out == reports);
    CHECK(project.run("find . -name '*.part'").out.empty());
    project.expect("squall inspect stream.jsonl >/dev/full", 3, "cannot");
    project.expect("squall inspect stream.jsonl --json /dev/full", 3, "/dev/full:1:1: cannot be written");
}

TEST_CASE("commands at once on one project and one empty cache all succeed") {
    const SampleProject project;
    const auto twice = [](const std::string& command) {
        return command + " & first=$!; " + command + "; second=$?; wait $first && test $second = 0";
    };
    const std::string cache = "export XDG_CACHE_HOME=$PWD/cache; ";
    project.expect(cache + "rm -r golden; " + twice("squall approve"), 0);
    project.expect(cache + twice("squall report --no-clips"), 0);
    CHECK(split(project.run("ls reports/*/report.json").out, "\n").size() == 3);

    // Every entry of squall's caches is then cut short.
    project.expect(cache + "test -n \"$(find cache/squall -type f -print -exec truncate -s 50 {} +)\" && squall run",
                   0);
}

TEST_CASE("writers that race leave one whole file") {
    const Folder folder;
    parallel_for(200, [&](int i) { folder.write("a", std::string(100'000, static_cast<char>('a' + i % 26))); });
    const std::string bytes = folder.read("a");
    CHECK(std::count(bytes.begin(), bytes.end(), bytes[0]) == 100'000);
    CHECK(folder.run("ls -A").out == "a\n");
}

TEST_CASE("a report to a descriptor's link is written through it") {
    const SampleProject project;
    project.expect("squall inspect stream.jsonl --json /dev/fd/3 3>found.json", 0);
    CHECK(contains(project.read("found.json"), "spawners"));
}

TEST_CASE("no name of a frame, a scene or a report leads outside its folder") {
    const FailedProject project;
    const auto outside = [&] {
        return project.run("find .. -type f ! -path '../work/golden/every-key/*' ! -path '../work/reports/*' | sort")
            .out;
    };
    const std::string results = project.read("run.json");
    const std::string scene = project.read(SampleProject::kScene);
    const std::string before = outside();
    for (const std::string name : {"../../x", "/x", "..", "..\\\\x", "x\\u0000/../../y"}) {
        project.write(SampleProject::kScene, replaced(scene, "\"wet\"", '"' + name + '"'));
        project.expect("squall approve", 2, "a frame's name");
        project.write(SampleProject::kScene, scene);

        project.write("run.json", replaced(results, R"("name": "wet")", R"("name": ")" + name + '"'));
        project.expect("squall approve --from run.json", 2, "has no frame");
        for (const std::string key : {R"("name": ")", R"("date": ")", R"("commit": ")"}) {
            project.write("run.json", replaced(results, key, key + name));
            project.run("squall report --no-clips run.json");
        }
    }
    CHECK(outside() == before);
}

TEST_CASE("a scene whose own name is dots keeps to its folder of goldens") {
    const SampleProject project;
    project.expect("mv scenes/every-key.toml scenes/...toml && squall approve scenes/...toml", 2, "name");
    CHECK_FALSE(project.has("wet.png"));
}

}  // namespace
}  // namespace squall::test
