#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>

#include "luanti/node_types.h"
#include "world/schematic.h"

namespace squall::luanti {

constexpr int kBlockSide = 16;

/// The nodes from `first` up to but not including `end`.
struct Region {
    Int3 first{0};
    Int3 end{0};

    [[nodiscard]] Grid grid() const { return {end - first}; }
    [[nodiscard]] bool holds(const Int3& node) const { return grid().holds(node - first); }
    /// The map blocks that it touches, as a region of blocks.
    [[nodiscard]] Region blocks() const;
};

/// The map blocks that a server has sent. Once frozen, it also remembers how each was at that moment.
class Map {
public:
    /// Told of each node in the region that becomes another, once the map is frozen.
    std::function<void(const Int3& node, uint16_t content)> on_change;

    /// Blocks outside `region` are kept only while there is room.
    void set_region(const Region& region) { region_ = region; }
    void freeze() { frozen_ = true; }

    /// Reads the block at `position`, in blocks. Throws InputError.
    void read_block(const Int3& position, ByteReader& in);
    void set_node(const Int3& node, uint16_t content, uint8_t param2);

    [[nodiscard]] const Region& region() const { return region_; }
    /// `kIgnore` where no block has come.
    [[nodiscard]] uint16_t content(const Int3& node) const;
    [[nodiscard]] size_t missing_blocks() const;
    /// The kinds of node that have been seen, anywhere.
    [[nodiscard]] const std::set<uint16_t>& seen() const { return seen_; }

    /// The region as it was when frozen. `ids` gains each kind of node in it, and each that came into it later.
    Schematic schematic(const NodeTypes& types, std::set<uint16_t>& ids) const;

private:
    static constexpr int kBlockVolume = kBlockSide * kBlockSide * kBlockSide;

    struct Nodes {
        std::array<uint16_t, kBlockVolume> content;
        std::array<uint8_t, kBlockVolume> param2;
    };
    struct Block {
        Nodes now;
        std::unique_ptr<Nodes> when_frozen;  ///< Null while the two are alike.
    };
    using Key = std::array<int, 3>;

    void change(Block& block, const Int3& node, uint16_t content, uint8_t param2);

    std::map<Key, Block> blocks_;
    std::set<uint16_t> seen_;
    std::set<uint16_t> placed_;
    Region region_;
    bool frozen_ = false;
};

}  // namespace squall::luanti
