#pragma once

#include <map>
#include <set>
#include <string>

#include "luanti/protocol.h"
#include "world/node_definition.h"

namespace squall::luanti {

constexpr uint16_t kAir = 126;
constexpr uint16_t kIgnore = 127;

/// A server's node definitions, by id. A game has thousands, so each is decoded only when it is asked for.
class NodeTypes {
public:
    /// Throws InputError.
    void read(ByteReader& in, int protocol);

    [[nodiscard]] bool has_arrived() const { return has_arrived_; }
    /// "unknown" for an id that the server did not define.
    [[nodiscard]] std::string name(uint16_t id) const;
    /// A definition that cannot be decoded is a plain cube.
    [[nodiscard]] NodeDefinition definition(uint16_t id) const;
    /// Whether the server defined `id`, in a way that can be decoded.
    [[nodiscard]] bool is_known(uint16_t id) const;
    /// The text of `nodes.json` for `ids`, which `parse_node_file` always accepts.
    [[nodiscard]] std::string node_file(const Int3& origin, const std::set<uint16_t>& ids) const;

private:
    [[nodiscard]] std::string entry(uint16_t id, const std::set<uint16_t>& present) const;

    std::map<uint16_t, std::string> encoded_;
    bool has_arrived_ = false;
};

}  // namespace squall::luanti
