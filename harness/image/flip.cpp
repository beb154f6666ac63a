// This file is built with -ffast-math, so that its loops over exp and log vectorise. It never sees a NaN.
#include "image/flip.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "base/large_vector.h"
#include "base/parallel.h"
#include "base/vectorise.h"

namespace squall {
namespace {

// A 0.7 m wide 4K monitor seen from 0.7 m, the paper's default.
constexpr double kPixelsPerDegree = 3840 * kPi / 180;
constexpr int kReach = 10;        // Three deviations of the widest colour filter.
constexpr int kFeatureReach = 9;  // And of the filters for edges and points.
constexpr int kSharpReach = 5;    // The achromatic and red-green filters weigh under a millionth beyond it.
constexpr int kTile = 64;
constexpr int kPadded = kTile + 2 * kReach;
constexpr size_t kTilePixels = size_t{kTile} * kTile;

using Kernel = std::array<float, 2 * kReach + 1>;
template <size_t kCount>
struct alignas(32) Floats : std::array<float, kCount> {};
using Padded = Floats<size_t{kPadded} * kPadded>;
using Band = Floats<size_t{kPadded} * kTile>;  ///< Filtered across and not yet down.
using Plane = Floats<kTilePixels>;

/// The separable factors of the paper's filters.
struct Kernels {
    Kernel achromatic, red_green, blue_wide, blue_narrow;
    Kernel smooth, edge, point;
};

template <typename Shape>
Kernel sampled(int radius, Shape shape) {
    Kernel kernel{};
    for (int x = -radius; x <= radius; ++x) kernel[x + kReach] = static_cast<float>(shape(x));
    return kernel;
}

float sum_of(const Kernel& kernel, float sign) {
    float sum = 0;
    for (const float weight : kernel) sum += std::max(weight * sign, 0.0F);
    return sum;
}

/// Positive weights sum to 1, and negative ones to -1.
Kernel normalised(Kernel kernel) {
    const float positive = sum_of(kernel, 1);
    const float negative = sum_of(kernel, -1);
    for (float& weight : kernel) weight /= weight < 0 ? negative : positive;
    return kernel;
}

Kernels make_kernels() {
    const auto sensitivity = [](double a, double b) {
        return sampled(kReach, [&](int x) {
            return std::sqrt(a * std::sqrt(kPi / b)) * std::exp(-std::pow(kPi * x / kPixelsPerDegree, 2) / b);
        });
    };
    const double deviation = 0.5 * 0.082 * kPixelsPerDegree;
    const auto bell = [&](int x) { return std::exp(-x * x / (2 * deviation * deviation)); };
    Kernels kernels{
        normalised(sensitivity(1, 0.0047)),
        normalised(sensitivity(1, 0.0053)),
        sensitivity(34.1, 0.04),
        sensitivity(13.5, 0.025),
        normalised(sampled(kFeatureReach, bell)),
        normalised(sampled(kFeatureReach, [&](int x) { return -x * bell(x); })),
        normalised(sampled(kFeatureReach, [&](int x) { return (x * x / (deviation * deviation) - 1) * bell(x); })),
    };
    // The blue-yellow filter is a sum of two bells, whose weights in two dimensions total 1.
    const float total = std::hypot(sum_of(kernels.blue_wide, 1), sum_of(kernels.blue_narrow, 1));
    for (float& weight : kernels.blue_wide) weight /= total;
    for (float& weight : kernels.blue_narrow) weight /= total;
    return kernels;
}

/// Every kernel is even or odd about its middle, so the taps on its two sides share a multiplication.
enum class Symmetry { kEven, kOdd };

/// Taps lie `kStep` apart in `from`, whose rows lie `kStride` apart.
template <int kRadius, Symmetry kSymmetry, ptrdiff_t kStride, ptrdiff_t kStep, typename Rows>
[[gnu::always_inline]] inline Rows convolve(const float* __restrict from, const Kernel kernel) {
    Rows rows;
    float* __restrict to = rows.data();
    for (ptrdiff_t y = 0; y < std::ssize(rows) / kTile; ++y) {
        for (ptrdiff_t x = 0; x < kTile; ++x) {
            const float* middle = from + y * kStride + x + kReach * kStep;
            float sum = kSymmetry == Symmetry::kEven ? kernel[kReach] * *middle : 0;
#pragma GCC unroll 10
            for (ptrdiff_t tap = 1; tap <= kRadius; ++tap) {
                const float behind = middle[-tap * kStep];
                sum += kernel[kReach + tap] * (middle[tap * kStep] + (kSymmetry == Symmetry::kEven ? behind : -behind));
            }
            to[y * kTile + x] = sum;
        }
    }
    return rows;
}

template <int kRadius, Symmetry kSymmetry = Symmetry::kEven>
[[gnu::always_inline]] inline Band across(const Padded& plane, const Kernel& kernel) {
    return convolve<kRadius, kSymmetry, kPadded, 1, Band>(plane.data(), kernel);
}

template <int kRadius, Symmetry kSymmetry = Symmetry::kEven>
[[gnu::always_inline]] inline Plane down(const Band& band, const Kernel& kernel) {
    return convolve<kRadius, kSymmetry, kTile, kTile, Plane>(band.data(), kernel);
}

template <int kRadius>
[[gnu::always_inline]] inline Plane blur(const Padded& plane, const Kernel& kernel) {
    return down<kRadius>(across<kRadius>(plane, kernel), kernel);
}

/// Linear sRGB as CIE XYZ over the D65 white, and back.
[[gnu::always_inline]] inline glm::vec3 to_xyz(const glm::vec3& c) {
    return {0.4339499F * c.x + 0.3762098F * c.y + 0.1898403F * c.z,
            0.2126729F * c.x + 0.7151522F * c.y + 0.0721750F * c.z,
            0.0177566F * c.x + 0.1094680F * c.y + 0.8727755F * c.z};
}

[[gnu::always_inline]] inline glm::vec3 to_clamped_rgb(float x, float y, float z) {
    const auto unit = [](float value) { return std::min(std::max(value, 0.0F), 1.0F); };
    return {unit(3.0799551F * x - 1.5371390F * y - 0.5428161F * z),
            unit(-0.9212586F * x + 1.8760111F * y + 0.0452475F * z),
            unit(0.0528874F * x - 0.2040259F * y + 1.1511385F * z)};
}

[[gnu::always_inline]] inline float power(float base, float exponent) {
    return std::exp(std::log(std::max(base, 1e-30F)) * exponent);
}

/// Newton's method on the reciprocal root, which needs no division. A third of a float's bits is near its root's.
[[gnu::always_inline]] inline float cube_root(float value) {
    const auto third = static_cast<int32_t>(static_cast<float>(std::bit_cast<int32_t>(value)) * (1.0F / 3));
    auto inverse = std::bit_cast<float>(0x54A2FA8C - third);  // Within 4%, and each step squares the error.
    for (int step = 0; step < 3; ++step) inverse *= 4.0F / 3 - value * (1.0F / 3) * inverse * inverse * inverse;
    return value * inverse * inverse;
}

/// L*a*b* with Hunt's adjustment: chroma counts for less in the dark.
[[gnu::always_inline]] inline glm::vec3 to_hunt_lab(const glm::vec3& linear) {
    const auto curve = [](float t) {
        const float root = cube_root(std::max(t, 0.008F));
        return t > 0.008856452F ? root : t * 7.787037F + 4.0F / 29;
    };
    const glm::vec3 xyz = to_xyz(linear);
    const float y = curve(xyz.y);
    const float lightness = 116 * y - 16;
    return {lightness, 5 * lightness * (curve(xyz.x) - y), 2 * lightness * (y - curve(xyz.z))};
}

/// The HyAB distance, compressed by the paper's exponent.
[[gnu::always_inline]] inline float colour_distance(const glm::vec3& a, const glm::vec3& b) {
    return power(std::abs(a.x - b.x) + std::sqrt((a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z)), 0.7F);
}

/// One tile of one image as the eye takes it in. The opponent channels are Y, X - Y and Y - Z.
struct Seen {
    Plane luminance, red_green, blue_wide, blue_narrow;
    Plane edge_x, edge_y, point_x, point_y;
};

// The ACES fit that HDR-FLIP exposes through, as the two quadratics of a ratio.
constexpr std::array<float, 5> kAces{0.36F * 2.51F, 0.6F * 0.03F, 0.36F * 2.43F, 0.6F * 0.59F, 0.14F};

/// Rows of an image as linear light from 0 to 1.
class Display {
public:
    /// `exposure` scales a float image before its tone curve.
    Display(const Image& image, float exposure) : image_(image), exposure_(exposure) {
        if (image.depth == Image::Depth::kFloat) return;
        decoded_.resize(image.depth == Image::Depth::kByte ? 256 : 65536);
        const auto top = static_cast<double>(decoded_.size() - 1);
        for (size_t i = 0; i < decoded_.size(); ++i)
            decoded_[i] = static_cast<float>(srgb_to_linear(static_cast<double>(i) / top));
    }

