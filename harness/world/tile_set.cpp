#include "world/tile_set.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "base/parallel.h"
#include "base/paths.h"
#include "base/text.h"
#include "image/image_file.h"

namespace squall {
namespace {

using Shape = NodeDefinition::Shape;

constexpr int kMaxTileSide = 256;
constexpr size_t kMaxLayers = 2048;
constexpr std::array kMaps{&Tile::albedo, &Tile::normal, &Tile::specular};

Image one_texel(const glm::vec4& value) {
    Image image(Int2(1), Image::Depth::kByte);
    image.set({0, 0}, value);
    return image;
}

/// The nearest texel to `at` of a tile `side` wide. Of an animation's strip, the first frame is read.
glm::vec4 texel_of(const Image& image, Int2 at, int side) {
    return image.at(at * Int2(image.size.x, std::min(image.size.x, image.size.y)) / side);
}

class Loader {
public:
    Loader(FileSource& files, const std::string& folder, TileSet& set) : files_(files), folder_(folder), set_(set) {}

    TileSet::Layer layer_for(const std::string& tile, const NodeDefinition& node) {
        if (const auto known = layers_.find(tile); known != layers_.end()) return known->second;
        if (stacks_.size() == kMaxLayers)
            throw InputError({parent_of(folder_)}, fmt::format("the world has more than {} tiles", kMaxLayers));
        TileSet::Layer layer{static_cast<int>(stacks_.size())};
        std::vector<const Tile*>& stack = stacks_.emplace_back();
        const auto add = [&](const std::string& name) {
            stack.push_back(&part(name, node, !stack.empty()));
            if (stack.size() == 1) layer.generated = set_.generated.contains(name);
        };
        for (const std::string& piece : split(tile, "^()")) {
            if (piece.starts_with('[')) {
                set_.ignored_modifiers.insert(
                    piece.substr(0, piece.find_first_not_of("abcdefghijklmnopqrstuvwxyz", 1)));
            } else {
                add(piece);
            }
        }
        if (stack.empty()) add(node.name);
        const std::vector<uint8_t>& base = stack.front()->albedo.bytes;
        for (size_t alpha = 3; alpha < base.size(); alpha += 4) layer.has_holes = layer.has_holes || base[alpha] < 128;
        return layers_[tile] = layer;
    }

    /// Each layer's parts laid over one another, all at the size of the largest image.
    [[nodiscard]] std::vector<Tile> flattened() const {
        const int side = std::min(kMaxTileSide, static_cast<int>(std::bit_ceil(static_cast<unsigned>(largest_))));
        const Image blank(Int2(side), Image::Depth::kByte);
        std::vector<Tile> tiles(std::max<size_t>(stacks_.size(), 1), {blank, blank, blank});
        parallel_for(static_cast<int>(stacks_.size()), [&](int layer) {
            for (const Tile* part : stacks_[layer]) {
                for (int i = 0; i < side * side; ++i) {
                    const Int2 at(i % side, i / side);
                    const float cover = part == stacks_[layer].front() ? 1 : texel_of(part->albedo, at, side).w;
                    for (const auto map : kMaps) {
                        Image& image = tiles[layer].*map;
                        image.set(at, glm::mix(image.at(at), texel_of(part->*map, at, side), cover));
                    }
                }
            }
        });
        return tiles;
    }

private:
    std::optional<Image> image(const std::string& name) {
        if (contains(name, "/")) return std::nullopt;  // Luanti's media names have no folders.
        const std::string path = path_join(folder_, name);
        const std::optional<std::string> bytes = files_.find(path);
        if (!bytes) return std::nullopt;
        Image decoded = with_depth(decode_image(*bytes, path), Image::Depth::kByte);
        largest_ = std::max(largest_, decoded.size.x);
        return decoded;
    }

