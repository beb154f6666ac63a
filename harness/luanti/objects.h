#pragma once

#include <map>

#include "luanti/journal.h"
#include "luanti/protocol.h"

namespace squall::luanti {

/// The players, creatures and items round us. Each that moves by itself is a body in the journal.
class Objects {
public:
    Objects(std::string player_name, Journal& journal) : player_name_(std::move(player_name)), journal_(journal) {}

    void on_removed_and_added(ByteReader& in);
    void on_messages(ByteReader& in);

    /// Until our own object has come, a spawner on the player cannot be told from one on a creature.
    [[nodiscard]] bool knows_player() const { return player_id_ != 0; }
    /// The JSON for a spawner's `attached`, or "" for object 0. What rides on another object counts as that one.
    [[nodiscard]] std::string attachment(uint16_t id) const;

private:
    struct Object {
        Vec3 position{0};
        double feet_offset = 0;
        uint16_t parent = 0;
        bool is_body = false;  ///< The journal holds it.
    };

    void add(uint16_t id, ByteReader in);
    static bool apply(Object& object, ByteReader in);
    void publish(uint16_t id, Object& object, bool exists);

    std::string player_name_;
    Journal& journal_;
    std::map<uint16_t, Object> objects_;
    uint16_t player_id_ = 0;
};

}  // namespace squall::luanti
