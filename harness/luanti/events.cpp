#include "luanti/events.h"

#include <fmt/core.h>

#include <array>

#include "base/text.h"
#include "stream/stream_writer.h"

namespace squall::luanti {
namespace {

constexpr size_t kMaxTextureBytes = 65535;
constexpr size_t kMaxPool = 1024;
constexpr size_t kFloatBytes = 4;
/// A tween starts with its style, its count of repeats and where in them it begins.
constexpr size_t kTweenHeadBytes = 7;

std::string vector_text(const glm::vec3& vector) {
    return fmt::format("[{},{},{}]", vector.x, vector.y, vector.z);
}

/// One number or three.
std::string read_value(ByteReader& in, size_t floats) {
    return floats == 1 ? fmt::format("{}", in.f32()) : vector_text(read_vector(in));
}

/// Alpha comes first on the wire and last in the text, where an opaque colour leaves it out.
std::string read_colour(ByteReader& in) {
    const uint8_t alpha = in.u8();
    const uint32_t high = in.u8();
    const uint32_t colour = high << 16U | in.u16();
    return alpha == 255 ? fmt::format("\"#{:06x}\"", colour) : fmt::format("\"#{:06x}{:02x}\"", colour, alpha);
}

std::string read_texture(ByteReader& in) {
    const std::string_view name = in.text32();
    if (name.size() > kMaxTextureBytes) throw InputError("a texture's name is too long");
    return std::string(name);
}

/// A minimum, a maximum and a bias.
constexpr size_t range_bytes(size_t floats) {
    return (2 * floats + 1) * kFloatBytes;
}

constexpr size_t tween_bytes(size_t value_bytes) {
    return kTweenHeadBytes + 2 * value_bytes;
}

/// Of a range that changes over the spawner's life, the stream holds the start.
std::string read_range(ByteReader& in, const char* key, size_t floats, int protocol) {
    const bool is_tween = protocol >= kFirstTweenProtocol;
    if (is_tween) in.take(kTweenHeadBytes);
    const std::string min = read_value(in, floats);
    const std::string max = read_value(in, floats);
    if (is_tween) in.take(kFloatBytes + range_bytes(floats));
    return fmt::format(R"("{}":{{"min":{},"max":{}}},)", key, min, max);
}

/// Passes a texture's flags, fading and scaling. Returns whether an animation follows its name.
bool skip_texture_style(ByteReader& in) {
    const bool animated = (in.u8() & 1U) != 0;
    in.take(tween_bytes(kFloatBytes) + tween_bytes(2 * kFloatBytes));
    return animated;
}

void skip_attractor(ByteReader& in) {
    constexpr int kNone = 0;
    constexpr int kPoint = 1;
    const int kind = in.u8();
    if (kind != kNone) in.take(tween_bytes(range_bytes(1)) + tween_bytes(3 * kFloatBytes) + 3);
    if (kind > kPoint) in.take(tween_bytes(3 * kFloatBytes) + 2);
}

/// The texture pool comes last, behind all that Minetest 5.6 added and a stream does not hold.
std::vector<std::string> read_pool(ByteReader& in, int protocol) {
    constexpr size_t kObjectAndNodeBytes = 5;
    if (in.rest().size() <= kObjectAndNodeBytes) return {};
    in.take(kObjectAndNodeBytes);
    if (protocol < kFirstTweenProtocol) in.take(5 * kFloatBytes + 3 * range_bytes(3) + 2 * range_bytes(1));
    if (skip_texture_style(in)) read_animation(in);
    in.take(2 * tween_bytes(range_bytes(3)) + tween_bytes(range_bytes(1)));  // Drag, jitter and bounce.
    skip_attractor(in);
    in.take(tween_bytes(range_bytes(3)));  // The radius.
    std::vector<std::string> pool(std::min<size_t>(in.u16(), kMaxPool));
    for (std::string& texture : pool) {
        const bool animated = skip_texture_style(in);
        texture = read_texture(in);
        if (animated) read_animation(in);
    }
    return pool;
}

struct Flags {
    bool collisiondetection = false;
    bool vertical = false;
    bool collision_removal = false;
    int glow = 0;

