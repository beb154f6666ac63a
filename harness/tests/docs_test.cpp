// Checks README.md and docs/. A word after a code fence's language says what to do with the block: `file=PATH` writes
// it, and `test` runs it. A line that should fail ends "# exits N". Each page has a scratch copy of the project.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <sstream>

#include "base/paths.h"
#include "base/text.h"
#include "tests/support.h"

namespace squall::test {
namespace {

struct Block {
    std::string language, action, text;
};

struct Page {
    std::string path;
    std::string prose;
    std::vector<Block> blocks;
};

Page read_page(const std::string& path) {
    Page page{path};
    std::istringstream lines(read_file(path));
    bool fenced = false;
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with("```")) {
            (fenced ? page.blocks.back().text : page.prose) += line + '\n';
            continue;
        }
        fenced = !fenced;
        std::vector<std::string> words = split(line, "` ");
        words.resize(2);
        if (fenced) page.blocks.push_back({words[0], words[1]});
    }
    return page;
}

std::vector<Page> pages() {
    std::vector<Page> all{read_page(source_path("README.md"))};
    for (const auto& entry : std::filesystem::directory_iterator(source_path("docs"))) {
        if (entry.path().extension() == ".md") all.push_back(read_page(entry.path()));
    }
    return all;
}

/// Each piece of `text` that lies between an `open` and the next `close`.
std::vector<std::string> pieces(const std::string& text, const std::string& open, const std::string& close) {
    std::vector<std::string> found;
    for (size_t at = text.find(open); at != std::string::npos; at = text.find(open, at)) {
        at += open.size();
        const size_t end = text.find(close, at);
        found.push_back(text.substr(at, end - at));
        if (end == std::string::npos) break;
        at = end + close.size();
    }
    return found;
}

/// The words of each squall command that the page shows, after "squall".
std::vector<std::vector<std::string>> commands_of(const Page& page) {
    std::vector<std::string> lines = pieces(page.prose, "`", "`");
    for (const Block& block : page.blocks) {
        if (block.language != "sh" && block.language != "console") continue;
        for (const std::string& line : split(block.text, "\n")) {
            if (block.language == "sh" || line.starts_with("$ ")) lines.push_back(line.substr(0, line.find(" #")));
        }
    }
    std::vector<std::vector<std::string>> commands;
    for (const std::string& line : lines) {
        for (const std::string& command : split(line, "&;|")) {
            const std::vector<std::string> words = split(command, "$ \n[]");
            // A word in capitals stands for any command.
            if (words.size() > 1 && words[0] == "squall" && words[1][0] >= 'a')
                commands.emplace_back(words.begin() + 1, words.end());
        }
    }
    return commands;
}

/// The anchors that GitHub gives a page's headings.
std::vector<std::string> anchors_of(const Page& page) {
    std::vector<std::string> anchors;
    for (const std::string& line : split(page.prose, "\n")) {
        if (!line.starts_with('#')) continue;
        std::string anchor = lower_case(line.substr(line.find(' ') + 1));
        std::replace(anchor.begin(), anchor.end(), ' ', '-');
        std::erase_if(anchor, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '_'; });
        anchors.push_back(anchor);
    }
    return anchors;
}

std::string script_of(const Block& block) {
    const std::string mark = "# exits ";
    std::string script = "set -e\n";
    for (const std::string& line : split(block.text, "\n")) {
        const size_t at = line.find(mark);
        script += at == std::string::npos ? line + '\n'
                                          : fmt::format("code=0; {} || code=$?; test $code = {}\n", line.substr(0, at),
                                                        std::stoi(line.substr(at + mark.size())));
    }
    return script;
}

TEST_CASE("every command and option that the manual shows exists") {
    const Folder folder;
    std::map<std::string, std::vector<std::string>> helps;
    for (const Page& page : pages()) {
        for (const std::vector<std::string>& words : commands_of(page)) {
            INFO(page.path + ": squall " + join(words, " "));
            std::vector<std::string>& help = helps[words[0]];
            if (help.empty()) help = split(folder.run("squall " + shell_quote(words[0]) + " --help").out, " ,\n");
            CHECK_FALSE(help.empty());
            for (const std::string& word : words) {
                if (word.starts_with("--")) CHECK(std::count(help.begin(), help.end(), split(word, "=")[0]) > 0);
            }
        }
    }
    CHECK(helps.size() > 5);
}

TEST_CASE("every link in the manual leads to a file and a heading, and its TOML parses") {
    for (const Page& page : pages()) {
        for (const std::string& link : pieces(page.prose, "](", ")")) {
            if (contains(link, "://")) continue;
            INFO(page.path + ": " + link);
            const size_t hash = link.find('#');
            const std::string target = hash == 0 ? page.path : path_join(parent_of(page.path), link.substr(0, hash));
            CHECK(std::filesystem::exists(target));
            if (hash == std::string::npos) continue;
            const std::vector<std::string> anchors = anchors_of(read_page(target));
            CHECK(std::count(anchors.begin(), anchors.end(), link.substr(hash + 1)) > 0);
        }
        for (const Block& block : page.blocks) {
            if (block.language == "toml") CHECK_NOTHROW(parse_toml(block.text, page.path));
        }
    }
}

TEST_CASE("the manual's examples run") {
    size_t ran = 0;
    for (const Page& page : pages()) {
        if (std::all_of(page.blocks.begin(), page.blocks.end(), [](const Block& one) { return one.action.empty(); }))
            continue;
        const Folder folder;
        REQUIRE(folder
                    .run("for name in scenes golden shaders fixtures squall.toml; do cp -r " +
                         shell_quote(source_path(".")) +
                         "/$name .; done && git init -qb main && git -c core.compression=0 add . && "
                         "git -c user.name=test -c user.email=test@example.invalid commit -qm first")
                    .code == 0);
        for (const Block& block : page.blocks) {
            INFO(page.path + ":\n" + block.text);
            if (block.action.starts_with("file=")) {
                folder.write(block.action.substr(5), block.text);
            } else if (!block.action.empty()) {
                REQUIRE(block.action == "test");
                const Outcome outcome = folder.run(script_of(block));
                INFO(outcome.out + outcome.err);
                CHECK(outcome.code == 0);
                ++ran;
            }
        }
    }
    CHECK(ran > 0);
}

}  // namespace
}  // namespace squall::test
