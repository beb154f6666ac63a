#include "godot/ramps.h"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace squall::godot {
namespace {

// Ottosson's Oklab. Each line is a row, so a colour multiplies from the left.
const glm::dmat3 kCones(0.4122214708, 0.5363325363, 0.0514459929,  //
                        0.2119034982, 0.6806995451, 0.1073969566,  //
                        0.0883024619, 0.2817188376, 0.6299787005);

class Curve {
public:
    explicit Curve(const Resource& curve) {
        const std::vector<double> limits = curve.find("_limits") != nullptr ? limits_of(curve) : std::vector<double>();
        if (limits.size() == 4 && limits[3] > limits[2]) domain_ = {limits[2], limits[3]};
        read_points(curve);
        // Godot samples a baked table of the curve, and not the curve itself.
        baked_.resize(curve.whole("bake_resolution", 100, 1, 1000));
        if (points_.empty()) return;
        const auto last = static_cast<double>(baked_.size() - 1);
        for (size_t i = 1; i + 1 < baked_.size(); ++i)
            baked_[i] = exact(glm::mix(domain_.x, domain_.y, static_cast<double>(i) / last));
        baked_.front() = points_.front().position.y;
        baked_.back() = points_.back().position.y;
    }

    [[nodiscard]] double at(double x) const {
        const double share = glm::clamp((x - domain_.x) / (domain_.y - domain_.x), 0.0, 1.0);
        const double place = share * static_cast<double>(baked_.size() - 1);
        const auto below = static_cast<size_t>(place);
        return glm::mix(baked_[below], baked_[std::min(below + 1, baked_.size() - 1)], glm::fract(place));
    }

private:
    struct Point {
        Vec2 position;
        double slope_before, slope_after;
    };

    /// The least and greatest value, then the domain.
    static std::vector<double> limits_of(const Resource& curve) {
        std::vector<double> limits;
        for (const Variant& limit : curve.find("_limits")->items) {
            if (limit.numbers.size() != 1 || !(std::abs(limit.numbers[0]) < 1e30))
                curve.refuse("_limits", "must be made of finite numbers");
            limits.push_back(limit.numbers[0]);
        }
        return limits;
    }

    void read_points(const Resource& curve) {
        const Variant* data = curve.find("_data");
        for (size_t i = 0; data != nullptr && i < data->items.size(); i += 5) {
            const Variant* point = &data->items[i];
            if (i + 5 > data->items.size() || point[0].numbers.size() != 2 || point[1].numbers.empty() ||
                point[2].numbers.empty()) {
                curve.refuse("_data", "must give each point a Vector2, two slopes and two modes");
            }
            points_.push_back({{point[0].numbers[0], point[0].numbers[1]}, point[1].numbers[0], point[2].numbers[0]});
        }
    }

    /// A cubic Bezier from point to point, with its handles a third of the way along.
    [[nodiscard]] double exact(double x) const {
        const auto after =
            std::find_if(points_.begin(), points_.end(), [&](const Point& point) { return point.position.x > x; });
        if (after == points_.begin()) return after->position.y;
        const Point& from = *(after - 1);
        if (after == points_.end()) return from.position.y;
        const double span = after->position.x - from.position.x;
        const double t = (x - from.position.x) / span;
        const double s = 1 - t;
        return s * s * s * from.position.y + s * s * t * (3 * from.position.y + span * from.slope_after) +
               s * t * t * (3 * after->position.y - span * after->slope_before) + t * t * t * after->position.y;
    }

    Vec2 domain_{0, 1};
    std::vector<Point> points_;
    std::vector<double> baked_;
};

/// Where a GradientTexture2D reads its gradient.
class Fill {
public:
    explicit Fill(const Resource& texture)
        : from_(texture.vec2("fill_from", {0, 0})),
          along_(texture.vec2("fill_to", {1, 0}) - from_),
          shape_(static_cast<Shape>(texture.whole("fill", 0, 0, 2))),
          repeat_(static_cast<Repeat>(texture.whole("repeat", 0, 0, 2))) {}

    [[nodiscard]] double offset_at(const Vec2& uv) const {
        if (glm::dot(along_, along_) < 1e-30) return 0;
        const Vec2 away = uv - from_;
        const auto reach = [](const Vec2& v) { return std::max(std::abs(v.x), std::abs(v.y)); };
        double offset = glm::dot(away, along_) / glm::dot(along_, along_);
        if (shape_ == Shape::kRadial) offset = glm::length(away) / glm::length(along_);
        if (shape_ == Shape::kSquare) offset = reach(away) / reach(along_);
        if (repeat_ == Repeat::kNone) return glm::clamp(offset, 0.0, 1.0);
        return repeat_ == Repeat::kWrap ? glm::fract(offset) : 1 - std::abs(1 - 2 * glm::fract(offset / 2));
    }

private:
    enum class Shape : uint8_t { kLinear, kRadial, kSquare };
    enum class Repeat : uint8_t { kNone, kWrap, kMirror };

