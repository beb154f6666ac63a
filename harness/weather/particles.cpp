#include "weather/particles.h"

#include <algorithm>
#include <utility>

#include "base/hash.h"

namespace squall {
namespace {

constexpr size_t kMostSprites = 20000;
constexpr int64_t kMostPerTick = 500;
constexpr double kLongestLifeSeconds = 60;

}  // namespace

void ParticleSystem::add(const AddSpawner& spawner, WeatherKind kind, const PlayerPose& player, double seconds) {
    const Particles& look = spawner.particles;
    const Vec3 offset = look.pos.middle() - (spawner.attached == AddSpawner::Attached::kNo ? player.feet : Vec3(0));
    const bool falls_on_player = offset.y > PlayerPose{}.eye().y && look.vel.middle().y < 0 &&
                                 look.pos.extent().x >= 6 && std::hypot(offset.x, offset.z) < 20;
    spawners_[spawner.id] = {
        &spawner,
        {.look = &look, .kind = kind, .needs_sky = kind < WeatherKind::kLightning || falls_on_player},
        seconds,
        ++arrivals_};
}

void ParticleSystem::add(const AddParticle& single, WeatherKind kind, double seconds) {
    emit({.look = &single.particle, .kind = kind, .needs_sky = kind < WeatherKind::kLightning}, {}, seconds,
         ++arrivals_, 0);
}

bool ParticleSystem::wants_cover() const {
    return std::any_of(spawners_.begin(), spawners_.end(),
                       [](const auto& entry) { return entry.second.like.needs_sky; });
}

void ParticleSystem::emit(Sprite sprite, const PlayerPose& from, double seconds, uint32_t seed, int index) {
    const Particles& look = *sprite.look;
    const auto random = [&](int part) { return keyed_random(seed, index, part); };
    const Vec3 ahead = PlayerPose{{}, from.yaw_degrees}.look();
    const auto pick = [&](const Range<Vec3>& range, int part) {
        const Vec3 own = glm::mix(range.min, range.max, Vec3(random(part), random(part + 1), random(part + 2)));
        return Vec3(ahead.z, 0, -ahead.x) * own.x + Vec3(0, own.y, 0) + ahead * own.z;
    };
    sprite.texture = look.texpool.empty()
                         ? &look.texture
                         : &look.texpool[static_cast<size_t>(random(0) * static_cast<double>(look.texpool.size()))];
    sprite.position = from.feet + pick(look.pos, 1);
    sprite.size_nodes = glm::mix(look.size.min, look.size.max, random(7)) / 10;
    particles_.push_back({sprite, pick(look.vel, 4), pick(look.acc, 8), seconds,
                          std::min(glm::mix(look.exptime.min, look.exptime.max, random(11)), kLongestLifeSeconds)});
}

void ParticleSystem::run(Spawner& spawner, double seconds, double horizon_seconds, const Anchors& anchors) {
    const AddSpawner& event = *spawner.event;
    const double rate = event.time > 0 ? event.amount / event.time : event.amount;
    // A spawner's first particle comes at a random point of its interval, so a run of short ones keeps its rate.
    const double phase = spawner.like.kind == WeatherKind::kLightning ? 0 : keyed_random(spawner.seed, -1);
    const double reached = std::floor((seconds - spawner.start_seconds) * rate - phase) + 1;
    const auto due = static_cast<int64_t>(std::clamp(reached, 0.0, event.time > 0 || rate == 0 ? event.amount : 1e15));
    const int64_t first = std::max(std::exchange(spawner.made, due), due - kMostPerTick);
    if (seconds + std::max(event.particles.exptime.min, event.particles.exptime.max) < horizon_seconds) return;

    PlayerPose from;
    if (event.attached == AddSpawner::Attached::kPlayer) from = anchors.player;
    if (event.attached == AddSpawner::Attached::kBody) {
        if (!anchors.bodies.contains(event.body)) return;
        from.feet = anchors.bodies.at(event.body);
    }
    for (int64_t index = first; index < due; ++index) {
        emit(spawner.like, from, spawner.start_seconds + (static_cast<double>(index) + phase) / rate, spawner.seed,
             static_cast<int>(index));
    }
}

void ParticleSystem::tick(double seconds, double horizon_seconds, const Anchors& anchors) {
    for (auto& [id, spawner] : spawners_) run(spawner, seconds, horizon_seconds, anchors);
    std::erase_if(spawners_, [&](const auto& entry) {
        return entry.second.event->time > 0 && seconds >= entry.second.start_seconds + entry.second.event->time;
    });
    std::erase_if(particles_, [&](const Particle& particle) {
        return particle.birth_seconds + particle.life_seconds <= horizon_seconds;
    });
}

std::vector<Sprite> ParticleSystem::sprites(double seconds) const {
    std::vector<Sprite> sprites;
    for (size_t i = particles_.size() - std::min(particles_.size(), kMostSprites); i < particles_.size(); ++i) {
        const Particle& particle = particles_[i];
        const double age = seconds - particle.birth_seconds;
        Sprite& sprite = sprites.emplace_back(particle.sprite);
        sprite.position += (particle.velocity + particle.acceleration * (age / 2)) * age;
        sprite.age_share = age / particle.life_seconds;
    }
    return sprites;
}

}  // namespace squall