    /// kPadded pixels from `first` rightward. The image's edge goes on for ever.
    [[gnu::always_inline]] void read(Int2 first, float* __restrict red, float* __restrict green,
                                     float* __restrict blue) const {
        const int y = std::clamp(first.y, 0, image_.size.y - 1);
        if (image_.depth == Image::Depth::kByte && first.x >= 0 && first.x + kPadded <= image_.size.x) {
            const uint8_t* bytes = &image_.bytes[image_.offset({first.x, y})];
            for (size_t x = 0; x < kPadded; ++x) {
                red[x] = decoded_[bytes[x * 4]];
                green[x] = decoded_[bytes[x * 4 + 1]];
                blue[x] = decoded_[bytes[x * 4 + 2]];
            }
            return;
        }
        for (int x = 0; x < kPadded; ++x) {
            const glm::vec3 colour = at({std::clamp(first.x + x, 0, image_.size.x - 1), y});
            red[x] = colour.x;
            green[x] = colour.y;
            blue[x] = colour.z;
        }
    }

private:
    [[nodiscard]] glm::vec3 at(Int2 pixel) const {
        if (image_.depth == Image::Depth::kByte) {
            const uint8_t* bytes = &image_.bytes[image_.offset(pixel)];
            return {decoded_[bytes[0]], decoded_[bytes[1]], decoded_[bytes[2]]};
        }
        const glm::vec3 stored = image_.at(pixel);
        if (image_.depth == Image::Depth::kShort) {
            const glm::ivec3 level = stored * 65535.0F + 0.5F;
            return {decoded_[level.x], decoded_[level.y], decoded_[level.z]};
        }
        const glm::vec3 c = glm::clamp(stored * exposure_, 0.0F, 1e6F);
        return glm::min((c * c * kAces[0] + c * kAces[1]) / (c * c * kAces[2] + c * kAces[3] + kAces[4]), 1.0F);
    }

