#include "godot/resource_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "base/encoding.h"
#include "base/text.h"

namespace squall::godot {
namespace {

bool is_word(char c) {
    return (c >= '0' && c <= '9') || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

bool is_space(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

void append_utf8(uint32_t code, std::string& text) {
    const int more = static_cast<int>(code >= 0x80) + static_cast<int>(code >= 0x800) + static_cast<int>(code > 0xFFFF);
    text += static_cast<char>(more == 0 ? code : 0xFF80U >> more | code >> (6 * more));
    for (int shift = 6 * (more - 1); shift >= 0; shift -= 6) text += static_cast<char>(0x80U | (code >> shift & 63U));
}

class Reader {
public:
    Reader(const ResourceFile& file, size_t offset)
        : file_(file), text_(file.text), next_(offset), line_start_(offset) {}

    std::vector<Section> read_sections() {
        std::vector<Section> sections(1);
        while (skip_blanks(), next_ < text_.size()) {
            if (peek() == '[') {
                sections.push_back(read_heading());
            } else {
                read_property(sections.back().properties);
            }
        }
        return sections;
    }

    /// At an opening quote. `escapes` is given each escape's offset in the result, and its width as written.
    std::string read_string(std::map<size_t, int>* escapes = nullptr) {
        const Place start = here();
        std::string text;
        for (advance(); peek() != '"';) {
            if (next_ >= text_.size()) throw InputError(start, "this string is never closed");
            if (peek() != '\\') {
                text += advance();
                continue;
            }
            const size_t offset = text.size();
            const size_t backslash = next_;
            read_escape(text);
            if (escapes != nullptr) (*escapes)[offset] = static_cast<int>(next_ - backslash);
        }
        advance();
        return text;
    }

    [[nodiscard]] size_t offset() const { return next_; }

private:
    [[nodiscard]] char peek() const { return next_ < text_.size() ? text_[next_] : '\0'; }
    [[nodiscard]] int column() const { return static_cast<int>(next_ - line_start_) + 1; }
    [[nodiscard]] Place here() const { return {file_.path, line_, column()}; }

    [[noreturn]] void unexpected(std::string_view wanted) const {
        const std::string_view rest = text_.substr(next_, 20);
        if (rest.starts_with("<<<<<<<")) throw InputError(here(), "this is a merge conflict that is not resolved");
        const std::string_view word = rest.substr(0, std::max<size_t>(1, rest.find_first_of(" \r\n,)")));
        throw InputError(here(), fmt::format("expected {}, not {}", wanted,
                                             rest.empty() ? "the end of the file" : fmt::format("\"{}\"", word)));
    }

    char advance() {
        const char c = peek();
        next_ = std::min(next_ + 1, text_.size());
        if (c == '\n') {
            ++line_;
            line_start_ = next_;
        }
        return c;
    }

    void skip_blanks() {
        while (is_space(peek()) || peek() == ';') {
            if (advance() == ';') next_ = std::min(text_.find('\n', next_), text_.size());
        }
    }

    bool accept(char c) {
        skip_blanks();
        return peek() == c && advance() == c;
    }

    void expect(char c) {
        if (!accept(c)) unexpected(fmt::format("\"{}\"", c));
    }

    void count_value() {
        if (++values_ > kMaxValues) throw InputError(here(), "the file has more than 4,000,000 values");
    }

    /// Up to any of `stops`, without the blanks at its end.
    std::string read_until(std::string_view stops) {
        std::string_view word = text_.substr(next_, text_.find_first_of(stops, next_) - next_);
        next_ += word.size();
        while (!word.empty() && is_space(word.back())) word.remove_suffix(1);
        return std::string(word);
    }

    void read_escape(std::string& text) {
        advance();
        const char letter = advance();
        if (letter != 'u' && letter != 'U') {
            const size_t known = std::string_view("btnfr").find(letter);
            text += known == std::string_view::npos ? letter : "\b\t\n\f\r"[known];
            return;
        }
        const size_t count = letter == 'u' ? 4 : 6;
        const std::string_view digits = text_.substr(next_, count);
        uint32_t code = 0;
        if (std::from_chars(digits.begin(), digits.end(), code, 16).ptr != digits.end() || digits.size() != count)
            unexpected(fmt::format("{} hex digits", count));
        next_ += count;
        append_utf8(code, text);
    }

    Section read_heading() {
        count_value();
        Section section{.line = line_};
        advance();
        section.tag = read_until(" \t\r\n]");
        // A plug-in may put a space in the name of its part of project.godot.
        if (!contains(text_.substr(next_, text_.find_first_of("]\n", next_) - next_), "=")) {
            section.tag += read_until("]\n");
            expect(']');
        } else {
            while (!accept(']')) read_property(section.attributes);
        }
        return section;
    }

    void read_property(Properties& properties) {
        if (text_.substr(next_).starts_with("<<<<<<<")) unexpected("a name");
        std::string name = peek() == '"' ? read_string() : read_until("=\n");
        while (peek() == ' ' || peek() == '\t') advance();
        if (peek() != '=') throw InputError(here(), "expected \"=\" and a value after this name");
        advance();
        properties.emplace_back(std::move(name), read_value(0));
    }

    /// False, having read nothing, when no number is next.
    bool read_number(std::vector<double>& numbers) {
        const std::string_view rest = text_.substr(next_);
        double value = 0;
        const auto [end, error] = std::from_chars(rest.begin(), rest.end(), value);
        size_t length = end - rest.begin();
        if (rest.starts_with("inf_neg")) {
            value = -std::numeric_limits<double>::infinity();
            length = 7;
        }
        if (error == std::errc::invalid_argument || (length < rest.size() && is_word(rest[length]))) return false;
        next_ += length;
        numbers.push_back(value);
        return true;
    }

    Variant read_value(int depth) {
        skip_blanks();
        count_value();
        if (depth > kMaxNesting) throw InputError(here(), "this is nested more than 100 deep");
        if (peek() == '&' || peek() == '^' || peek() == '@') advance();  // A StringName or a NodePath.
        Variant value{.line = line_, .column = column(), .offset = next_};
        if (peek() == '"') {
            value.kind = Variant::Kind::kString;
            value.text = read_string();
        } else if (accept('[')) {
            value.kind = Variant::Kind::kArray;
            read_items(value, ']', depth);
        } else if (accept('{')) {
            value.kind = Variant::Kind::kDictionary;
            read_items(value, '}', depth);
        } else if (read_number(value.numbers)) {
            value.kind = Variant::Kind::kNumber;
        } else {
            read_named(value, depth);
        }
        return value;
    }

    void read_named(Variant& value, int depth) {
        while (is_word(peek())) value.text += advance();
        if (value.text.empty()) unexpected("a value");
        if (value.text == "null" || value.text == "nil") return;
        if (value.text == "true" || value.text == "false") {
            value.kind = Variant::Kind::kNumber;
            value.numbers = {value.text == "true" ? 1.0 : 0.0};
            return;
        }
        value.kind = Variant::Kind::kCall;
        if (peek() == '[') {  // `Array[int]([1, 2])` is that array.
            Variant element_types;
            advance();
            read_items(element_types, ']', depth);
            expect('(');
            value = read_value(depth + 1);
            expect(')');
        } else if (accept('(')) {
            read_items(value, ')', depth);
        } else if (depth == 0) {  // Inside brackets, a bare name is a type's.
            throw InputError(file_.place_of(value), fmt::format("expected a value, not \"{:.40}\"", value.text));
        }
    }

    void read_items(Variant& value, char closing, int depth) {
        while (!accept(closing)) {
            if (closing != ')' || !read_number(value.numbers)) value.items.push_back(read_value(depth + 1));
            if (closing == '}') expect(':');
            if (closing == '}' || accept(':')) value.items.push_back(read_value(depth + 1));
            if (!accept(',') && peek() != closing) unexpected(fmt::format("\",\" or \"{}\"", closing));
        }
    }

    const ResourceFile& file_;
    std::string_view text_;
    size_t next_;
    size_t line_start_;
    int line_ = 1;
    size_t values_ = 0;
};

}  // namespace

const Variant* Variant::find(std::string_view key) const {
    for (size_t i = 0; kind == Kind::kDictionary && i < items.size(); i += 2) {
        if (items[i].text == key) return &items[i + 1];
    }
    return nullptr;
}

std::string Variant::as_name() const {
    return kind == Kind::kNumber ? fmt::format("{}", numbers[0]) : text;
}

const Variant* find_property(const Properties& properties, std::string_view name) {
    const auto found = std::find_if(properties.rbegin(), properties.rend(),
                                    [&](const auto& property) { return property.first == name; });
    return found == properties.rend() ? nullptr : &found->second;
}

std::string Section::attribute(std::string_view name) const {
    const Variant* value = find_property(attributes, name);
    return value != nullptr ? value->as_name() : "";
}

const Section* ResourceFile::find(std::string_view tag) const {
    const auto found =
        std::find_if(sections.begin(), sections.end(), [&](const Section& section) { return section.tag == tag; });
    return found == sections.end() ? nullptr : &*found;
}

const Section* ResourceFile::sub_resource(std::string_view id) const {
    const auto found = std::find_if(sections.begin(), sections.end(), [&](const Section& section) {
        return section.tag == "sub_resource" && section.attribute("id") == id;
    });
    return found == sections.end() ? nullptr : &*found;
}

gdshader::Sources::File ResourceFile::embedded_source(const Variant& code) const {
    if (text.empty()) return {path, code.text};
    if (code.column > 1000)
        throw InputError(place_of(code), "a shader must start in the first 1000 columns of its line");
    auto embedding = std::make_shared<gdshader::Embedding>();
    Reader reader(*this, code.offset);
    std::string source = reader.read_string(&embedding->escapes);
    const size_t line_start = code.offset - (code.column - 1);
    embedding->line = code.line;
    embedding->column = code.column + 1;
    embedding->written = text.substr(line_start, reader.offset() - line_start);
    return {path, std::move(source), std::move(embedding)};
}

ResourceFile parse_resource_file(std::string text, const std::string& path) {
    if (text.size() > kMaxResourceBytes)
        throw InputError({path}, fmt::format("has {} bytes; the limit is {}", text.size(), kMaxResourceBytes));
    if (is_binary_resource(text)) return parse_binary_resource(text, path);
    if (text.starts_with("version https://git-lfs"))
        throw InputError({path}, "is a Git LFS pointer; run `git lfs pull`");
    refuse_utf16(text, path);
    text.erase(0, text.size() - without_byte_order_mark(text).size());
    ResourceFile file{path, std::move(text)};
    file.sections = Reader(file, 0).read_sections();
    return file;
}

}  // namespace squall::godot