    [[nodiscard]] std::string text() const {
        return fmt::format(R"("vertical":{},"collisiondetection":{},"collision_removal":{},"glow":{})", vertical,
                           collisiondetection, collision_removal, glow);
    }
};

/// What spawners and particles start with, and how many floats each has.
constexpr std::array<std::pair<const char*, size_t>, 5> kMotion{
    {{"pos", 3}, {"vel", 3}, {"acc", 3}, {"exptime", 1}, {"size", 1}}};

}  // namespace

Spawner read_spawner(ByteReader& in, int protocol) {
    Spawner spawner;
    spawner.amount = in.u16();
    spawner.seconds = in.f32();
    for (const auto& [key, floats] : kMotion) spawner.fields += read_range(in, key, floats, protocol);
    Flags flags{in.flag()};
    const std::string texture = read_texture(in);
    spawner.id = in.u32();
    flags.vertical = in.flag();
    flags.collision_removal = in.flag();
    spawner.object = in.u16();
    read_animation(in);
    flags.glow = in.u8();
    spawner.textures = read_pool(in, protocol);

    spawner.fields += R"("texture":)" + json_string(texture) + ",";
    std::vector<std::string> quoted = spawner.textures;
    for (std::string& name : quoted) name = json_string(name);
    if (!quoted.empty()) spawner.fields += R"("texpool":[)" + join(quoted, ",") + "],";
    spawner.fields += flags.text();
    spawner.textures.push_back(texture);
    return spawner;
}

std::string Spawner::event(double age, const std::string& attached) const {
    const double share_left = seconds > 0 ? 1 - age / seconds : 1;
    if (share_left <= 0) return "";
    return fmt::format(R"("event":"add_spawner","id":{},"amount":{},"time":{},{}{})", id,
                       std::round(amount * share_left), static_cast<float>(seconds * share_left),
                       attached.empty() ? "" : R"("attached":)" + attached + ",", fields);
}

Particle read_particle(ByteReader& in) {
    Particle particle{R"("event":"add_particle",)"};
    for (const auto& [key, floats] : kMotion) particle.event += fmt::format(R"("{}":{},)", key, read_value(in, floats));
    Flags flags{in.flag()};
    particle.texture = read_texture(in);
    flags.vertical = in.flag();
    flags.collision_removal = in.flag();
    read_animation(in);
    flags.glow = in.u8();
    particle.event += R"("texture":)" + json_string(particle.texture) + "," + flags.text();
    return particle;
}

Clock read_clock(ByteReader& in) {
    return Clock{in.u16() / 24000.0, in.f32()};
}

std::string Clock::event(double age) const {
    constexpr double kSecondsInDay = 86400;
    return fmt::format(R"("event":"time_of_day","value":{:.5f},"speed":{})",
                       glm::fract(value + age * speed / kSecondsInDay), speed);
}

std::string read_sky(ByteReader& in) {
    const std::string base = read_colour(in);
    const std::string_view type = in.text16();
    std::string event =
        fmt::format(R"("event":"set_sky","type":{},"base_color":{},"clouds":{})", json_string(type), base, in.flag());
    if (type != "regular") return event;
    in.take(8);  // The fog's tints, and their type.
    in.text16();
    std::vector<std::string> colours{"day_sky",   "day_horizon",   "dawn_sky", "dawn_horizon",
                                     "night_sky", "night_horizon", "indoors"};
    for (std::string& colour : colours) colour = fmt::format(R"("{}":{})", colour, read_colour(in));
    return event + R"(,"sky_color":{)" + join(colours, ",") + "}";
}

std::string read_clouds(ByteReader& in) {
    std::string event = R"("event":"set_clouds","density":)" + read_value(in, 1);
    for (const char* key : {"color", "ambient"}) event += fmt::format(R"(,"{}":{})", key, read_colour(in));
    for (const char* key : {"height", "thickness"}) event += fmt::format(R"(,"{}":{})", key, in.f32());
    const float eastward = in.f32();
    return event + fmt::format(R"(,"speed":[{},{}])", eastward, in.f32());
}

std::string read_day_night_ratio(ByteReader& in) {
    const bool overrides = in.flag();
    const double ratio = in.u16() / 65535.0;
    return R"("event":"day_night_ratio","value":)" + (overrides ? fmt::format("{:.4f}", ratio) : "null");
}

std::string player_event(const PlayerPose& pose) {
    return fmt::format(R"("event":"player","pos":{},"yaw":{},"pitch":{})", vector_text(pose.feet),
                       static_cast<float>(pose.yaw_degrees), static_cast<float>(pose.pitch_degrees));
}

std::string body_event(uint16_t id, const Vec3& feet) {
    return fmt::format(R"("event":"body","id":{},"pos":{})", id, vector_text(feet));
}

std::string node_event(const Int3& node, const std::string& name) {
    return fmt::format(R"("event":"set_node","pos":{},"name":{})", vector_text(node), json_string(name));
}

std::string ending_event(const char* name, uint32_t id) {
    return fmt::format(R"("event":"{}","id":{})", name, id);
}

}  // namespace squall::luanti
