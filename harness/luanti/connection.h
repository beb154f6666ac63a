#pragma once

#include <array>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "world/bytes.h"

namespace squall::luanti {

constexpr uint32_t kProtocolId = 0x4f457403;

/// The client's end of Luanti's reliable UDP. It touches no socket and no clock: datagrams and times are handed in.
class Connection {
public:
    /// Messages keep their order only within a channel. The numbers are those that Luanti's client uses.
    enum Channel : uint8_t { kPlay, kLogin, kBlocks, kChannelCount };

    /// Starts by asking for a peer id.
    Connection();

    void send(Channel channel, std::string_view message);
    /// For a short message that the caller repeats until it is answered.
    void send_unreliably(Channel channel, std::string_view message);
    /// Tells the server that we are leaving.
    void say_goodbye();
    /// What is due to go out at `now` seconds, resent packets included.
    std::vector<std::string> take_datagrams(double now);

    /// The messages that `datagram` completes, in order. A malformed datagram is dropped.
    /// Throws InputError when the server's unfinished messages outgrow `kMaxMessageBytes`.
    std::vector<std::string> receive(std::string_view datagram);

    [[nodiscard]] bool has_peer_id() const { return peer_id_ != 0; }
    [[nodiscard]] bool server_left() const { return server_left_; }

private:
    static constexpr uint16_t kFirstSequence = 65500;

    struct Unconfirmed {
        uint16_t sequence;
        std::string packet;
        double due = 0;
        bool confirmed = false;
    };
    struct Fragments {
        uint16_t count = 0;
        bool reliable = false;
        size_t cost = 0;
        std::map<uint16_t, std::string> pieces;
    };
    struct Lane {
        uint16_t next_out = kFirstSequence;
        uint16_t next_in = kFirstSequence;
        uint16_t next_group = kFirstSequence;
        std::deque<Unconfirmed> unconfirmed;
        std::vector<std::string> unreliable;
        std::map<uint16_t, std::string> early;
        std::map<uint16_t, Fragments> groups;
    };

    void receive_reliable(Lane& lane, ByteReader in, std::vector<std::string>& messages);
    void unwrap(Lane& lane, std::string_view packet, bool reliable, std::vector<std::string>& messages);
    void control(Lane& lane, ByteReader in);
    void add_fragment(Lane& lane, ByteReader in, bool reliable, std::vector<std::string>& messages);

    std::array<Lane, kChannelCount> lanes_;
    uint16_t peer_id_ = 0;
    bool server_left_ = false;
    size_t held_bytes_ = 0;
};

}  // namespace squall::luanti
