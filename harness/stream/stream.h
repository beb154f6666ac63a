#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/math.h"

// Events have the names, units and defaults of Luanti's Lua API: nodes, seconds and degrees, in Luanti's axes.
namespace squall {

constexpr double kMaxReplaySeconds = 86400;
constexpr double kMaxCoordinate = 1e5;

/// `min` may exceed `max`, as it does in real streams.
template <typename T>
struct Range {
    T min{0};
    T max{0};

    [[nodiscard]] T middle() const { return (min + max) * 0.5; }
    [[nodiscard]] T extent() const { return glm::abs(max - min); }
};

/// Yaw 0 faces +z and 90 faces -x. Positive pitch looks down.
struct PlayerPose {
    Vec3 feet{0};
    double yaw_degrees = 0;
    double pitch_degrees = 0;

    [[nodiscard]] Vec3 eye() const { return feet + Vec3(0, 1.625, 0); }
    [[nodiscard]] Vec3 look() const;
};

/// What spawners and single particles share. A single particle's ranges hold one value.
struct Particles {
    enum class Blend : uint8_t { kAlpha, kAdd, kSubtract };

    Range<Vec3> pos, vel, acc;
    Range<double> exptime{1, 1};
    Range<double> size{1, 1};  ///< In tenths of a node.
    std::string texture;
    std::vector<std::string> texpool;
    bool vertical = false;
    bool collisiondetection = false;
    bool collision_removal = false;
    int glow = 0;
    Blend blend = Blend::kAlpha;
};

struct AddSpawner {
    enum class Attached { kNo, kPlayer, kBody };

    int64_t id = 0;
    double amount = 1;  ///< A second when `time` is 0, else in all.
    double time = 1;
    Attached attached = Attached::kNo;
    int64_t body = 0;
    Particles particles;
};

struct DeleteSpawner {
    int64_t id = 0;
};

struct AddParticle {
    Particles particle;
};

/// Colours are sRGB-encoded. A plain or skybox sky has its base colour in all six.
struct SetSky {
    struct Dome {
        Vec3 sky, horizon;
    };

    Dome day{rgb(0x61b5f5), rgb(0x90d3f6)};
    Dome dawn{rgb(0xb4bafa), rgb(0xbac1f0)};
    Dome night{rgb(0x006bff), rgb(0x4090ff)};
    bool clouds = true;
};

struct SetClouds {
    double density = 0.4;
    Vec3 colour = rgb(0xf0f0ff);
    double height = 120;
    Vec2 speed{0, -2};  ///< Along x and z.
};

struct TimeOfDay {
    double value = 0.5;  ///< 0 is midnight and 0.5 noon.
    double speed = 72;   ///< Game seconds a second.
};

struct DayNightRatio {
    std::optional<double> value;  ///< Empty gives the light back to the time of day.
};

struct MoveBody {
    int64_t id = 0;
    Vec3 feet{0};
};

struct RemoveBody {
    int64_t id = 0;
};

struct SetNode {
    Int3 pos{0};
    std::string name;
};

struct Punch {
    Vec3 pos{0};
    Vec3 dir{0};
};

struct Impact {
    Vec3 pos{0};
    double amplitude = 1;
};

struct SetWeather {
    std::string preset;
    std::optional<double> blend_seconds;
    bool settled = false;
};

struct Event {
    double t = 0;
    std::variant<PlayerPose, AddSpawner, DeleteSpawner, AddParticle, SetSky, SetClouds, TimeOfDay, DayNightRatio,
                 MoveBody, RemoveBody, SetNode, Punch, Impact, SetWeather>
        what;
    int line = 1;  ///< In its file.

    /// As the file spells it: "add_spawner".
    [[nodiscard]] const std::string& name() const;
};

struct Stream {
    std::string source;
    std::vector<Event> events;  ///< In time order.

    [[nodiscard]] double last_seconds() const { return events.empty() ? 0 : events.back().t; }
};

/// Reads the JSON Lines in `text`. Throws InputError at a place in `path`.
Stream parse_stream(std::string_view text, const std::string& path);

}  // namespace squall
