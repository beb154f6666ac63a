#include "luanti/map.h"

namespace squall::luanti {
namespace {

constexpr size_t kMaxSpareBlocks = 8192;
constexpr size_t kMaxBlockBytes = size_t{8} << 20U;  // Its nodes take 16 KiB; the rest is chests, signs and books.

Int3 block_of(const Int3& node) {
    return node >> 4;
}

std::array<int, 3> key_of(const Int3& block) {
    return {block.x, block.y, block.z};
}

size_t index_in_block(const Int3& node) {
    return Grid{Int3(kBlockSide)}.index(node & (kBlockSide - 1));
}

}  // namespace

Region Region::blocks() const {
    return {block_of(first), block_of(end + (kBlockSide - 1))};
}

void Map::read_block(const Int3& position, ByteReader& in) {
    const std::string bytes = unpacked(in.rest(), true, kMaxBlockBytes);
    ByteReader body(bytes);
    body.take(3);  // Flags, and which sides are lit.
    if (body.u16() != 0x0202) throw InputError("a map block's nodes are of an unknown width");
    Nodes nodes{};
    for (uint16_t& content : nodes.content) content = body.u16();
    body.take(kBlockVolume);  // Light, which a snapshot works out for itself.
    for (uint8_t& param2 : nodes.param2) param2 = body.u8();

    const Region wanted = region_.blocks();
    if (blocks_.size() > wanted.grid().volume() + kMaxSpareBlocks) {
        std::erase_if(blocks_, [&](const auto& entry) {
            return !wanted.holds({entry.first[0], entry.first[1], entry.first[2]});
        });
    }
    seen_.insert(nodes.content.begin(), nodes.content.end());
    const auto [found, is_new] = blocks_.try_emplace(key_of(position));
    if (is_new || !frozen_) {
        found->second.now = nodes;
        return;
    }
    // A server sends a whole block again when many of its nodes change.
    for_each_cell(position * kBlockSide, (position + 1) * kBlockSide, [&, &block = found->second](const Int3& node) {
        change(block, node, nodes.content[index_in_block(node)], nodes.param2[index_in_block(node)]);
    });
}

void Map::set_node(const Int3& node, uint16_t content, uint8_t param2) {
    const auto found = blocks_.find(key_of(block_of(node)));
    if (found == blocks_.end()) return;
    seen_.insert(content);
    change(found->second, node, content, param2);
}

void Map::change(Block& block, const Int3& node, uint16_t content, uint8_t param2) {
    const size_t index = index_in_block(node);
    if (frozen_ && region_.holds(node)) {
        if (!block.when_frozen) block.when_frozen = std::make_unique<Nodes>(block.now);
        if (block.now.content[index] != content) {
            placed_.insert(content);
            on_change(node, content);
        }
    }
    block.now.content[index] = content;
    block.now.param2[index] = param2;
}

uint16_t Map::content(const Int3& node) const {
    const auto found = blocks_.find(key_of(block_of(node)));
    return found != blocks_.end() ? found->second.now.content[index_in_block(node)] : kIgnore;
}

size_t Map::missing_blocks() const {
    size_t missing = 0;
    const Region wanted = region_.blocks();
    for_each_cell(wanted.first, wanted.end, [&](const Int3& block) { missing += 1 - blocks_.count(key_of(block)); });
    return missing;
}

Schematic Map::schematic(const NodeTypes& types, std::set<uint16_t>& ids) const {
    Schematic schematic{region_.grid()};
    std::map<uint16_t, uint16_t> numbers;
    for_each_cell(region_.first, region_.end, [&](const Int3& node) {
        uint16_t id = kIgnore;
        uint8_t param2 = 0;
        if (const auto found = blocks_.find(key_of(block_of(node))); found != blocks_.end()) {
            const Nodes& nodes = found->second.when_frozen ? *found->second.when_frozen : found->second.now;
            id = nodes.content[index_in_block(node)];
            param2 = nodes.param2[index_in_block(node)];
        }
        // Luanti never gives out the highest id, and a schematic has room for one name fewer than there are ids.
        if (id == UINT16_MAX) id = kIgnore;
        const auto [number, is_new] = numbers.try_emplace(id, schematic.names.size());
        if (is_new) {
            schematic.names.push_back(types.name(id));
            ids.insert(id);
        }
        schematic.content.push_back(number->second);
        schematic.param2.push_back(param2);
    });
    ids.insert(placed_.begin(), placed_.end());
    return schematic;
}

}  // namespace squall::luanti
