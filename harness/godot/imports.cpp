#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/paths.h"
#include "godot/textures.h"
#include "image/image_file.h"

namespace squall::godot {
namespace {

template <typename Change>
void change_texels(Image& image, Change change) {
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) image.set({x, y}, change(image.at({x, y})));
    }
}

/// Gives each clear texel the colour of the nearest solid one within four texels, so that filtering shows no halo.
void bleed_colour(Image& image) {
    constexpr int kReach = 4;
    static const std::vector<Int2> kNearestFirst = [] {
        std::vector<Int2> steps;
        for (int y = -kReach; y <= kReach; ++y) {
            for (int x = -kReach; x <= kReach; ++x) steps.emplace_back(x, y);
        }
        std::stable_sort(steps.begin(), steps.end(),
                         [](Int2 a, Int2 b) { return a.x * a.x + a.y * a.y < b.x * b.x + b.y * b.y; });
        return steps;
    }();
    const auto is_solid = [&](Int2 at) {
        return at.x >= 0 && at.y >= 0 && at.x < image.size.x && at.y < image.size.y &&
               image.bytes[image.offset(at) + 3] >= 20;
    };
    for (Int2 at(0); at.y < image.size.y; ++at.y) {
        for (at.x = 0; at.x < image.size.x; ++at.x) {
            const auto step = std::find_if(kNearestFirst.begin(), kNearestFirst.end(),
                                           [&](Int2 away) { return is_solid(at + away); });
            if (step == kNearestFirst.begin() || step == kNearestFirst.end()) continue;
            std::copy_n(&image.bytes[image.offset(at + *step)], 3, &image.bytes[image.offset(at)]);
        }
    }
}

void remap_channels(Image& image, const Resource& options) {
    glm::ivec4 sources(0, 1, 2, 3);
    for (int i = 0; i < 4; ++i) {
        const std::string channel = std::array{"red", "green", "blue", "alpha"}[i];
        sources[i] = options.whole("process/channel_remap/" + channel, i, 0, 10);
    }
    if (sources == glm::ivec4(0, 1, 2, 3)) return;
    change_texels(image, [&](const glm::vec4& texel) {
        glm::vec4 result;
        for (int i = 0; i < 4; ++i) {
            // The four channels, their inverses, then "unused", zero and one.
            const float kept = texel[sources[i] % 4];
            const bool is_one = sources[i] == 10 || (sources[i] == 8 && i == 3);
            result[i] = std::array{kept, 1 - kept, is_one ? 1.0F : 0.0F}[sources[i] / 4];
        }
        return result;
    });
}

void process(Image& image, const Resource& options) {
    remap_channels(image, options);
    if (image.depth == Image::Depth::kByte && options.flag("process/fix_alpha_border", true)) bleed_colour(image);
    if (options.flag("process/premult_alpha", false))
        change_texels(image, [](const glm::vec4& texel) { return glm::vec4(glm::vec3(texel) * texel.w, texel.w); });
    if (options.flag("process/normal_map_invert_y", false))
        change_texels(image, [](const glm::vec4& texel) { return glm::vec4(texel.x, 1 - texel.y, texel.z, texel.w); });
    if (image.depth == Image::Depth::kFloat && options.flag("process/hdr_as_srgb", false))
        change_texels(image, [](const glm::vec4& texel) { return Vec4(srgb_to_linear(Vec3(texel)), texel.w); });
}

Int2 cube_grid(const Resource& options) {
    const int columns = std::array{1, 2, 3, 6}[options.whole("slices/arrangement", 1, 0, 3)];
    Int2 grid(columns, 6 / columns);
    grid[options.whole("slices/layout", 1, 0, 1)] *= options.whole("slices/amount", 1, 1, 256);
    return grid;
}

std::vector<Image> sliced(const Image& image, Int2 grid, const Resource& options) {
    const Int2 size = image.size / grid;
    if (size.x < 1 || size.y < 1) {
        throw InputError(options.place, fmt::format("an image of {}x{} cannot be cut into {} by {} slices",
                                                    image.size.x, image.size.y, grid.x, grid.y));
    }
    std::vector<Image> slices;
    slices.reserve(static_cast<size_t>(grid.x) * grid.y);
    for (int i = 0; i < grid.x * grid.y; ++i)
        slices.push_back(cropped(image, {Int2(i % grid.x, i / grid.x) * size, size}));
    return slices;
}

void note_differences(const Resource& options, const Image& image, std::vector<std::string>& notes) {
    const auto note = [&](const char* name, const char* what) {
        notes.push_back(diagnostic(options.file->place_of(*options.find(name)), what));
    };
    const int compression = options.whole("compress/mode", 0, 0, 4);
    if (compression != 0 && compression != 3)
        note("compress/mode", "Godot compresses this image with loss, and squall draws the original");
    const double limit = options.number("process/size_limit", 0);
    if (limit > 0 && limit < std::max(image.size.x, image.size.y))
        note("process/size_limit", "Godot shrinks this image, and squall draws it at full size");
    if (options.flag("process/hdr_clamp_exposure", false))
        note("process/hdr_clamp_exposure", "Godot dims this image's brightest texels, and squall does not");
    if (options.number("roughness/mode", 0) > 1)
        note("roughness/mode", "Godot roughens this image's mipmaps by a normal map, and squall does not");
}

}  // namespace

Layers imported_layers(Resources& resources, const Resource& file, std::vector<std::string>& notes) {
    const std::string extension = extension_of(file.path);
    if (extension == ".ctex" || extension == ".svg")
        throw InputError(file.place, fmt::format("{} is a {} file, which squall does not read", file.path, extension));
    Image image = decode_image(resources.files().read(file.path, file.place), file.path);
    if (image.depth == Image::Depth::kShort) image = with_depth(image, Image::Depth::kByte);
    Layers layers{.mipmaps = true};
    const std::string import_path = file.path + ".import";
    const ResourceFile* settings =
        resources.files().find(import_path) ? &resources.file(import_path, file.place) : nullptr;
    if (settings == nullptr || settings->find("remap") == nullptr || settings->find("params") == nullptr) {
        layers.images.push_back(std::move(image));
        return layers;
    }
    const Variant* named = find_property(settings->find("remap")->properties, "importer");
    const std::string importer = named != nullptr ? named->text : "texture";
    const Resource options = resource_at(*settings, *settings->find("params"));
    layers.mipmaps = options.flag("mipmaps/generate", importer != "texture");
    note_differences(options, image, notes);
    if (importer.starts_with("cubemap")) {
        layers.shape = Texture::Shape::kCube;
        layers.images = sliced(image, cube_grid(options), options);
    } else if (importer == "3d_texture" || importer == "2d_array_texture") {
        if (importer == "3d_texture") layers.shape = Texture::Shape::kVolume;
        const Int2 grid(options.whole("slices/horizontal", 8, 1, 256), options.whole("slices/vertical", 8, 1, 256));
        layers.images = sliced(image, grid, options);
    } else {
        process(image, options);
        layers.images.push_back(std::move(image));
    }
    return layers;
}

}  // namespace squall::godot
