#include "world/schematic.h"

#include <fmt/core.h>

#include <algorithm>

#include "world/bytes.h"
#include "world/compression.h"

namespace squall {
namespace {

constexpr std::string_view kSignature = "MTSM";
constexpr int kNewestVersion = 4;
constexpr char kAlwaysPlaced = 127;

}  // namespace

Schematic decode_schematic(std::string_view bytes, const std::string& path) try {
    ByteReader file(bytes, "the schematic is cut short");
    if (file.take(kSignature.size()) != kSignature)
        throw InputError("is not a Luanti schematic: it does not start with MTSM");
    const int version = file.u16();
    if (version < 1 || version > kNewestVersion) {
        throw InputError(
            fmt::format("is a schematic of version {}, and this squall reads 1 to {}", version, kNewestVersion));
    }
    Schematic schematic;
    Int3& size = schematic.grid.size;
    size = Int3{file.u16(), file.u16(), file.u16()};
    const size_t volume = schematic.grid.volume();
    if (volume == 0 || volume > kMaxSnapshotNodes || std::max({size.x, size.y, size.z}) > kMaxSnapshotSide) {
        throw InputError(fmt::format("is {}x{}x{} nodes; each side must be from 1 to {}, and the volume at most {}",
                                     size.x, size.y, size.z, kMaxSnapshotSide, kMaxSnapshotNodes));
    }
    if (version >= 3) file.take(size.y);
    schematic.names.resize(file.u16());
    for (std::string& name : schematic.names) name = file.text16();

    const std::optional<std::string> unpacked = unpack_zlib(file.rest(), volume * 4);
    if (!unpacked || unpacked->size() != volume * 4)
        throw InputError("the schematic's node data is cut short, damaged, or not of the size its header gives");
    ByteReader nodes(*unpacked);
    schematic.content.resize(volume);
    for (uint16_t& content : schematic.content) {
        content = nodes.u16();
        if (content >= schematic.names.size())
            throw InputError(
                fmt::format("a node has the id {}, but only {} are named", content, schematic.names.size()));
    }
    nodes.take(volume);
    schematic.param2.assign(nodes.rest().begin(), nodes.rest().end());
    return schematic;
} catch (const InputError& error) {
    throw InputError({path}, error.what());
}

std::string encode_schematic(const Schematic& schematic) {
    const Int3 size = schematic.grid.size;
    ByteWriter file;
    file.raw(kSignature).u16(kNewestVersion).u16(size.x).u16(size.y).u16(size.z);
    file.raw(std::string(size.y, kAlwaysPlaced)).u16(std::ssize(schematic.names));
    for (const std::string& name : schematic.names) file.text16(name);
    ByteWriter nodes;
    for (const uint16_t content : schematic.content) nodes.u16(content);
    nodes.bytes.append(schematic.content.size(), kAlwaysPlaced);
    nodes.bytes.append(schematic.param2.begin(), schematic.param2.end());
    return file.raw(pack_zlib(nodes.bytes)).bytes;
}

}  // namespace squall