    const Image& image_;
    float exposure_;
    std::vector<float> decoded_;
};

SQUALL_VECTORISE Seen see(const Display& display, Int2 corner) {
    static const Kernels kKernels = make_kernels();
    Padded luminance;
    Padded red_green;
    Padded blue_yellow;
    // They hold red, green and blue first.
    for (size_t y = 0, i = 0; y < kPadded; ++y, i += kPadded)
        display.read(corner + Int2(0, y) - kReach, &luminance[i], &red_green[i], &blue_yellow[i]);
    for (size_t i = 0; i < luminance.size(); ++i) {
        const glm::vec3 xyz = to_xyz({luminance[i], red_green[i], blue_yellow[i]});
        luminance[i] = xyz.y;
        red_green[i] = xyz.x - xyz.y;
        blue_yellow[i] = xyz.y - xyz.z;
    }
    const Band smooth = across<kFeatureReach>(luminance, kKernels.smooth);
    return {blur<kSharpReach>(luminance, kKernels.achromatic),
            blur<kSharpReach>(red_green, kKernels.red_green),
            blur<kReach>(blue_yellow, kKernels.blue_wide),
            blur<kReach>(blue_yellow, kKernels.blue_narrow),
            down<kFeatureReach>(across<kFeatureReach, Symmetry::kOdd>(luminance, kKernels.edge), kKernels.smooth),
            down<kFeatureReach, Symmetry::kOdd>(smooth, kKernels.edge),
            down<kFeatureReach>(across<kFeatureReach>(luminance, kKernels.point), kKernels.smooth),
            down<kFeatureReach>(smooth, kKernels.point)};
}

[[gnu::always_inline]] inline glm::vec3 seen_colour(const Seen& seen, size_t i) {
    const float y = seen.luminance[i];
    return to_hunt_lab(to_clamped_rgb(y + seen.red_green[i], y, y - seen.blue_wide[i] - seen.blue_narrow[i]));
}

SQUALL_VECTORISE void tile_errors(const Seen& __restrict a, const Seen& __restrict b, float* __restrict errors) {
    // Distances up to 0.4 of the largest, green against blue, take up 0.95 of the range.
    const float largest = colour_distance(to_hunt_lab({0, 1, 0}), to_hunt_lab({0, 0, 1}));
    const float knee = 0.4F * largest;
    const auto length = [](float x, float y) { return std::sqrt(x * x + y * y); };
    for (size_t i = 0; i < kTilePixels; ++i) {
        const float distance = colour_distance(seen_colour(a, i), seen_colour(b, i));
        const float colour = std::min(0.95F * distance / knee, 0.95F + 0.05F * (distance - knee) / (largest - knee));
        const float edge = std::abs(length(a.edge_x[i], a.edge_y[i]) - length(b.edge_x[i], b.edge_y[i]));
        const float point = std::abs(length(a.point_x[i], a.point_y[i]) - length(b.point_x[i], b.point_y[i]));
        const float feature = std::sqrt(std::max(edge, point) * 0.70710678F);
        const float error = power(colour, 1 - feature);
        errors[i] = colour < 1e-12F ? 0.0F : error;
    }
}

bool equal_within(const Image& a, const Image& b, const Rect& area) {
    if (a.depth != b.depth) return false;
    for (int y = area.corner.y; y < area.end().y; ++y) {
        const size_t start = a.offset({area.corner.x, y});
        if (std::memcmp(&a.bytes[start], &b.bytes[start], a.offset({area.size.x, 0})) != 0) return false;
    }
    return true;
}

/// From the exposure that shows the brightest pixel at 0.85 to the one that shows the median so, a stop apart or less.
std::vector<float> exposures_of(const Image& reference) {
    if (reference.depth != Image::Depth::kFloat) return {1.0F};
    std::vector<float> luminances;
    for (int y = 0; y < reference.size.y; ++y) {
        for (int x = 0; x < reference.size.x; ++x) luminances.push_back(to_xyz(reference.at({x, y})).y);
    }
    const auto middle = luminances.begin() + std::ssize(luminances) / 2;
    std::nth_element(luminances.begin(), middle, luminances.end());
    const float brightest = std::max(*std::max_element(middle, luminances.end()), 1e-6F);
    const float median = std::max(*middle, brightest * 1e-6F);  // A mostly black image has no median to expose.

    const float a = kAces[0] - 0.85F * kAces[2];
    const float b = kAces[1] - 0.85F * kAces[3];
    const float white = (-b + std::sqrt(b * b + 4 * a * 0.85F * kAces[4])) / (2 * a);
    const float stops = std::log2(brightest / median);
    std::vector<float> exposures(std::max(2, static_cast<int>(std::ceil(stops))));
    for (size_t i = 0; i < exposures.size(); ++i) {
        exposures[i] =
            white / brightest * std::exp2(stops * static_cast<float>(i) / static_cast<float>(exposures.size() - 1));
    }
    return exposures;
}

}  // namespace

std::vector<float> flip_errors(const Image& reference, const Image& test) {
    const Int2 size = reference.size;
    const Int2 tiles = (size + kTile - 1) / kTile;
    std::vector<float> errors = large_vector<float>(static_cast<size_t>(size.x) * size.y);
    for (const float exposure : exposures_of(reference)) {
        const Display shown_reference(reference, exposure);
        const Display shown_test(test, exposure);
        parallel_for(tiles.x * tiles.y, [&](int index) {
            const Rect tile = Rect{Int2(index % tiles.x, index / tiles.x) * kTile, Int2(kTile)}.grown(0, size);
            if (equal_within(reference, test, tile.grown(kReach, size))) return;
            Plane found;
            tile_errors(see(shown_reference, tile.corner), see(shown_test, tile.corner), found.data());
            for (size_t y = 0; y < static_cast<size_t>(tile.size.y); ++y) {
                float* row = &errors[(tile.corner.y + y) * size.x + tile.corner.x];
                for (int x = 0; x < tile.size.x; ++x) row[x] = std::max(row[x], found[y * kTile + x]);
            }
        });
    }
    return errors;
}

}  // namespace squall