    const Tile& part(const std::string& name, const NodeDefinition& node, bool is_overlay) {
        if (const auto known = read_.find(name); known != read_.end()) return known->second;
        if (const auto known = set_.generated.find(name); known != set_.generated.end()) return known->second;
        if (std::optional<Image> albedo = image(name)) {
            // With no maps a tile is flat, all crest, matt, and glows as its node does.
            const float glow = node.light_source > 4 ? 0.5F : 1.0F;
            return read_[name] = {std::move(*albedo), image(map_name(name, "_n")).value_or(one_texel({0.5, 0.5, 1, 1})),
                                  image(map_name(name, "_s")).value_or(one_texel({0.15, 0.04, 0.125, glow}))};
        }
        const Tile& made = set_.generated[name] = generate_tile(name, node, is_overlay);
        largest_ = std::max(largest_, made.albedo.size.x);
        return made;
    }

    FileSource& files_;
    const std::string& folder_;
    TileSet& set_;
    int largest_ = 1;
    std::map<std::string, Tile> read_;
    std::map<std::string, TileSet::Layer> layers_;
    std::vector<std::vector<const Tile*>> stacks_;
};

Image halved(const Image& image) {
    Image half(image.size / 2, image.depth);
    for (int i = 0; i < half.size.x * half.size.y; ++i) {
        const Int2 at(i % half.size.x, i / half.size.x);
        half.set(at, (image.at(at * 2) + image.at(at * 2 + Int2(1, 0)) + image.at(at * 2 + Int2(0, 1)) +
                      image.at(at * 2 + 1)) /
                         4.0F);
    }
    return half;
}

/// Gives holes the mean colour of the rest, so that filtering drags no black into an edge.
void colour_holes(Image& albedo) {
    glm::vec4 sum(0);
    const auto texel = [&](int i) { return Int2(i % albedo.size.x, i / albedo.size.x); };
    const int count = albedo.size.x * albedo.size.y;
    for (int i = 0; i < count; ++i) sum += glm::vec4(glm::vec3(albedo.at(texel(i))), 1) * albedo.at(texel(i)).w;
    for (int i = 0; i < count && sum.w > 0; ++i) {
        if (albedo.at(texel(i)).w == 0) albedo.set(texel(i), {glm::vec3(sum) / sum.w, 0});
    }
}

/// LabPBR spells "no emission" as 255, which would filter into a glow at the edge of one that emits. We store 0.
void zero_unlit(Image& specular) {
    for (size_t alpha = 3; alpha < specular.bytes.size(); alpha += 4) specular.bytes[alpha] %= 255;
}

TexturePtr stacked(const std::vector<Tile>& tiles, Image Tile::*map) {
    auto texture = std::make_shared<Texture>();
    texture->size = (tiles.front().*map).size;
    texture->layers = static_cast<int>(tiles.size());
    texture->levels.resize(std::bit_width(static_cast<unsigned>(texture->size.x)));
    for (const Tile& tile : tiles) {
        Image image = tile.*map;
        for (std::vector<uint8_t>& level : texture->levels) {
            level.insert(level.end(), image.bytes.begin(), image.bytes.end());
            if (image.size.x > 1) image = halved(image);
        }
    }
    return texture;
}

}  // namespace

TileSet load_tiles(FileSource& files, const std::string& folder, const std::vector<NodeDefinition>& definitions) {
    TileSet set;
    Loader loader(files, folder, set);
    for (const NodeDefinition& node : definitions) {
        auto& faces = set.layers.emplace_back();
        for (size_t face = 0; node.shape != Shape::kNone && face < kFaceCount; ++face)
            faces[face] = loader.layer_for(node.tiles[face], node);
    }
    std::vector<Tile> tiles = loader.flattened();
    for (Tile& tile : tiles) {
        colour_holes(tile.albedo);
        zero_unlit(tile.specular);
    }
    set.albedo = stacked(tiles, &Tile::albedo);
    set.normal = stacked(tiles, &Tile::normal);
    set.specular = stacked(tiles, &Tile::specular);
    return set;
}

std::string map_name(const std::string& image_name, const std::string& suffix) {
    return stem_of(image_name) + suffix + ".png";
}

}  // namespace squall
