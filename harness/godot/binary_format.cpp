// Godot's binary resources, read into the sections that their text form would have.
#include <fmt/core.h>

#include <bit>
#include <map>

#include "godot/resource_file.h"
#include "world/bytes.h"
#include "world/compression.h"

namespace squall::godot {
namespace {

constexpr std::string_view kCutShort = "it is cut short";

uint64_t little_endian(ByteReader& bytes, size_t size) {
    const std::string_view digits = bytes.take(size);
    uint64_t value = 0;
    for (auto byte = digits.rbegin(); byte != digits.rend(); ++byte) value = value << 8U | static_cast<uint8_t>(*byte);
    return value;
}

/// What follows "RSCC": a table of blocks, each packed alone.
std::string unpacked(std::string_view packed) {
    constexpr uint64_t kZstd = 2;
    ByteReader bytes(packed, kCutShort);
    const uint64_t method = little_endian(bytes, 4);
    const uint64_t block = little_endian(bytes, 4);
    const uint64_t total = little_endian(bytes, 4);
    if (method != kZstd || block == 0) throw InputError("it is not packed with zstd");
    if (total > kMaxResourceBytes) throw InputError(fmt::format("it unpacks to more than {} bytes", kMaxResourceBytes));
    ByteReader sizes(bytes.take(4 * (total / block + 1)), kCutShort);
    std::string whole;
    while (whole.size() < total) {
        const std::optional<std::string> part = unpack_zstd(bytes.take(little_endian(sizes, 4)), total - whole.size());
        if (!part) throw InputError("a packed block is damaged");
        whole += *part;
    }
    return whole;
}

/// Godot writes a uid in base 34.
std::string uid_text(uint64_t uid) {
    std::string digits;
    do {
        digits.insert(digits.begin(), "abcdefghijklmnopqrstuvwxy012345678"[uid % 34]);
        uid /= 34;
    } while (uid > 0);
    return "uid://" + digits;
}

Variant string_of(std::string text) {
    return {.kind = Variant::Kind::kString, .text = std::move(text)};
}

/// A value that is only numbers.
struct Layout {
    /// r is the engine's real; i and l are ints of 4 and 8 bytes, and f and d floats.
    char sample;
    int count;
    const char* name = "";  ///< Where it matters. A packed array's starts with "Packed", and it has a length.
};

class Reader {
public:
    /// Offsets count from the start of `whole`, and the header lies `skip` bytes in.
    Reader(std::string_view whole, size_t skip) : whole_(whole), bytes_(whole.substr(skip), kCutShort) {}

    std::vector<Section> read_sections() {
        std::vector<Section> sections(1);
        sections.push_back({"gd_resource", 1, {{"type", string_of(read_header())}}});
        for (uint64_t i = whole(4); i > 0; --i) names_.push_back(read_string(whole(4)));
        for (uint64_t i = 0, count = whole(4); i < count; ++i) sections.push_back(read_external(i));
        std::vector<uint64_t> offsets;
        for (uint64_t i = whole(4); i > 0; --i) {
            const std::string path = read_string(whole(4));
            ids_.push_back(path.substr(path.find_last_of(":/") + 1));
            offsets.push_back(whole(8));
        }
        for (size_t i = 0; i < offsets.size(); ++i) {
            bytes_.take(offsets[i] - (whole_.size() - bytes_.rest().size()));
            const bool is_main = i + 1 == offsets.size();
            Section& section = sections.emplace_back(Section{is_main ? "resource" : "sub_resource"});
            section.attributes.emplace_back("type", string_of(read_string(whole(4))));
            if (!is_main) section.attributes.emplace_back("id", string_of(ids_[i]));
            for (uint64_t count = whole(4); count > 0; --count) {
                std::string name = read_name();
                section.properties.emplace_back(std::move(name), read_value(0));
            }
        }
        return sections;
    }

private:
    enum Flag : uint8_t { kNamedIds = 1, kUids = 2, kDoubles = 4, kScriptClass = 8 };

    uint64_t whole(size_t size) { return little_endian(bytes_, size); }

    /// A long string counts as several values.
    void count_values(size_t bytes) {
        values_ += 1 + bytes / 256;
        if (values_ > kMaxValues) throw InputError("it has more than 4,000,000 values");
    }

    /// Gives the main resource's type.
    std::string read_header() {
        if (whole(4) != 0) throw InputError("it is big-endian");
        bytes_.take(12);  // A flag that is no longer used, and the engine's version.
        if (const uint64_t version = whole(4); version < 3 || version > 6)
            throw InputError(fmt::format("it has version {} of the format, and squall reads 3 to 6", version));
        std::string type = read_string(whole(4));
        bytes_.take(8);
        flags_ = whole(4);
        bytes_.take(8);  // Its own uid.
        if ((flags_ & kScriptClass) != 0) read_string(whole(4));
        bytes_.take(44);  // Reserved.
        return type;
    }

    Section read_external(uint64_t index) {
        Section section{"ext_resource", 1, {{"id", string_of(std::to_string(index))}}};
        for (const char* name : {"type", "path"})
            section.attributes.emplace_back(name, string_of(read_string(whole(4))));
        const uint64_t uid = (flags_ & kUids) != 0 ? whole(8) : UINT64_MAX;
        if (uid != UINT64_MAX) section.attributes.emplace_back("uid", string_of(uid_text(uid)));
        return section;
    }

    std::string read_string(uint64_t size) {
        const std::string_view text = bytes_.take(size);
        count_values(size);
        return std::string(text.substr(0, text.find('\0')));
    }

    const std::string& listed(const std::vector<std::string>& list, uint64_t index) {
        if (index >= list.size()) throw InputError("it refers past the end of one of its tables");
        count_values(list[index].size());
        return list[index];
    }

