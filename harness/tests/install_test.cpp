#include <unistd.h>

#include "base/paths.h"
#include "base/text.h"
#include "tests/support.h"

namespace squall::test {
namespace {

/// An install that has been moved since it was made.
struct Install : Folder {
    Install() {
        const Outcome outcome = run("DESTDIR= cmake --install " + shell_quote(parent_of(executable_path())) +
                                    " --prefix \"$PWD/first\" && mv first 'möved here'");
        INFO(outcome.err);
        REQUIRE(outcome.code == 0);
    }
};

TEST_CASE("a moved install runs its sample for a user who is not root and has a read-only home") {
    const Install install;
    install.write("job", R"(set -e
        prefix="$PWD/möved here"
        export PATH="$prefix/bin:$PATH" HOME="$PWD/home"
        unset XDG_CACHE_HOME
        cp -r "$prefix/share/squall/sample" project/
        cd project/sample
        squall approve scenes/sky/clear-night.toml
        squall report --no-clips scenes/sky/clear-night.toml
        squall render scenes/sky/clear-night.toml --size 64x36 -o a.jpg
        squall doctor)");
    const std::string as_user = geteuid() == 0 ? "setpriv --reuid 65534 --regid 65534 --clear-groups " : "";
    const Outcome outcome =
        install.run("mkdir -m 555 home && mkdir -m 777 project && chmod 755 . .. && " + as_user + "sh job");
    INFO(outcome.out + outcome.err);
    CHECK(outcome.code == 0);
    CHECK(contains(outcome.out, "möved here/share/squall/shaders"));
    CHECK(install.has("project/sample/reports/index.html"));
}

TEST_CASE("the installed man page and completions know the commands and their options") {
    const Install install;
    const std::string man = install.read("möved here/share/man/man1/squall.1");
    CHECK(contains(man, ".SS squall diff\n"));
    CHECK(contains(man, "\\fB\\-o, \\-\\-output\\fR \\fIvalue\\fR (required)\n"));
    CHECK(contains(man, "\\fB\\-\\-no\\-cache\\fR\n"));
    CHECK(contains(install.read("möved here/share/zsh/vendor-completions/_squall"), "'*--set["));
    CHECK(contains(install.read("möved here/share/fish/vendor_completions.d/squall.fish"), " -s o -l output -r -d '"));

    install.write("complete", R"(source 'möved here/share/bash-completion/completions/squall'
        COMP_WORDS=(squall "$@") COMP_CWORD=$#
        _squall squall "${@: -1}"
        echo "${COMPREPLY[*]}")");
    CHECK(install.run("bash complete insp").out == "inspect\n");
    CHECK(install.run("bash complete diff a.png --hea").out == "--heatmap\n");
    CHECK(install.run("bash complete inspect --hea").out == "\n");
}

TEST_CASE("a misspelt command gets a suggestion") {
    const Outcome outcome = Folder().run("squall aprove");
    CHECK(outcome.code == 2);
    CHECK(outcome.err == "unknown command \"aprove\"; did you mean \"approve\"?\n");
}

}  // namespace
}  // namespace squall::test