    Vec2 from_, along_;
    Shape shape_;
    Repeat repeat_;
};

}  // namespace

Gradient::Gradient(const Resource& resource)
    : mode_(static_cast<Mode>(resource.whole("interpolation_mode", 0, 0, 2))),
      space_(static_cast<Space>(resource.whole("interpolation_color_space", 0, 0, 2))) {
    std::vector<double> offsets = resource.numbers("offsets", {0, 1});
    const std::vector<double> colours = resource.numbers("colors", {0, 0, 0, 1, 1, 1, 1, 1});
    if (resource.find("colors") != nullptr) offsets.resize(colours.size() / 4);
    for (size_t i = 0; i < offsets.size(); ++i) {
        const double* c = 4 * i + 3 < colours.size() ? &colours[4 * i] : nullptr;
        stops_.emplace_back(offsets[i], c != nullptr ? Vec4(c[0], c[1], c[2], c[3]) : Vec4(0, 0, 0, 1));
    }
    std::stable_sort(stops_.begin(), stops_.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
}

// Oklab is a linear map of the cones' cube roots, so mixing those is mixing in Oklab.
Vec4 Gradient::into_space(const Vec4& colour) const {
    if (space_ == Space::kSrgb) return colour;
    const Vec3 linear = srgb_to_linear(Vec3(colour));
    if (space_ == Space::kLinear) return {linear, colour.w};
    const Vec3 cones = linear * kCones;
    return {std::cbrt(cones.x), std::cbrt(cones.y), std::cbrt(cones.z), colour.w};
}

Vec4 Gradient::out_of_space(const Vec4& colour) const {
    if (space_ == Space::kSrgb) return colour;
    Vec3 linear(colour);
    if (space_ == Space::kOklab) linear = linear * linear * linear * glm::inverse(kCones);
    return {linear_to_srgb(linear.x), linear_to_srgb(linear.y), linear_to_srgb(linear.z), colour.w};
}

Vec4 Gradient::at(double offset) const {
    if (stops_.empty()) return {0, 0, 0, 1};
    const auto after =
        std::partition_point(stops_.begin(), stops_.end(), [&](const auto& stop) { return stop.first <= offset; });
    if (after == stops_.begin()) return after->second;
    const auto before = after - 1;
    if (after == stops_.end() || mode_ == Mode::kConstant) return before->second;
    const double t = (offset - before->first) / (after->first - before->first);
    const Vec4 b = into_space(before->second);
    const Vec4 c = into_space(after->second);
    if (mode_ == Mode::kLinear) return out_of_space(b + (c - b) * t);
    const Vec4 a = before == stops_.begin() ? b : into_space((before - 1)->second);
    const Vec4 d = after + 1 == stops_.end() ? c : into_space((after + 1)->second);
    // Catmull-Rom.
    return out_of_space(b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a))));
}

std::optional<Image> gradient_image(Resources& resources, const Resource& texture) {
    const std::optional<Resource> stops = resources.child(texture, "gradient");
    if (!stops) return std::nullopt;
    const Gradient gradient(*stops);
    const bool is_line = texture.type != "GradientTexture2D";
    // Godot allows a line of 16,384 texels, and one of half that reads alike.
    const Int2 size = is_line ? Int2(std::min(texture.whole("width", 256, 1, 16384), kMaxImageSide), 1)
                              : Int2(texture.whole("width", 64, 1, 4096), texture.whole("height", 64, 1, 4096));
    Image image(size, texture.flag("use_hdr", false) ? Image::Depth::kFloat : Image::Depth::kByte);
    const Fill fill(texture);
    const Vec2 last(glm::max(size - 1, Int2(1)));
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) image.set({x, y}, gradient.at(fill.offset_at(Vec2(x, y) / last)));
    }
    return image;
}

Image curve_image(Resources& resources, const Resource& texture) {
    Image image({texture.whole("width", 256, 1, 4096), 1}, Image::Depth::kFloat);
    std::vector<glm::vec4> texels(image.size.x, {0, 0, 0, 1});
    const auto paint = [&](std::string_view name, const glm::vec4& channels) {
        const std::optional<Resource> points = resources.child(texture, name);
        if (!points) return;
        const Curve curve(*points);
        for (int x = 0; x < image.size.x; ++x)
            texels[x] += channels * static_cast<float>(curve.at(static_cast<double>(x) / image.size.x));
    };
    paint("curve", texture.whole("texture_mode", 0, 0, 1) == 0 ? glm::vec4(1, 1, 1, 0) : glm::vec4(1, 0, 0, 0));
    paint("curve_x", {1, 0, 0, 0});
    paint("curve_y", {0, 1, 0, 0});
    paint("curve_z", {0, 0, 1, 0});
    for (int x = 0; x < image.size.x; ++x) image.set({x, 0}, texels[x]);
    return image;
}

}  // namespace squall::godot
