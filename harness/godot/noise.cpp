#include "godot/noise.h"

#include <algorithm>
#include <array>
#include <vector>

#include "base/hash.h"

// Each function is written once for the plane and for space. The hash, the sets of gradients, the kernels' radii and
// the scales that bring a sum into -1..1 are FastNoiseLite's figures, which a pattern needs to be the same as Godot's.
namespace squall::godot {
namespace {

template <int N>
using Point = glm::vec<N, float>;
template <int N>
using Cell = glm::vec<N, int>;

template <int N>
uint32_t hash_of(uint32_t seed, const Cell<N>& cell) {
    constexpr std::array<uint32_t, 3> kPrimes{501125321, 1136930381, 1720413743};
    for (int axis = 0; axis < N; ++axis) seed ^= static_cast<uint32_t>(cell[axis]) * kPrimes[axis];
    return seed * 0x27d4eb2dU;
}

float signed_unit(uint32_t bits) {
    return static_cast<float>(static_cast<int32_t>(bits)) * 0x1p-31F;
}

/// 24 directions, five times over, then the eight of them that lie midway between an axis and a diagonal.
const std::array<Point<2>, 128> kPlaneGradients = [] {
    std::array<Point<2>, 128> gradients{};
    for (int i = 0; i < 128; ++i) {
        const double from_y = radians(i < 120 ? 7.5 + 15 * i : 22.5 + 45 * (i - 120));
        gradients[i] = Vec2(std::sin(from_y), std::cos(from_y));
    }
    return gradients;
}();

/// The middles of a cube's 12 edges, five times over, then the four that Perlin repeats.
const std::array<Point<3>, 64> kSpaceGradients = [] {
    std::array<Point<3>, 64> gradients{};
    for (int i = 0; i < 64; ++i) {
        const int edge = i < 60 ? i % 12 : std::array{8, 1, 9, 3}[i - 60];
        const int along = edge / 4;
        gradients[i][along == 0 ? 1 : 0] = edge % 2 == 0 ? 1 : -1;
        gradients[i][along == 2 ? 1 : 2] = edge % 4 < 2 ? 1 : -1;
    }
    return gradients;
}();

const std::array<Point<3>, 256> kDirections = [] {
    std::array<Point<3>, 256> directions{};
    for (int i = 0; i < 256; ++i) {
        const double z = 2 * keyed_random(1, i) - 1;
        const double angle = 2 * kPi * keyed_random(2, i);
        directions[i] = Vec3(Vec2(std::cos(angle), std::sin(angle)) * std::sqrt(1 - z * z), z);
    }
    return directions;
}();

const std::array<Point<2>, 256> kPlaneDirections = [] {
    std::array<Point<2>, 256> directions{};
    for (int i = 0; i < 256; ++i) directions[i] = glm::normalize(Point<2>(kDirections[i]));
    return directions;
}();

template <int N>
float slope(uint32_t hash, const Point<N>& away) {
    hash ^= hash >> 15U;
    if constexpr (N == 2) {
        return glm::dot(kPlaneGradients[hash >> 1U & 127U], away);
    } else {
        return glm::dot(kSpaceGradients[hash >> 2U & 63U], away);
    }
}

template <int N>
Point<N> direction(uint32_t hash) {
    if constexpr (N == 2) {
        return kPlaneDirections[hash >> 1U & 255U];
    } else {
        return kDirections[hash >> 2U & 255U];
    }
}

/// The cell that holds `point`. Far beyond where a float has a fraction, any cell will do.
template <int N>
Cell<N> cell_of(const Point<N>& point) {
    Cell<N> cell;
    for (int axis = 0; axis < N; ++axis) {
        const float within = std::abs(point[axis]) < 1e9F ? point[axis] : 0;
        cell[axis] = static_cast<int>(within);
        cell[axis] -= static_cast<int>(within < static_cast<float>(cell[axis]));
    }
    return cell;
}

template <int N>
Cell<N> corner(int index, int side) {
    Cell<N> step;
    for (int axis = 0; axis < N; ++axis, index /= side) step[axis] = index % side;
    return step;
}

/// Into the axes of the simplex lattice: a shear in the plane, and a half turn about the diagonal in space.
template <int N>
Point<N> to_lattice(const Point<N>& point) {
    if constexpr (N == 2) {
        return point + (point.x + point.y) * 0.3660254F;
    } else {
        return (point.x + point.y + point.z) * (2.0F / 3) - point;
    }
}

template <int N>
float falloff(float radius_squared, const Point<N>& away) {
    const float room = std::max(radius_squared - glm::dot(away, away), 0.0F);
    return room * room * (room * room);
}

/// Sums `term(hash, away)` over the lattice's vertices near `point`, each weighted by a round kernel.
template <bool Smooth, typename Term>
auto simplex_sum(uint32_t seed, const Point<2>& point, Term term) {
    const Cell<2> cell = cell_of(point);
    const Point<2> inside = point - Point<2>(cell);
    const auto vertex = [&](int x, int y) {
        const Point<2> sheared = inside - Point<2>(x, y);
        const Point<2> away = sheared - (sheared.x + sheared.y) * 0.21132487F;
        return term(hash_of(seed, cell + Cell<2>(x, y)), away) * falloff(Smooth ? 2.0F / 3 : 0.5F, away);
    };
    const auto diagonal = vertex(0, 0) + vertex(1, 1);
    if constexpr (Smooth) {
        // Of the nearer end's two neighbours along each axis, the wider kernel reaches only one.
        const int end = static_cast<int>(inside.x + inside.y > 1);
        const auto side = [&](float a, float b) { return 2 * a - b > static_cast<float>(end) ? end + 1 : end - 1; };
        return diagonal + vertex(side(inside.x, inside.y), end) + vertex(end, side(inside.y, inside.x));
    } else {
        const int above = static_cast<int>(inside.y > inside.x);
        return diagonal + vertex(1 - above, above);
    }
}

/// In space the lattice is two cubic ones, half a cell apart.
template <bool Smooth, typename Term>
auto simplex_sum(uint32_t seed, const Point<3>& point, Term term) {
    const auto lattice = [&](uint32_t lattice_seed, const Point<3>& at) {
        const auto vertex = [&](const Cell<3>& cell) {
            const Point<3> away = at - Point<3>(cell);
            return term(hash_of(lattice_seed, cell), away) * falloff(Smooth ? 0.75F : 0.6F, away);
        };
        Cell<3> cell = cell_of(Smooth ? at : at + 0.5F);
        auto sum = vertex(cell);
        if constexpr (Smooth) {
#pragma GCC unroll 8
            for (int i = 1; i < 8; ++i) sum += vertex(cell + corner<3>(i, 2));
            return sum;
        } else {
            // The nearest vertex, and the next along the axis on which the point is farthest from it.
            const Point<3> away = at - Point<3>(cell);
            const Point<3> reach = glm::abs(away);
            int axis = reach.y > reach.x ? 1 : 0;
            if (reach.z > reach[axis]) axis = 2;
            cell[axis] += away[axis] >= 0 ? 1 : -1;
            return sum + vertex(cell);
        }
    };
    return lattice(seed, point) + lattice(Smooth ? seed + 1293373U : ~seed, point + 0.5F);
}

/// Sums `term(hash, away)` over the `Side` to the power `N` grid vertices round `point`. `weights(t)` gives those of
/// the vertices along one axis.
template <int Side, int N, typename Weights, typename Term>
auto grid_sum(uint32_t seed, const Point<N>& point, Weights weights, Term term) {
    const Cell<N> cell = cell_of(point);
    std::array<std::array<float, Side>, N> along;
    for (int axis = 0; axis < N; ++axis) along[axis] = weights(point[axis] - static_cast<float>(cell[axis]));
    decltype(term(seed, point)) sum(0);
#pragma GCC unroll 16
    for (int i = 0; i < Side * Side * (N == 3 ? Side : 1); ++i) {
        const Cell<N> step = corner<N>(i, Side);
        const Cell<N> vertex = cell + step - (Side / 2 - 1);
        float weight = 1;
        for (int axis = 0; axis < N; ++axis) weight *= along[axis][step[axis]];
        sum += term(hash_of(seed, vertex), point - Point<N>(vertex)) * weight;
    }
    return sum;
}

const auto kHermite = [](float t) {
    const float s = t * t * (3 - 2 * t);
    return std::array{1 - s, s};
};
const auto kQuintic = [](float t) {
    const float s = t * t * t * (10 + t * (6 * t - 15));
    return std::array{1 - s, s};
};
const auto kCubic = [](float t) {
    const float s = 1 - t;
    return std::array{-t * s * s, s * (1 + t * s), t * (1 + t * s), -t * t * s};
};
const auto kSlope = [](uint32_t hash, const auto& away) { return slope(hash, away); };
const auto kLevel = [](uint32_t hash, const auto& /*away*/) { return signed_unit(hash * hash ^ hash * hash << 19U); };

template <int N>
float cellular(const Noise& noise, uint32_t seed, const Point<N>& point) {
    const Cell<N> centre = cell_of(point + 0.5F);
    const float jitter = noise.jitter * (N == 2 ? 0.43701595F : 0.39614353F);
    const bool sums_axes = noise.distance >= Noise::Distance::kManhattan;
    const float of_squares = noise.distance == Noise::Distance::kManhattan ? 0 : 1;
    float first = 1e10F;
    float second = 1e10F;
    uint32_t nearest = 0;
    for (int i = 0; i < (N == 2 ? 9 : 27); ++i) {
        const Cell<N> cell = centre + corner<N>(i, 3) - 1;
        const uint32_t hash = hash_of(seed, cell);
        const Point<N> away = Point<N>(cell) - point + direction<N>(hash) * jitter;
        float distance = of_squares * glm::dot(away, away);
        if (sums_axes) distance += glm::dot(glm::abs(away), Point<N>(1));
        second = std::min(second, std::max(first, distance));
        nearest = distance < first ? hash : nearest;
        first = std::min(first, distance);
    }
    if (noise.distance == Noise::Distance::kEuclidean) {
        first = std::sqrt(first);
        second = std::sqrt(second);
    }
    switch (noise.cell_result) {
        case Noise::CellResult::kValue: return signed_unit(nearest);
        case Noise::CellResult::kFirst: return first - 1;
        case Noise::CellResult::kSecond: return second - 1;
        case Noise::CellResult::kSum: return (first + second) / 2 - 1;
        case Noise::CellResult::kDifference: return second - first - 1;
        case Noise::CellResult::kProduct: return first * second / 2 - 1;
        case Noise::CellResult::kRatio: break;
    }
    return first / second - 1;
}

/// One octave at each of `points`.
template <int N>
void sample(const Noise& noise, uint32_t seed, const std::vector<Point<N>>& points, std::vector<float>& values) {
    const auto fill = [&](float plane_scale, float space_scale, auto at) {
        for (size_t i = 0; i < points.size(); ++i) values[i] = at(points[i]) * (N == 2 ? plane_scale : space_scale);
    };
    switch (noise.type) {
        case Noise::Type::kSimplex:
            return fill(99.836854F, 32.694283F, [&](const auto& p) { return simplex_sum<false>(seed, p, kSlope); });
        case Noise::Type::kSmoothSimplex:
            return fill(18.241962F, 9.0460264F, [&](const auto& p) { return simplex_sum<true>(seed, p, kSlope); });
        case Noise::Type::kCellular: return fill(1, 1, [&](const auto& p) { return cellular(noise, seed, p); });
        case Noise::Type::kPerlin:
            return fill(1.4247691F, 0.96492141F, [&](const auto& p) { return grid_sum<2>(seed, p, kQuintic, kSlope); });
        case Noise::Type::kCubicValue:
            return fill(1 / 2.25F, 1 / 3.375F, [&](const auto& p) { return grid_sum<4>(seed, p, kCubic, kLevel); });
        case Noise::Type::kValue:
            return fill(1, 1, [&](const auto& p) { return grid_sum<2>(seed, p, kHermite, kLevel); });
    }
}

/// The first octave's share of the whole.
float first_amplitude(const Noise::Octaves& octaves) {
    float total = 1;
    for (int i = 1; i < octaves.count; ++i) total = 1 + total * std::abs(octaves.gain);
    return 1 / total;
}

template <int N>
Point<N> push(Noise::Warp warp, uint32_t seed, const Point<N>& point) {
    const auto aim = [](uint32_t hash, const Point<N>& /*away*/) { return direction<N>(hash); };
    const auto sloped = [](uint32_t hash, const Point<N>& away) {
        return direction<N>(hash >> 6U) * slope(hash, away);
    };
    if (warp == Noise::Warp::kGrid) return grid_sum<2>(seed, point, kHermite, aim);
    if (warp == Noise::Warp::kSimplex)
        return simplex_sum<false>(seed, to_lattice(point), sloped) * (N == 2 ? 38.283688F : 32.694283F);
    return simplex_sum<false>(seed, to_lattice(point), aim) * (N == 2 ? 16.0F : 7.7160494F);
}

template <int N>
Point<N> warped(const Noise& noise, const Point<N>& start) {
    const Noise::Octaves& octaves = noise.warp_octaves;
    float amplitude = noise.warp_amplitude * first_amplitude(octaves);
    float frequency = octaves.frequency;
    Point<N> point = start;
    for (int i = 0; i < (noise.warp_fractal == Noise::WarpFractal::kNone ? 1 : octaves.count); ++i) {
        const Point<N> from = noise.warp_fractal == Noise::WarpFractal::kIndependent ? start : point;
        point += push(noise.warp, noise.seed + i, from * frequency) * amplitude;
        amplitude *= octaves.gain;
        frequency *= octaves.lacunarity;
    }
    return point;
}

/// An octave's value as the fractal shapes it, from -1 to 1.
float shaped(const Noise& noise, float value) {
    if (noise.fractal == Noise::Fractal::kRidged) return 1 - 2 * std::abs(value);
    if (noise.fractal != Noise::Fractal::kPingPong) return value;
    const float phase = (value + 1) * noise.ping_pong_strength;
    return 1 - 2 * std::abs(1 - (phase - 2 * std::trunc(phase / 2)));
}

template <int N>
void fractal_row(const Noise& noise, int y, int z, std::span<float> row) {
    std::vector<Point<N>> points(row.size());
    for (size_t x = 0; x < row.size(); ++x) {
        const Point<N> start(glm::vec3(x, y, z) + noise.offset);
        const Point<N> point = (noise.warps ? warped(noise, start) : start) * noise.octaves.frequency;
        points[x] = noise.type <= Noise::Type::kSmoothSimplex ? to_lattice(point) : point;
    }
    const bool is_single = noise.fractal == Noise::Fractal::kNone;
    std::vector<float> values(row.size());
    std::vector<float> amplitudes(row.size(), is_single ? 1 : first_amplitude(noise.octaves));
    std::fill(row.begin(), row.end(), 0.0F);
    for (int octave = 0; octave < (is_single ? 1 : noise.octaves.count); ++octave) {
        sample(noise, noise.seed + octave, points, values);
        for (size_t x = 0; x < row.size(); ++x) {
            const float value = shaped(noise, values[x]);
            row[x] += value * amplitudes[x];
            const float height = ((N == 2 ? std::min(value, 1.0F) : value) + 1) / 2;
            amplitudes[x] *= noise.octaves.gain * (1 + noise.weighted_strength * (height - 1));
            points[x] *= noise.octaves.lacunarity;
        }
    }
}

}  // namespace

void noise_row(const Noise& noise, int y, int z, bool in_space, std::span<float> row) {
    (in_space ? fractal_row<3> : fractal_row<2>)(noise, y, z, row);
}

}  // namespace squall::godot
