#include "stream/stream.h"

#include <fmt/core.h>

#include <array>
#include <exception>
#include <span>

#include "base/document.h"
#include "base/parallel.h"
#include "base/text.h"

namespace squall {
namespace {

constexpr size_t kMaxLineBytes = size_t{1} << 20U;
constexpr size_t kMaxEvents = 5'000'000;
constexpr Limits kCoordinate{-kMaxCoordinate, kMaxCoordinate};
constexpr Limits kAnyNumber{-1e9, 1e9};
constexpr Limits kId{0, 4294967295.0};
constexpr Limits kShare{0, 1};

using Payload = decltype(Event::what);

const std::vector<std::string>& event_names() {
    static const std::vector<std::string> kNames{
        "player",          "add_spawner", "delete_spawner", "add_particle", "set_sky", "set_clouds", "time_of_day",
        "day_night_ratio", "body",        "remove_body",    "set_node",     "punch",   "impact",     "set_weather"};
    return kNames;
}

void read_value(const Item& item, Vec3& value) {
    value = item.as_vec3(kCoordinate);
}

void read_value(const Item& item, double& value) {
    value = item.as_number(kAnyNumber);
}

/// `{"min", "max"}`, or as in Lua one value for both.
template <typename T>
void read_range(const Item* item, Range<T>& range) {
    if (item == nullptr) return;
    if (item->kind != Item::Kind::kTable) {
        read_value(*item, range.min);
        range.max = range.min;
        return;
    }
    Fields ends(*item);
    read_value(ends.require("min"), range.min);
    read_value(ends.require("max"), range.max);
    ends.finish();
}

Particles read_particles(Fields& fields) {
    Particles particles;
    read_range(fields.find("pos"), particles.pos);
    read_range(fields.find("vel"), particles.vel);
    read_range(fields.find("acc"), particles.acc);
    read_range(fields.find("exptime"), particles.exptime);
    read_range(fields.find("size"), particles.size);
    particles.texture = fields.text("texture");
    if (const Item* pool = fields.find("texpool")) {
        for (const Item& texture : pool->as_list()) particles.texpool.push_back(texture.as_text());
    }
    particles.vertical = fields.flag("vertical", false);
    particles.collisiondetection = fields.flag("collisiondetection", false);
    particles.collision_removal = fields.flag("collision_removal", false);
    particles.glow = static_cast<int>(fields.number("glow", {0, 255}, 0));
    if (const Item* blend = fields.find("blend"))
        particles.blend = static_cast<Particles::Blend>(blend->as_choice({"alpha", "add", "sub"}));
    return particles;
}

int64_t read_id(Fields& fields) {
    return fields.require("id").as_integer(kId);
}

Vec3 read_pos(Fields& fields) {
    return fields.require("pos").as_vec3(kCoordinate);
}

void read_colour(Fields& fields, std::string_view key, Vec3& colour) {
    if (const Item* item = fields.find(key)) colour = item->as_colour();
}

Payload read_spawner(Fields& fields) {
    AddSpawner spawner;
    spawner.id = read_id(fields);
    spawner.amount = fields.number("amount", {0, 1e9}, spawner.amount);
    spawner.time = fields.number("time", {0, 1e9}, spawner.time);
    if (const Item* attached = fields.find("attached"); attached != nullptr && attached->kind != Item::Kind::kNull) {
        if (attached->kind == Item::Kind::kNumber) {
            spawner.attached = AddSpawner::Attached::kBody;
            spawner.body = attached->as_integer(kId);
        } else if (attached->text == "player") {
            spawner.attached = AddSpawner::Attached::kPlayer;
        } else {
            attached->expected(R"("player" or the id of a body)");
        }
    }
    spawner.particles = read_particles(fields);
    return spawner;
}

Payload read_sky(Fields& fields) {
    SetSky sky;
    const Item* type = fields.find("type");
    const bool regular = type == nullptr || type->as_choice({"regular", "plain", "skybox"}) == 0;
    Vec3 base(1);
    read_colour(fields, "base_color", base);
    sky.clouds = fields.flag("clouds", true);
    if (const Item* table = fields.find("sky_color")) {
        Fields colours(*table);
        read_colour(colours, "day_sky", sky.day.sky);
        read_colour(colours, "day_horizon", sky.day.horizon);
        read_colour(colours, "dawn_sky", sky.dawn.sky);
        read_colour(colours, "dawn_horizon", sky.dawn.horizon);
        read_colour(colours, "night_sky", sky.night.sky);
        read_colour(colours, "night_horizon", sky.night.horizon);
        Vec3 indoors(0);  // Luanti's stand-in for a sky it cannot see. We draw the real one through the door.
        read_colour(colours, "indoors", indoors);
        colours.finish();
    }
    if (!regular) sky.day = sky.dawn = sky.night = {base, base};
    return sky;
}

Payload read_clouds(Fields& fields) {
    SetClouds clouds;
    clouds.density = glm::clamp(fields.number("density", kAnyNumber, clouds.density), 0.0, 1.0);
    read_colour(fields, "color", clouds.colour);
    clouds.height = fields.number("height", kCoordinate, clouds.height);
    if (const Item* speed = fields.find("speed")) {
        clouds.speed = {speed->as_list(2)[0].as_number(kCoordinate), speed->items[1].as_number(kCoordinate)};
    }
    // These shape Luanti's boxes of cloud. Ours are a layer, so they are checked and not kept.
    Vec3 ambient(0);
    read_colour(fields, "ambient", ambient);
    fields.number("thickness", kAnyNumber, 0);
    return clouds;
}

Payload read_ratio(Fields& fields) {
    const Item* value = fields.find("value");
    if (value == nullptr || value->kind == Item::Kind::kNull) return DayNightRatio{};
    return DayNightRatio{value->as_number(kShare)};
}

Payload read_weather(Fields& fields) {
    SetWeather weather{fields.require("preset").as_text(), std::nullopt, fields.flag("settled", false)};
    if (const Item* blend = fields.find("blend_seconds"))
        weather.blend_seconds = blend->as_number({0, kMaxReplaySeconds});
    return weather;
}

/// In the order of `event_names`.
constexpr std::array<Payload (*)(Fields&), std::variant_size_v<Payload>> kReaders{
    [](Fields& f) -> Payload {
        return PlayerPose{read_pos(f), f.number("yaw", kAnyNumber, 0), f.number("pitch", {-90, 90}, 0)};
    },
    read_spawner,
    [](Fields& f) -> Payload { return DeleteSpawner{read_id(f)}; },
    [](Fields& f) -> Payload { return AddParticle{read_particles(f)}; },
    read_sky,
    read_clouds,
    [](Fields& f) -> Payload {
        return TimeOfDay{f.require("value").as_number(kShare), f.number("speed", kAnyNumber, 72)};
    },
    read_ratio,
    [](Fields& f) -> Payload {
        return MoveBody{read_id(f), read_pos(f)};
    },
    [](Fields& f) -> Payload { return RemoveBody{read_id(f)}; },
    [](Fields& f) -> Payload {
        return SetNode{node_at(read_pos(f)), f.require("name").as_text()};
    },
    [](Fields& f) -> Payload {
        return Punch{read_pos(f), f.require("dir").as_vec3(kCoordinate)};
    },
    [](Fields& f) -> Payload {
        return Impact{read_pos(f), f.number("amplitude", kAnyNumber, 1)};
    },
    read_weather,
};

Event read_event(const Item& line, double previous_seconds) {
    Fields fields(line);
    const Item& time = fields.require("t");
    if (time.as_number({0, kMaxReplaySeconds}) < previous_seconds) {
        time.fail(
            fmt::format("events must be in time order, but t = {} follows t = {}", time.number, previous_seconds));
    }
    Event event{time.number, kReaders[fields.require("event").as_choice(event_names())](fields), line.line};
    fields.finish();
    return event;
}

struct Line {
    std::string_view text;
    int number;

