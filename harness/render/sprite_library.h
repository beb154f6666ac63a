#pragma once

#include "base/file_source.h"
#include "image/image.h"
#include "image/texture.h"
#include "weather/particles.h"

namespace squall {

/// The pictures of particles and bolts, from a snapshot's textures or else generated to suit their names.
class SpriteLibrary {
public:
    /// `files` must outlive it.
    SpriteLibrary(FileSource& files, std::string folder) : files_(files), folder_(std::move(folder)) {}

    /// The image that a texture's name starts from, without its modifiers. Null when there is none.
    TexturePtr file(const std::string& texture);

    struct Sheet {
        TexturePtr texture;
        std::vector<int> layers;  ///< For each sprite.
    };
    /// One array with a picture for each of `sprites`.
    Sheet sheet(const std::vector<Sprite>& sprites);

private:
    std::optional<Image> load(const std::string& texture);
    /// At the size of the array's layers.
    const Image& picture(const Sprite& sprite, bool is_sheet);

    FileSource& files_;
    std::string folder_;
    std::map<std::tuple<std::string, WeatherKind, bool>, Image> pictures_;
};

/// A picture for a particle whose image is missing. A large one of rain, snow, hail or dust is a sheet of many.
Image generate_sprite(const std::string& texture, WeatherKind kind, bool is_sheet, int side);

}  // namespace squall
