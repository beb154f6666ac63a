#include "report/archive.h"

#include <fmt/core.h>

#include <filesystem>

#include "base/document.h"
#include "base/paths.h"
#include "report/json_values.h"

namespace squall {
namespace fs = std::filesystem;
namespace {

/// Letters and digits of `text` alone, since it may come from a file.
std::string plain(std::string text) {
    std::erase_if(text, [](unsigned char letter) { return std::isalnum(letter) == 0; });
    return text;
}

/// 2027-01-02-105008-3eb0ce4a1f.
std::string dated_name(const Results& results) {
    std::string digits = plain(results.date);
    digits.resize(15, '0');
    const std::string revision = short_hash(plain(results.revision.commit));
    return fmt::format("{}-{}-{}-{}-{}{}", digits.substr(0, 4), digits.substr(4, 2), digits.substr(6, 2),
                       digits.substr(9), revision.empty() ? "unversioned" : revision,
                       results.revision.dirty ? "-dirty" : "");
}

/// Making the folder is what claims its name, so two runs at once cannot share one.
std::string claim_folder(const std::string& parent, const std::string& name) {
    fs::create_directories(parent);
    for (int count = 1;; ++count) {
        std::string path = path_join(parent, count == 1 ? name : fmt::format("{}-{}", name, count));
        if (!fs::exists(fs::symlink_status(path)) && fs::create_directory(path)) return path;
    }
}

/// A report that someone has renamed is theirs, and is neither listed nor removed.
std::vector<std::string> dated_folders(const std::string& parent) {
    std::vector<std::string> folders;
    for (const fs::directory_entry& entry : fs::directory_iterator(parent)) {
        std::string shape = entry.path().filename();
        std::replace_if(
            shape.begin(), shape.end(), [](unsigned char letter) { return std::isdigit(letter) != 0; }, '0');
        if (shape.starts_with("0000-00-00-000000-") && fs::exists(entry.path() / kReportData))
            folders.push_back(entry.path());
    }
    std::sort(folders.rbegin(), folders.rend());
    return folders;
}

/// What the index needs of a report.
Json read_entry(const std::string& folder) {
    const auto path = std::make_shared<const std::string>(path_join(folder, kReportData));
    const std::string text = DiskSource().read(*path);
    const Item checked = parse_json(text, path);
    Fields fields(checked);
    fields.require_format("squall-report", 1);
    Fields run(fields.require("run"));
    Json entry{{"folder", fs::path(folder).filename().string()},
               {"date", run.require("date").as_text()},
               {"made", fields.require("made").as_number({0, 1e18})},
               {"run", Json::parse(text).at("run")}};
    for (Json& scene : entry["run"].at("scenes")) scene["weather"] = scene["ripples"] = scene["clips"] = Json::array();
    return entry;
}

/// Oldest first.
std::vector<Json> read_entries(const std::string& folder, std::vector<std::string>& notes) {
    std::vector<Json> entries;
    for (const std::string& report : dated_folders(folder)) {
        try {
            entries.push_back(read_entry(report));
        } catch (const std::exception& error) {
            notes.push_back(fmt::format("{} is left out of the index: {}", report, error.what()));
        }
    }
    std::sort(entries.begin(), entries.end(), [](const Json& a, const Json& b) {
        return std::tie(a["date"], a["made"]) < std::tie(b["date"], b["made"]);
    });
    return entries;
}

}  // namespace

Filing file_report(const std::string& folder, const Results& results, const std::optional<Approvals>& approvals,
                   int keep) try {
    const std::string index = path_join(folder, "index.html");
    if (const auto earlier = DiskSource().find(index);
        earlier && earlier->find(R"("format":"squall-index")") == std::string::npos)
        throw InputError({index}, "is not squall's index, and would be replaced by it; name another folder with -o");
    const std::string own = claim_folder(folder, dated_name(results));
    try {
        write_report(own, results, {approvals, dated_folders(folder)});
    } catch (const std::exception&) {
        std::error_code ignored;
        fs::remove_all(own, ignored);  // Half a report has no entry, so nothing would ever remove it.
        throw;
    }

    Filing filing{path_join(own, "index.html")};
    std::vector<Json> entries = read_entries(folder, filing.notes);
    for (auto entry = entries.begin(); keep > 0 && std::ssize(entries) > keep;) {
        const std::string path = path_join(folder, entry->at("folder"));
        if (path == own) {
            ++entry;
        } else {
            fs::remove_all(path);
            entry = entries.erase(entry);
        }
    }
    write_file(index, page_html(text_of({{"format", "squall-index"}, {"version", 1}, {"reports", entries}}, -1)));
    return filing;
} catch (const fs::filesystem_error& error) {
    throw MachineError(diagnostic({error.path1()}, "cannot hold a report: " + error.code().message()));
}

}  // namespace squall
