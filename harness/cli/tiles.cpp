#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/paths.h"
#include "base/text.h"
#include "cli/command_line.h"
#include "image/image_file.h"
#include "report/json.h"
#include "world/tile_expression.h"
#include "world/world.h"

namespace squall {
namespace {

namespace fs = std::filesystem;

/// The images at any depth in `folders`, by name. Of two with one name the earlier folder's wins, and within a folder
/// the one whose path sorts first. Like Luanti, it passes over subfolders that start with a dot or an underscore.
std::map<std::string, std::string> find_images(const std::vector<std::string>& folders) try {
    std::map<std::string, std::string> images;
    for (const std::string& folder : folders) {
        std::set<fs::path> paths;
        for (fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink);
             entry != fs::recursive_directory_iterator(); ++entry) {
            const std::string name = entry->path().filename();
            if (name.starts_with('.') || name.starts_with('_')) entry.disable_recursion_pending();
            if (is_media_name(name) && entry->is_regular_file()) paths.insert(entry->path());
        }
        for (const fs::path& path : paths) images.try_emplace(path.filename(), path);
    }
    return images;
} catch (const fs::filesystem_error& error) {
    throw InputError({error.path1()}, "cannot be searched for textures: " + error.code().message());
}

class TilesCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.required("world", world_, "A snapshot's folder, or a bare .mts file");
        arguments.optional("-o,--output", folder_, "The folder to write to; by default, the snapshot's textures");
        arguments.list("--from", sources_,
                       "Copy the real images from this game, mod or texture pack. Repeat it; the first given wins");
        arguments.flag("--replace", replace_, "Write over files that are there already");
    }

    Fault run(const Output& output) override {
        if (sources_.empty() && folder_.empty())
            throw InputError("give --from to copy a game's images, or -o to say where generated tiles go");
        if (folder_.empty()) folder_ = textures_folder(world_);
        const Snapshot snapshot = load_snapshot(disk_, world_);
        const std::string coverage = sources_.empty() ? write_generated(snapshot) : copy_real(snapshot);
        output.report(fmt::format("wrote {} to {}\n{}", count_of(written_.size(), "image"), folder_, coverage),
                      [&] { return written_json(written_); });
        return Fault::kNone;
    }

private:
    /// Whether the file `name` is to be written. If so, its path is now the last of `written_`.
    bool claim(const std::string& name) {
        const std::string path = path_join(folder_, name);
        if (fs::exists(path) && !replace_) return false;
        written_.push_back(path);
        return true;
    }

    std::string write_generated(const Snapshot& snapshot) {
        const TileSet tiles = load_tiles(disk_, textures_folder(world_), snapshot.definitions());
        for (const auto& [name, tile] : tiles.generated) {
            if (extension_of(name) != ".png" || !is_media_name(name)) continue;
            for (const auto& [suffix, image] :
                 {std::pair{"", &tile.albedo}, {"_n", &tile.normal}, {"_s", &tile.specular}}) {
                if (claim(map_name(name, suffix))) write_image(written_.back(), *image, Effort::kSmall);
            }
        }
        return "";
    }

    std::string copy_real(const Snapshot& snapshot) {
        const std::map<std::string, std::string> found = find_images(sources_);
        std::set<std::string> wanted;
        for (const NodeDefinition& node : snapshot.definitions()) wanted.merge(images_of(node));
        std::vector<std::string> missing;
        for (const std::string& image : wanted) {
            for (const std::string& name : {image, map_name(image, "_n"), map_name(image, "_s")}) {
                const auto source = found.find(name);
                if (source != found.end() && claim(name)) write_file(written_.back(), disk_.read(source->second));
            }
            if (image != kBlankImage && !fs::exists(path_join(folder_, image))) missing.push_back(image);
        }
        const FaceCount faces = count_faces(snapshot, load_tiles(disk_, folder_, snapshot.definitions()));
        const double share = static_cast<double>(faces.real) / static_cast<double>(std::max<size_t>(faces.visible, 1));
        return fmt::format("{} of {} ({:.2f}%) have their real tile\n{}", faces.real,
                           count_of(faces.visible, "visible face"), 100 * share,
                           missing.empty() ? "" : "not found: " + join(missing, " ") + "\n");
    }

    std::string world_;
    std::string folder_;
    std::vector<std::string> sources_;
    bool replace_ = false;
    DiskSource disk_;
    std::vector<std::string> written_;
};

const bool kTilesAdded =
    add_command({"tiles", "Gather a snapshot's images from a game or texture pack, or write the generated ones",
                 std::make_shared<TilesCommand>()});

}  // namespace
}  // namespace squall