    std::string read_name() {
        constexpr uint64_t kInline = 1U << 31U;
        const uint64_t index = whole(4);
        return index >= kInline ? read_string(index - kInline) : listed(names_, index);
    }

    double read_number(char sample) {
        if (sample == 'i') return static_cast<int32_t>(whole(4));
        if (sample == 'l') return static_cast<double>(static_cast<int64_t>(whole(8)));
        if (sample == 'd' || (sample == 'r' && (flags_ & kDoubles) != 0)) return std::bit_cast<double>(whole(8));
        return std::bit_cast<float>(static_cast<uint32_t>(whole(4)));
    }

    Variant read_numbers(const Layout& layout) {
        Variant value{.text = layout.name};
        const bool is_packed = value.text.starts_with("Packed");
        value.kind = layout.count == 1 && !is_packed ? Variant::Kind::kNumber : Variant::Kind::kCall;
        for (uint64_t i = layout.count * (is_packed ? whole(4) : 1); i > 0; --i)
            value.numbers.push_back(read_number(layout.sample));
        return value;
    }

    Variant read_reference() {
        const uint64_t kind = whole(4);
        if (kind == 0) return {};
        if (kind != 2 && kind != 3) throw InputError("it has a reference of an unknown kind");
        const uint64_t index = whole(4);
        const std::string id = kind == 2 && (flags_ & kNamedIds) != 0 ? listed(ids_, index) : std::to_string(index);
        return {
            .kind = Variant::Kind::kCall, .text = kind == 2 ? "SubResource" : "ExtResource", .items = {string_of(id)}};
    }

    Variant read_items(Variant::Kind kind, int depth) {
        Variant value{kind};
        const uint64_t count = (whole(4) & 0x7FFFFFFFU) * (kind == Variant::Kind::kDictionary ? 2 : 1);
        for (uint64_t i = 0; i < count; ++i) value.items.push_back(read_value(depth + 1));
        return value;
    }

    Variant read_value(int depth) {
        static const std::map<uint64_t, Layout> kLayouts{{2, {'i', 1}},
                                                         {3, {'i', 1}},
                                                         {4, {'r', 1}},
                                                         {10, {'r', 2}},
                                                         {11, {'r', 4}},
                                                         {12, {'r', 3}},
                                                         {13, {'r', 4}},
                                                         {14, {'r', 4}},
                                                         {15, {'r', 6}},
                                                         {16, {'r', 9}},
                                                         {17, {'r', 12}},
                                                         {18, {'r', 6}},
                                                         {20, {'f', 4, "Color"}},
                                                         {23, {'i', 1}},
                                                         {32, {'i', 1, "Packed"}},
                                                         {33, {'f', 1, "Packed"}},
                                                         {35, {'r', 3, "PackedVector3Array"}},
                                                         {36, {'f', 4, "PackedColorArray"}},
                                                         {37, {'r', 2, "PackedVector2Array"}},
                                                         {40, {'l', 1}},
                                                         {41, {'d', 1}},
                                                         {45, {'i', 2}},
                                                         {46, {'i', 4}},
                                                         {47, {'i', 3}},
                                                         {48, {'l', 1, "Packed"}},
                                                         {49, {'d', 1, "Packed"}},
                                                         {50, {'r', 4}},
                                                         {51, {'i', 4}},
                                                         {52, {'r', 16}},
                                                         {53, {'r', 4, "PackedVector4Array"}}};
        enum Type : uint8_t {
            kNil = 1,
            kString = 5,
            kNodePath = 22,
            kObject = 24,
            kDictionary = 26,
            kArray = 30,
            kBytes = 31,
            kStrings = 34,
            kCallable = 42,
            kSignal = 43,
            kStringName = 44
        };
        count_values(0);
        if (depth > kMaxNesting) throw InputError("it is nested more than 100 deep");
        const uint64_t type = whole(4);
        if (const auto layout = kLayouts.find(type); layout != kLayouts.end()) return read_numbers(layout->second);
        switch (type) {
            case kNil:
            case kCallable:
            case kSignal: return {};
            case kString:
            case kStringName: return string_of(read_string(whole(4)));
            case kObject: return read_reference();
            case kDictionary: return read_items(Variant::Kind::kDictionary, depth);
            case kArray: return read_items(Variant::Kind::kArray, depth);
            case kBytes: {
                const uint64_t size = whole(4);
                return string_of(std::string(bytes_.take((size + 3) / 4 * 4).substr(0, size)));
            }
            case kStrings:
                for (uint64_t i = whole(4); i > 0; --i) read_string(whole(4));
                return {};
            case kNodePath: {
                const uint64_t counts = whole(4);
                for (uint64_t i = (counts & 0xFFFFU) + (counts >> 16U & 0x7FFFU); i > 0; --i) read_name();
                return {};
            }
            default: throw InputError(fmt::format("it has a value of the unknown type {}", type));
        }
    }

    std::string_view whole_;
    ByteReader bytes_;
    uint64_t flags_ = 0;
    std::vector<std::string> names_;
    std::vector<std::string> ids_;
    size_t values_ = 0;
};

}  // namespace

bool is_binary_resource(std::string_view bytes) {
    return bytes.starts_with("RSRC") || bytes.starts_with("RSCC");
}

ResourceFile parse_binary_resource(std::string_view bytes, const std::string& path) try {
    if (bytes.starts_with("RSRC")) return {path, "", Reader(bytes, 4).read_sections()};
    return {path, "", Reader(unpacked(bytes.substr(4)), 0).read_sections()};
} catch (const InputError& error) {
    throw InputError({path}, fmt::format("cannot be read as a binary resource: {}", error.what()));
}

}  // namespace squall::godot
