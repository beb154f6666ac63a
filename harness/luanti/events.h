#pragma once

#include <string>
#include <vector>

#include "luanti/protocol.h"
#include "stream/stream.h"

// Messages become events as text, in the form that StreamWriter takes, so that a stream keeps what the server
// sent even where a replay has no use for it. Each reader throws InputError, and ignores bytes that newer servers add.
namespace squall::luanti {

struct Spawner {
    uint32_t id = 0;
    double amount = 0;
    float seconds = 0;    ///< 0 when it runs until it is deleted.
    uint16_t object = 0;  ///< What it is attached to, or 0.
    std::string fields;   ///< The rest of its event.
    std::vector<std::string> textures;

    /// Its event when it has run for `age` seconds, or "" when it has run out. `attached` is JSON, or "".
    [[nodiscard]] std::string event(double age, const std::string& attached) const;
};

struct Particle {
    std::string event;
    std::string texture;
};

struct Clock {
    double value = 0;
    float speed = 0;

    /// Its event `age` seconds after it came.
    [[nodiscard]] std::string event(double age) const;
};

Spawner read_spawner(ByteReader& in, int protocol);
Particle read_particle(ByteReader& in);
Clock read_clock(ByteReader& in);
std::string read_sky(ByteReader& in);
std::string read_clouds(ByteReader& in);
std::string read_day_night_ratio(ByteReader& in);

std::string player_event(const PlayerPose& pose);
std::string body_event(uint16_t id, const Vec3& feet);
std::string node_event(const Int3& node, const std::string& name);
/// "delete_spawner" or "remove_body".
std::string ending_event(const char* name, uint32_t id);

}  // namespace squall::luanti
