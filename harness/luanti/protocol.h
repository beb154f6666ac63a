#pragma once

#include <string>

#include "base/math.h"
#include "world/bytes.h"

// The numbers of Luanti's network protocol, and the values that many of its messages share.
namespace squall::luanti {

constexpr int kOldestProtocol = 40;  // Minetest 5.5, the first to pack map blocks with zstd.
constexpr int kNewestProtocol = 51;  // Luanti 5.15.
constexpr int kBlockFormat = 29;
constexpr int kFirstTweenProtocol = 42;  // Spawners change their layout.
constexpr int kFirstZstdProtocol = 48;   // Definitions and media are packed with zstd.

/// Players, objects and node boxes are measured in tenths of a node.
constexpr double kUnitsPerNode = 10;
/// The most that a message may hold, packed or unpacked.
constexpr size_t kMaxMessageBytes = size_t{64} << 20U;

enum class ToClient : uint16_t {
    kHello = 0x02,
    kAuthAccept = 0x03,
    kAccessDenied = 0x0a,
    kBlock = 0x20,
    kAddNode = 0x21,
    kRemoveNode = 0x22,
    kTimeOfDay = 0x29,
    kChat = 0x2f,
    kObjects = 0x31,
    kObjectMessages = 0x32,
    kMovePlayer = 0x34,
    kDeathScreen = 0x37,
    kMedia = 0x38,
    kNodeDefinitions = 0x3a,
    kMediaList = 0x3c,
    kShowForm = 0x44,
    kParticle = 0x46,
    kAddSpawner = 0x47,
    kSky = 0x4f,
    kDayNightRatio = 0x50,
    kDeleteSpawner = 0x53,
    kClouds = 0x54,
    kMovePlayerBy = 0x5d,
    kSrpChallenge = 0x60,
    kParticleBatch = 0x64,
};

enum class ToServer : uint16_t {
    kInit = 0x02,
    kInit2 = 0x11,
    kPlayerPosition = 0x23,
    kGotBlocks = 0x24,
    kChat = 0x32,
    kRespawn = 0x38,
    kFormFields = 0x3c,
    kRequestMedia = 0x40,
    kReady = 0x43,
    kRegister = 0x50,
    kSrpStart = 0x51,
    kSrpProof = 0x52,
};

/// A message with its command written, for the body to follow.
template <typename Command>
ByteWriter message(Command command) {
    return ByteWriter().u16(static_cast<uint16_t>(command));
}

inline glm::vec3 read_vector(ByteReader& in) {
    return glm::vec3{in.f32(), in.f32(), in.f32()};
}

/// In nodes.
inline Vec3 read_position(ByteReader& in) {
    return Vec3(read_vector(in)) / kUnitsPerNode;
}

inline Int3 read_lattice_point(ByteReader& in) {
    return Int3{in.s16(), in.s16(), in.s16()};
}

/// A tile's or a particle's animation.
struct Animation {
    enum class Type : uint8_t { kNone, kVertical, kSheet };

    Type type = Type::kNone;
    Int2 layout{1};
};

inline Animation read_animation(ByteReader& in) {
    Animation animation{static_cast<Animation::Type>(in.u8())};
    if (animation.type == Animation::Type::kVertical) {
        animation.layout = Int2{in.u16(), in.u16()};
    } else if (animation.type == Animation::Type::kSheet) {
        animation.layout = Int2{in.u8(), in.u8()};
    } else {
        return {};
    }
    in.f32();  // Its length.
    return animation;
}

/// The bytes of a zstd stream or, if not `is_zstd`, a zlib one. Throws InputError.
std::string unpacked(std::string_view packed, bool is_zstd = true, size_t max_bytes = kMaxMessageBytes);

/// Chat is UTF-16 on the wire and UTF-8 here. Reading drops the escapes for colour and translation.
std::string read_chat_text(ByteReader& in);
/// Throws InputError when `text` is not UTF-8, or is too long for a message.
std::string chat_message(const std::string& text);

}  // namespace squall::luanti
