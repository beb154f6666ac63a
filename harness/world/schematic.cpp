#include "world/schematic.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>

#include "base/error.h"

namespace squall {
namespace {

constexpr std::string_view kSignature = "MTSM";
constexpr int kNewestVersion = 4;
constexpr char kAlwaysPlaced = 127;
constexpr size_t kBestDeflateRatio = 1032;

class Cursor {
public:
    Cursor(std::string_view bytes, const std::string& path) : rest_(bytes), path_(path) {}

    [[noreturn]] void fail(const std::string& message) const { throw InputError({path_}, message); }
    [[nodiscard]] std::string_view rest() const { return rest_; }

    std::string_view take(size_t count) {
        if (count > rest_.size()) fail("the schematic is cut short");
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }

    uint16_t number() {
        const std::string_view pair = take(2);
        return static_cast<uint8_t>(pair[0]) * 256 + static_cast<uint8_t>(pair[1]);
    }

private:
    std::string_view rest_;
    const std::string& path_;
};

void append_number(std::string& bytes, size_t number) {
    bytes += static_cast<char>(number >> 8U);
    bytes += static_cast<char>(number);
}

std::string inflate_rest(const Cursor& file, size_t size) {
    const std::string problem = "the schematic's node data is cut short, damaged, or not of the size its header gives";
    if (size / kBestDeflateRatio > file.rest().size()) file.fail(problem);
    std::string bytes(size, '\0');
    uLongf made = size;
    const int status = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &made,
                                  reinterpret_cast<const Bytef*>(file.rest().data()), file.rest().size());
    if (status != Z_OK || made != size) file.fail(problem);
    return bytes;
}

}  // namespace

Schematic decode_schematic(std::string_view bytes, const std::string& path) {
    Cursor file(bytes, path);
    if (file.take(kSignature.size()) != kSignature) file.fail("is not a Luanti schematic: it does not start with MTSM");
    const int version = file.number();
    if (version < 1 || version > kNewestVersion) {
        file.fail(fmt::format("is a schematic of version {}, and this squall reads 1 to {}", version, kNewestVersion));
    }
    Schematic schematic;
    Int3& size = schematic.grid.size;
    size = Int3{file.number(), file.number(), file.number()};
    const size_t volume = schematic.grid.volume();
    if (volume == 0 || volume > kMaxSnapshotNodes || std::max({size.x, size.y, size.z}) > kMaxSnapshotSide) {
        file.fail(fmt::format("is {}x{}x{} nodes; each side must be from 1 to {}, and the volume at most {}", size.x,
                              size.y, size.z, kMaxSnapshotSide, kMaxSnapshotNodes));
    }
    if (version >= 3) file.take(size.y);
    schematic.names.resize(file.number());
    for (std::string& name : schematic.names) name = file.take(file.number());

    const std::string inflated = inflate_rest(file, volume * 4);
    Cursor nodes(inflated, path);
    schematic.content.resize(volume);
    for (uint16_t& content : schematic.content) {
        content = nodes.number();
        if (content >= schematic.names.size()) {
            file.fail(fmt::format("a node has the id {}, but only {} are named", content, schematic.names.size()));
        }
    }
    nodes.take(volume);
    schematic.param2.assign(nodes.rest().begin(), nodes.rest().end());
    return schematic;
}

std::string encode_schematic(const Schematic& schematic) {
    const Int3 size = schematic.grid.size;
    std::string bytes(kSignature);
    for (const int number : {kNewestVersion, size.x, size.y, size.z}) append_number(bytes, number);
    bytes.append(size.y, kAlwaysPlaced);
    append_number(bytes, schematic.names.size());
    for (const std::string& name : schematic.names) {
        append_number(bytes, name.size());
        bytes += name;
    }
    std::string nodes;
    for (const uint16_t content : schematic.content) append_number(nodes, content);
    nodes.append(schematic.content.size(), kAlwaysPlaced);
    nodes.append(schematic.param2.begin(), schematic.param2.end());

    uLongf made = compressBound(nodes.size());
    std::string packed(made, '\0');
    if (compress(reinterpret_cast<Bytef*>(packed.data()), &made, reinterpret_cast<const Bytef*>(nodes.data()),
                 nodes.size()) != Z_OK) {
        throw MachineError("zlib has too little memory to pack a schematic");
    }
    return bytes + packed.substr(0, made);
}

}  // namespace squall
