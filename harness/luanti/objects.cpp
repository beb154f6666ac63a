#include "luanti/objects.h"

#include "luanti/events.h"

namespace squall::luanti {

void Objects::on_removed_and_added(ByteReader& in) {
    for (int count = in.u16(); count > 0; --count) {
        if (auto gone = objects_.extract(in.u16())) publish(gone.key(), gone.mapped(), false);
    }
    for (int count = in.u16(); count > 0; --count) {
        const uint16_t id = in.u16();
        in.u8();  // Its type: all are alike to a client.
        add(id, ByteReader(in.text32()));
    }
}

void Objects::add(uint16_t id, ByteReader in) {
    in.u8();
    const std::string_view name = in.text16();
    if (in.flag() && name == player_name_) player_id_ = id;
    in.u16();
    Object& object = objects_[id];
    object.position = read_position(in);
    in.take(14);  // Its rotation and health.
    for (int count = in.u8(); count > 0; --count) apply(object, ByteReader(in.text32()));
    publish(id, object, true);
}

void Objects::on_messages(ByteReader& in) {
    while (!in.empty()) {
        const auto found = objects_.find(in.u16());
        const ByteReader message(in.text16());
        if (found != objects_.end() && apply(found->second, message)) publish(found->first, found->second, true);
    }
}

/// Returns whether the object's feet or parent changed.
bool Objects::apply(Object& object, ByteReader in) {
    enum Command : uint8_t { kProperties = 0, kPosition = 1, kAttach = 8 };
    const Object before = object;
    switch (in.u8()) {
        case kProperties:
            in.take(8);  // Up to the collision box, which is in nodes.
            object.feet_offset = read_vector(in).y;
            break;
        case kPosition: object.position = read_position(in); break;
        case kAttach: object.parent = in.u16(); break;
        default: break;
    }
    return object.position != before.position || object.feet_offset != before.feet_offset ||
           object.parent != before.parent;
}

void Objects::publish(uint16_t id, Object& object, bool exists) {
    const Journal::Key key{Journal::Topic::kBody, id};
    const bool is_body = exists && id != player_id_ && object.parent == 0;
    if (is_body) {
        journal_.set(key, body_event(id, object.position + Vec3(0, object.feet_offset, 0)));
    } else if (object.is_body) {
        journal_.end(key, ending_event("remove_body", id));
    }
    object.is_body = is_body;
}

std::string Objects::attachment(uint16_t id) const {
    constexpr int kMaxRiders = 16;
    if (id == 0) return "";
    for (int step = 0; step < kMaxRiders && id != player_id_; ++step) {
        const auto found = objects_.find(id);
        if (found == objects_.end() || found->second.parent == 0) break;
        id = found->second.parent;
    }
    return id == player_id_ ? R"("player")" : std::to_string(id);
}

}  // namespace squall::luanti
