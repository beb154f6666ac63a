#include "replay/water_signals.h"

#include "image/vec4_texture.h"
#include "replay/square_map.h"

namespace squall {
namespace {

// Clocks and start times go back by this together, so that their difference stays exact as a float.
constexpr double kClockPeriod = 256;
constexpr double kLeastGapNodes = 0.004;
constexpr double kNearPerGap = 0.25;  // The near plane's corners stay clear of the water up to a view 150 degrees wide.
constexpr double kMurkDensity = 0.07;

void publish_ripples(const Ripples& ripples, FrameState& frame) {
    const RippleField& field = ripples.field();
    const auto [area, texture] =
        field.awake() ? square_map(frame, field.corner(), RippleField::kNodes, field.heights(), RippleField::kCells, 0)
                      : std::pair(Vec3(0, 0, RippleField::kNodes), float_texture(Int2(1), {0}));
    frame.signals["squall_rippling"] = Value::of(field.awake());
    frame.signals["squall_ripple_height"] = texture;
    frame.signals["squall_ripple_area"] = Vec4(area, ripples.surface_height() - frame.origin.y);
}

void publish_impacts(const Impacts& impacts, double epoch, bool has_world, FrameState& frame) {
    std::vector<double>& numbers = frame.signals["squall_impacts"].numbers;
    for (const Impacts::Ripple& ripple : impacts.slots()) {
        const Vec3 at = has_world ? frame.to_frame(ripple.at) : ripple.at;
        const Vec4 slot =
            ripple.amplitude > 0 ? Vec4(at.x, at.z, ripple.start_seconds - epoch, ripple.amplitude) : Vec4(0);
        numbers.insert(numbers.end(), {slot.x, slot.y, slot.z, slot.w});
    }
}

void publish_wakes(const Wakes& wakes, double seconds, double epoch, FrameState& frame) {
    std::vector<WakePoint> points = wakes.live(seconds);
    std::vector<glm::vec4> texels;
    std::vector<glm::vec4> headings;
    for (WakePoint& point : points) {
        point.at = across(frame.to_frame({point.at.x, 0, point.at.y}));
        texels.emplace_back(point.at, point.birth_seconds - epoch, point.strength);
        headings.emplace_back(across(to_godot(Vec3(point.heading.x, 0, point.heading.y))), 0, 0);
    }
    texels.resize(Wakes::kMostPoints, glm::vec4(0));
    headings.resize(Wakes::kMostPoints, glm::vec4(0));
    frame.signals.insert(
        {{"squall_waking", Value::of(!points.empty())},
         {"squall_wakes", vec4_texture({Wakes::kMostPoints, 1}, texels)},
         {"squall_wake_headings", vec4_texture({Wakes::kMostPoints, 1}, headings)},
         {"squall_wake_count", static_cast<double>(points.size())},
         {"squall_wake_bounds", ring_bounds(points, seconds)},
         {"squall_wake_ring", Vec4(Wakes::kFirstRadius, Wakes::kSpreadSpeed, Wakes::kHalfWidth, Wakes::kLifeSeconds)}});
}

void publish_optics(FrameState& frame) {
    Environment& environment = frame.environment;
    const Vec3 tint = srgb_to_linear(Vec3(0.1, 0.25, 0.29));
    // Water glows by the light that it scatters, more of which reaches an eye inside it than comes back out.
    const Vec3 murk = tint * 3.0 * (environment.ambient + environment.light * environment.light_direction.y);
    frame.signals.insert({{"squall_water_absorption", Vec3(0.62, 0.26, 0.22)},
                          {"squall_water_tint", tint},
                          {"squall_water_murk", Vec4(murk, kMurkDensity)}});
    // The air's fog would lay a bright band over the far surface.
    if (frame.under_water) environment.fog_colour = murk * 0.7;
}

void publish_bodies(const WaterSystem& water, double seconds, FrameState& frame) {
    for (Crown& crown : frame.crowns = water.splashes().crowns(seconds)) {
        crown.foot = frame.to_frame(crown.foot);
        crown.lean = to_godot(crown.lean);
    }
    for (Droplet& droplet : frame.droplets = water.splashes().droplets(seconds)) {
        droplet.position = frame.to_frame(droplet.position);
        droplet.velocity = to_godot(droplet.velocity);
    }
    for (const Body& body : water.bodies()) {
        const Vec3 moved = body.feet - body.before;
        if (body.id != Body::kPlayer)
            frame.figures.push_back({frame.to_frame(body.feet), std::atan2(-moved.x, moved.z)});
    }
}

}  // namespace

void place_eye(const Snapshot* snapshot, FrameState& frame) {
    const Vec3 eye = frame.to_world(frame.viewpoint.eye);
    std::optional<double> top;
    for (int below = 0; snapshot != nullptr && below < 2 && !top; ++below)
        top = snapshot->water_top(node_at(eye) - Int3(0, below, 0));
    if (top) {
        frame.under_water = eye.y < *top;
        // Seen exactly edge on, the surface would not be drawn at all.
        const double gap = std::max(std::abs(eye.y - *top), kLeastGapNodes);
        if (gap == kLeastGapNodes) frame.viewpoint.eye.y = *top - frame.origin.y + (frame.under_water ? -gap : gap);
        frame.near_nodes = std::min(frame.near_nodes, kNearPerGap * gap);
    }
    frame.signals["squall_under_water"] = Value::of(frame.under_water);
    frame.signals["squall_water_level"] = top.value_or(0) - frame.origin.y;
}

void publish_water(const WaterSystem& water, double seconds, bool has_world, FrameState& frame) {
    const double epoch = std::floor(seconds / kClockPeriod) * kClockPeriod;
    frame.signals["squall_impact_clock"] = frame.signals["squall_wake_clock"] = seconds - epoch;
    publish_ripples(water.ripples(), frame);
    publish_impacts(water.impacts(), epoch, has_world, frame);
    publish_wakes(water.wakes(), seconds, epoch, frame);
    publish_optics(frame);
    publish_bodies(water, seconds, frame);
}

}  // namespace squall