    [[nodiscard]] Item parse(const std::shared_ptr<const std::string>& path) const {
        if (text.size() > kMaxLineBytes)
            throw InputError({*path, number},
                             fmt::format("the line has {} bytes; the limit is {}", text.size(), kMaxLineBytes));
        return parse_json(text, path, number);
    }
};

/// The lines that are not blank: the header, and as many events as are allowed.
std::vector<Line> lines_of(std::string_view text, const std::string& path) {
    std::vector<Line> lines;
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (line.find_first_not_of(" \t\r") == std::string_view::npos) continue;
        if (lines.size() > kMaxEvents)
            throw InputError({path, number}, fmt::format("a stream may hold at most {} events", kMaxEvents));
        lines.push_back({line, number});
    }
    return lines;
}

/// Appends the events of `lines`, reading a batch on each core. The fault that is thrown is the file's first.
void read_events(std::span<const Line> lines, const std::string& path, std::vector<Event>& events) {
    constexpr size_t kBatch = 4096;
    const size_t known = events.size();
    const double known_seconds = known == 0 ? 0 : events.back().t;
    events.resize(known + lines.size());
    std::vector<std::exception_ptr> faults((lines.size() + kBatch - 1) / kBatch);
    parallel_for(static_cast<int>(faults.size()), [&](size_t batch) {
        const auto own_path = std::make_shared<const std::string>(path);  // So that no two cores share its count.
        const size_t first = batch * kBatch;
        try {
            double seconds = batch == 0 ? known_seconds : read_event(lines[first - 1].parse(own_path), 0).t;
            for (size_t i = first; i < std::min(first + kBatch, lines.size()); ++i) {
                events[known + i] = read_event(lines[i].parse(own_path), seconds);
                seconds = events[known + i].t;
            }
        } catch (const InputError&) {
            faults[batch] = std::current_exception();
        }
    });
    for (const std::exception_ptr& fault : faults) {
        if (fault) std::rethrow_exception(fault);
    }
}

}  // namespace

Vec3 PlayerPose::look() const {
    const double yaw = radians(yaw_degrees);
    const double pitch = radians(pitch_degrees);
    return {-std::sin(yaw) * std::cos(pitch), -std::sin(pitch), std::cos(yaw) * std::cos(pitch)};
}

const std::string& Event::name() const {
    return event_names()[what.index()];
}

Stream parse_stream(std::string_view text, const std::string& path) {
    const std::vector<Line> lines = lines_of(without_byte_order_mark(text), path);
    if (lines.empty())
        throw InputError({path}, R"(the file is empty; a stream starts {"format":"squall-stream","version":1})");
    const Item first = lines[0].parse(std::make_shared<const std::string>(path));
    Fields header(first);
    header.require_format("squall-stream", 1);
    Stream stream{header.text("source")};
    header.finish();
    // A round at a time, so that a long file with an early fault is refused at once.
    constexpr size_t kRound = size_t{1} << 17U;
    for (size_t next = 1; next < lines.size(); next += kRound) {
        if (next > 1) stream.events.reserve(lines.size());
        read_events(std::span(lines).subspan(next, std::min(kRound, lines.size() - next)), path, stream.events);
    }
    return stream;
}

}  // namespace squall
