#include "render/sprite_library.h"

#include "base/paths.h"
#include "base/text.h"
#include "image/image_file.h"

namespace squall {
namespace {

constexpr int kSide = 128;
constexpr double kSmallestSheetNodes = 1.2;
constexpr int kMostLayers = 256;

}  // namespace

std::optional<Image> SpriteLibrary::load(const std::string& texture) {
    for (const std::string& piece : split(texture, "^()=:")) {
        if (extension_of(piece).empty() || contains(piece, "/")) continue;
        const std::string path = path_join(folder_, piece);
        const std::optional<std::string> bytes = files_.find(path);
        return bytes ? std::optional(with_depth(decode_image(*bytes, path), Image::Depth::kByte)) : std::nullopt;
    }
    return std::nullopt;
}

TexturePtr SpriteLibrary::file(const std::string& texture) {
    const std::optional<Image> image = load(texture);
    return image ? std::make_shared<const Texture>(Texture{.size = image->size, .levels = {image->bytes}}) : nullptr;
}

const Image& SpriteLibrary::picture(const Sprite& sprite, bool is_sheet) {
    const std::tuple key(*sprite.texture, sprite.kind, is_sheet);
    if (const auto known = pictures_.find(key); known != pictures_.end()) return known->second;
    const std::optional<Image> loaded = load(*sprite.texture);
    if (!loaded) return pictures_[key] = generate_sprite(*sprite.texture, sprite.kind, is_sheet, kSide);
    Image scaled(Int2(kSide), Image::Depth::kByte);
    for (int i = 0; i < kSide * kSide; ++i)
        scaled.set({i % kSide, i / kSide}, loaded->at(Int2(i % kSide, i / kSide) * loaded->size / kSide));
    return pictures_[key] = std::move(scaled);
}

SpriteLibrary::Sheet SpriteLibrary::sheet(const std::vector<Sprite>& sprites) {
    Texture array{.size = Int2(kSide), .layers = 0, .levels = {{}}};
    std::vector<int> layers;
    std::map<const Image*, int> known;
    for (const Sprite& sprite : sprites) {
        const Image& image = picture(sprite, sprite.look->size.middle() / 10 >= kSmallestSheetNodes);
        const auto [entry, is_new] = known.try_emplace(&image, array.layers);
        layers.push_back(entry->second);
        if (!is_new) continue;
        if (++array.layers > kMostLayers)
            throw InputError({folder_}, "one frame's particles have more than 256 textures");
        array.levels[0].insert(array.levels[0].end(), image.bytes.begin(), image.bytes.end());
    }
    return {std::make_shared<const Texture>(std::move(array)), layers};
}

}  // namespace squall
