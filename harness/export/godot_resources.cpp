#include <fmt/core.h>
#include <openssl/evp.h>

#include <algorithm>
#include <glm/packing.hpp>

#include "base/text.h"
#include "export/godot_text.h"
#include "stage/preview.h"
#include "stage/shader_traits.h"

namespace squall::godot {
namespace {

template <typename Plain>
void add_bytes(std::string& bytes, const Plain& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

std::string bytes_text(std::string_view bytes) {
    std::string text((bytes.size() + 2) / 3 * 4 + 1, '\0');
    text.resize(EVP_EncodeBlock(reinterpret_cast<uint8_t*>(text.data()), reinterpret_cast<const uint8_t*>(bytes.data()),
                                static_cast<int>(bytes.size())));
    return "PackedByteArray(\"" + text + "\")";
}

Int2 size_of(const Texture& texture, size_t level) {
    return glm::max(texture.size / (1 << level), 1);
}

size_t layer_bytes(const Texture& texture, size_t level) {
    const Int2 size = size_of(texture, level);
    return static_cast<size_t>(size.x) * size.y * (texture.format == Texture::Format::kRgbaFloat ? 16 : 4);
}

std::string_view layer_of(const Texture& texture, size_t level, int layer) {
    const size_t length = layer_bytes(texture, level);
    return {reinterpret_cast<const char*>(texture.levels[level].data()) + length * layer, length};
}

/// Godot's mipmaps run down to one texel. Any that the texture lacks take the start of its last.
std::string with_mipmaps(const Texture& texture, int layer) {
    std::string bytes(layer_of(texture, 0, layer));
    const size_t last = texture.levels.size() - 1;
    for (size_t level = 1; last > 0 && size_of(texture, level - 1) != Int2(1); ++level)
        bytes += layer_of(texture, std::min(level, last), layer).substr(0, layer_bytes(texture, level));
    return bytes;
}

/// The octahedral map of a direction, from 0 to 1.
glm::vec2 folded(const glm::vec3& direction) {
    const glm::vec3 n =
        direction / std::max(std::abs(direction.x) + std::abs(direction.y) + std::abs(direction.z), 1e-9F);
    const glm::vec2 side(n.x >= 0 ? 1 : -1, n.y >= 0 ? 1 : -1);
    return (n.z >= 0 ? glm::vec2(n) : (1.0F - glm::abs(glm::vec2(n.y, n.x))) * side) * 0.5F + 0.5F;
}

std::string vertex_bytes(const Model& model) {
    std::string bytes;
    for (const ModelVertex& vertex : model.vertices) add_bytes(bytes, vertex.position);
    for (const ModelVertex& vertex : model.vertices) {
        // The tangent's sign is the half of the range that its y lies in.
        glm::vec2 tangent = folded(vertex.tangent);
        tangent.y = 0.5F + std::copysign(0.5F * std::max(tangent.y, 1 / 32767.0F), vertex.tangent.w);
        add_bytes(bytes, glm::packUnorm2x16(folded(vertex.normal)));
        // Godot keeps (0, 1) to mean a compressed mesh, and (1, 1) is the same direction.
        const uint32_t packed = glm::packUnorm2x16(tangent);
        add_bytes(bytes, packed == 0xFFFF0000 ? 0xFFFFFFFF : packed);
    }
    return bytes;
}

}  // namespace

std::string texture_file(const Texture& texture, const std::string& type) {
    constexpr std::array kFormats{"RGBA8", "RFloat", "RGBAFloat"};
    std::string text = fmt::format("[gd_resource type=\"{}\" format=4]\n", type);
    std::vector<std::string> images;
    const auto add_image = [&](std::string_view bytes, Int2 size, bool mipmaps) {
        text += fmt::format(
            "\n[sub_resource type=\"Image\" id=\"{}\"]\ndata = {{\"data\": {}, \"format\": \"{}\", "
            "\"height\": {}, \"mipmaps\": {}, \"width\": {}}}\n",
            images.size(), bytes_text(bytes), kFormats[static_cast<size_t>(texture.format)], size.y, mipmaps, size.x);
        images.push_back(fmt::format("SubResource(\"{}\")", images.size()));
    };
    if (texture.shape == Texture::Shape::kVolume) {
        for (size_t level = 0; level < texture.levels.size(); ++level) {
            for (int layer = 0; layer < std::max(texture.layers >> level, 1); ++layer)
                add_image(layer_of(texture, level, layer), size_of(texture, level), false);
        }
    } else {
        for (int layer = 0; layer < texture.layers; ++layer)
            add_image(with_mipmaps(texture, layer), texture.size, texture.levels.size() > 1);
    }
    return text + (type == "ImageTexture" ? "\n[resource]\nimage = " + images[0] + "\n"
                                          : "\n[resource]\n_images = Array[Image]([" + join(images, ", ") + "])\n");
}

std::string mesh_file(const Model& model, const gdshader::Shader& shader) {
    // Mesh.ArrayFormat: positions, normals, tangents and indices, in the second version of the layout.
    uint64_t format = 7U | 1U << 12U | uint64_t{1} << 35U;
    constexpr std::array kOptional{"COLOR", "UV", "UV2", "CUSTOM0", "CUSTOM1", "CUSTOM2", "CUSTOM3"};
    constexpr uint64_t kFourFloats = 7;
    std::array<bool, kOptional.size()> has{};
    for (size_t i = 0; i < has.size(); ++i) {
        has[i] = i < 2 || mentions(shader, kOptional[i]);
        if (has[i]) format |= uint64_t{8} << i | (i < 3 ? 0 : kFourFloats << (13 + 3 * (i - 3)));
    }
    std::string attributes;
    for (const ModelVertex& vertex : model.vertices) {
        add_bytes(attributes, glm::packUnorm4x8(vertex.colour));
        add_bytes(attributes, vertex.uv);
        if (has[2]) add_bytes(attributes, vertex.uv2);
        for (size_t i = 0; i < vertex.custom.size(); ++i) {
            if (has[3 + i]) add_bytes(attributes, vertex.custom[i]);
        }
    }
    std::string indices;
    for (const uint32_t index : model.indices)
        model.vertices.size() <= 65536 ? add_bytes(indices, static_cast<uint16_t>(index)) : add_bytes(indices, index);
    const Bounds bounds = bounds_of(model);
    const Vec3 size = bounds.size();
    return fmt::format(
        "[gd_resource type=\"ArrayMesh\" format=4]\n\n[resource]\n_surfaces = [{{\n\"aabb\": {},\n\"attribute_data\": "
        "{},\n"
        "\"format\": {},\n\"index_count\": {},\n\"index_data\": {},\n\"primitive\": 3,\n\"vertex_count\": {},\n"
        "\"vertex_data\": {}\n}}]\n",
        call_text("AABB", {bounds.min.x, bounds.min.y, bounds.min.z, size.x, size.y, size.z}), bytes_text(attributes),
        format, model.indices.size(), bytes_text(indices), model.vertices.size(), bytes_text(vertex_bytes(model)));
}

}  // namespace squall::godot
