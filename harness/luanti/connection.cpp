#include "luanti/connection.h"

#include <fmt/core.h>

#include "luanti/protocol.h"

namespace squall::luanti {
namespace {

enum Type : uint8_t { kControl, kWhole, kFragment, kReliable };
enum Control : uint8_t { kAck, kSetPeerId, kPing, kDisconnect };

constexpr size_t kMaxPieceBytes = 490;  // With its headers, a datagram stays within Luanti's 512.
constexpr size_t kWindow = 32;
constexpr double kResendSeconds = 0.2;
constexpr size_t kMaxUnreliableGroups = 64;
/// What holding a packet costs beside its bytes, so that empty ones are not free.
constexpr size_t kPacketCost = 96;

}  // namespace

Connection::Connection() {
    send(kPlay, ByteWriter().u16(0).bytes);
}

void Connection::send(Channel channel, std::string_view message) {
    Lane& lane = lanes_[channel];
    const size_t count = (message.size() + kMaxPieceBytes - 1) / kMaxPieceBytes;
    const uint16_t group = count > 1 ? lane.next_group++ : 0;
    for (size_t i = 0; i < count; ++i) {
        ByteWriter packet;
        packet.u8(kReliable).u16(lane.next_out).u8(count > 1 ? kFragment : kWhole);
        if (count > 1) packet.u16(group).u16(count).u16(i);
        lane.unconfirmed.push_back(
            {lane.next_out++, packet.raw(message.substr(i * kMaxPieceBytes, kMaxPieceBytes)).bytes});
    }
}

void Connection::send_unreliably(Channel channel, std::string_view message) {
    lanes_[channel].unreliable.push_back(ByteWriter().u8(kWhole).raw(message).bytes);
}

void Connection::say_goodbye() {
    // Nothing confirms it, and while the server misses it the name stays taken.
    for (Lane& lane : lanes_) lane.unreliable.push_back(ByteWriter().u8(kControl).u8(kDisconnect).bytes);
}

std::vector<std::string> Connection::take_datagrams(double now) {
    std::vector<std::string> datagrams;
    for (size_t channel = 0; channel < lanes_.size(); ++channel) {
        Lane& lane = lanes_[channel];
        const auto emit = [&](const std::string& packet) {
            datagrams.push_back(ByteWriter().u32(kProtocolId).u16(peer_id_).u8(channel).raw(packet).bytes);
        };
        for (size_t i = 0; i < std::min(kWindow, lane.unconfirmed.size()); ++i) {
            Unconfirmed& waiting = lane.unconfirmed[i];
            if (waiting.confirmed || waiting.due > now) continue;
            emit(waiting.packet);
            waiting.due = now + kResendSeconds;
        }
        for (const std::string& packet : lane.unreliable) emit(packet);
        lane.unreliable.clear();
    }
    return datagrams;
}

std::vector<std::string> Connection::receive(std::string_view datagram) {
    constexpr size_t kShortest = 10;  // The header, and enough of any packet to tell what it is.
    std::vector<std::string> messages;
    if (datagram.size() < kShortest - 1) return messages;
    ByteReader in(datagram);
    const uint32_t id = in.u32();
    in.u16();
    const uint8_t channel = in.u8();
    if (id != kProtocolId || channel >= kChannelCount) return messages;
    if (in.rest()[0] != kReliable) {
        unwrap(lanes_[channel], in.rest(), false, messages);
    } else if (datagram.size() > kShortest) {
        receive_reliable(lanes_[channel], ByteReader(in.rest().substr(1)), messages);
    }
    if (held_bytes_ > kMaxMessageBytes)
        throw InputError(fmt::format("the server sent over {} bytes of unfinished messages", kMaxMessageBytes));
    return messages;
}

void Connection::receive_reliable(Lane& lane, ByteReader in, std::vector<std::string>& messages) {
    const uint16_t sequence = in.u16();
    // A repeat is confirmed too: it may be our first answer that was lost.
    lane.unreliable.push_back(ByteWriter().u8(kControl).u8(kAck).u16(sequence).bytes);
    if (static_cast<int16_t>(sequence - lane.next_in) < 0) return;
    if (lane.early.try_emplace(sequence, in.rest()).second) held_bytes_ += in.rest().size() + kPacketCost;
    while (const auto next = lane.early.extract(lane.next_in)) {
        ++lane.next_in;
        held_bytes_ -= next.mapped().size() + kPacketCost;
        unwrap(lane, next.mapped(), true, messages);
    }
}

void Connection::unwrap(Lane& lane, std::string_view packet, bool reliable, std::vector<std::string>& messages) try {
    ByteReader in(packet);
    switch (in.u8()) {
        case kControl: control(lane, in); break;
        case kWhole: messages.emplace_back(in.rest()); break;
        case kFragment: add_fragment(lane, in, reliable, messages); break;
        default: break;
    }
} catch (const InputError&) {
    return;  // It was cut short, and is dropped.
}

void Connection::control(Lane& lane, ByteReader in) {
    const uint8_t kind = in.u8();
    if (kind == kDisconnect) server_left_ = true;
    if (kind == kSetPeerId && peer_id_ == 0) peer_id_ = in.u16();
    if (kind != kAck || lane.unconfirmed.empty()) return;
    const uint16_t place = in.u16() - lane.unconfirmed.front().sequence;
    if (place < lane.unconfirmed.size()) lane.unconfirmed[place].confirmed = true;
    while (!lane.unconfirmed.empty() && lane.unconfirmed.front().confirmed) lane.unconfirmed.pop_front();
}

void Connection::add_fragment(Lane& lane, ByteReader in, bool reliable, std::vector<std::string>& messages) {
    const uint16_t number = in.u16();
    const uint16_t count = in.u16();
    const uint16_t index = in.u16();
    if (index >= count) return;
    // The rest of an unreliable message may never come.
    if (lane.groups.size() > kMaxUnreliableGroups && !reliable) {
        std::erase_if(lane.groups, [&](const auto& entry) {
            if (!entry.second.reliable) held_bytes_ -= entry.second.cost;
            return !entry.second.reliable;
        });
    }
    Fragments& group = lane.groups[number];
    if (group.count != count || group.reliable != reliable) {
        held_bytes_ -= group.cost;
        group = {count, reliable};
    }
    if (!group.pieces.try_emplace(index, in.rest()).second) return;
    group.cost += in.rest().size() + kPacketCost;
    held_bytes_ += in.rest().size() + kPacketCost;
    if (group.pieces.size() < count) return;
    std::string& whole = messages.emplace_back();
    for (const auto& [place, piece] : group.pieces) whole += piece;
    held_bytes_ -= group.cost;
    lane.groups.erase(number);
}

}  // namespace squall::luanti
