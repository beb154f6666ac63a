#include <fmt/core.h>

#include <filesystem>

#include "base/paths.h"
#include "base/text.h"
#include "cli/command_line.h"
#include "image/image_file.h"
#include "report/json.h"
#include "world/world.h"

namespace squall {
namespace {

class TilesCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.required("world", world_, "A snapshot's folder");
        arguments.required("-o,--output", folder_, "The folder to write to. Files that are there already are kept");
    }

    Fault run(const Output& output) override {
        DiskSource disk;
        const TileSet tiles =
            load_tiles(disk, path_join(world_, "textures"), load_snapshot(disk, world_).definitions());
        std::vector<std::string> written;
        for (const auto& [name, tile] : tiles.generated) {
            if (extension_of(name) != ".png" || contains(name, "/")) continue;
            for (const auto& [suffix, image] :
                 {std::pair{"", &tile.albedo}, {"_n", &tile.normal}, {"_s", &tile.specular}}) {
                const std::string path = path_join(folder_, map_name(name, suffix));
                if (!std::filesystem::exists(path)) write_image(written.emplace_back(path), *image, Effort::kSmall);
            }
        }
        output.report(fmt::format("wrote {} to {}\n", count_of(written.size(), "image"), folder_),
                      [&] { return written_json(written); });
        return Fault::kNone;
    }

private:
    std::string world_;
    std::string folder_;
};

const bool kTilesAdded =
    add_command({"tiles", "Write the tiles that squall generates for a snapshot, with their LabPBR maps",
                 std::make_shared<TilesCommand>()});

}  // namespace
}  // namespace squall
