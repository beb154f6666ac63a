#include "gdshader/parser.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace squall::gdshader {
namespace {

constexpr int kMaxNesting = 200;
constexpr int kMaxArrayLength = 65536;

bool is_keyword(const std::string& word) {
    static const std::vector<std::string> kKeywords = split(
        "true false const struct shader_type render_mode stencil_mode uniform group_uniforms global instance varying "
        "flat smooth"
        " lowp mediump highp in out inout if else for while do switch case default break continue return discard "
        "source_color",
        " ");
    return builtin_type(word) || std::find(kKeywords.begin(), kKeywords.end(), word) != kKeywords.end();
}

}  // namespace

Parser::Nesting::Nesting(Parser& parser) : parser_(parser) {
    if (parser_.depth_ == kMaxNesting) parser_.fail(parser_.peek().at, "this is nested more than 200 deep");
    ++parser_.depth_;
}

const Token& Parser::take() {
    const Token& token = peek();
    ++next_;
    return token;
}

bool Parser::accept(std::string_view word) {
    if (!peek().is(word)) return false;
    ++next_;
    return true;
}

void Parser::expect(std::string_view word) {
    if (!accept(word)) unexpected(fmt::format("\"{}\"", word));
}

void Parser::unexpected(const std::string& wanted) const {
    fail(peek().at, fmt::format("expected {}, not {}", wanted,
                                peek().kind == Token::Kind::kEnd ? "the end of the file" : '"' + peek().text + '"'));
}

const Token& Parser::take_name() {
    if (peek().kind != Token::Kind::kName || is_keyword(peek().text)) unexpected("a name");
    return take();
}

void Parser::check_new_name(const Token& name, bool is_global) const {
    const std::string& text = name.text;
    bool builtin = find_builtin(text) != nullptr;
    for (const auto& [processor, variables] : kind_->processors)
        builtin = builtin || (is_global && variables.contains(text));
    if (builtin) fail(name.at, fmt::format("\"{}\" is the name of a built-in", text));
    if (scopes_.front().contains(text) || scopes_.back().contains(text) || find_struct(text) != nullptr) {
        fail(name.at, fmt::format("\"{}\" is already defined", text));
    }
}

void Parser::declare(const Token& name, const Symbol& symbol) {
    check_new_name(name, scopes_.size() == 1);
    const auto same_name = [&](const Function& function) { return function.name == name.text; };
    if (std::any_of(shader_.functions.begin(), shader_.functions.end(), same_name))
        fail(name.at, fmt::format("\"{}\" is already a function", name.text));
    scopes_.back()[name.text] = symbol;
}

const Parser::Symbol* Parser::find_symbol(const std::string& name) const {
    const auto scope =
        std::find_if(scopes_.rbegin(), scopes_.rend(), [&](const Scope& one) { return one.contains(name); });
    return scope == scopes_.rend() ? nullptr : &scope->at(name);
}

const BuiltinVariable* Parser::find_builtin(const std::string& name) const {
    if (const auto global = kind_->globals.find(name); global != kind_->globals.end()) return &global->second;
    const auto processor = kind_->processors.find(function_.name);
    if (processor == kind_->processors.end()) return nullptr;
    const auto found = processor->second.find(name);
    return found == processor->second.end() ? nullptr : &found->second;
}

const Struct* Parser::find_struct(const std::string& name) const {
    const auto found = std::find_if(shader_.structs.begin(), shader_.structs.end(),
                                    [&](const Struct& one) { return one.name == name; });
    return found == shader_.structs.end() ? nullptr : &*found;
}

std::optional<Type> Parser::type_named(const Token& token) const {
    if (token.kind != Token::Kind::kName) return std::nullopt;
    return find_struct(token.text) != nullptr ? Type{Base::kStruct, 1, token.text} : builtin_type(token.text);
}

Type Parser::parse_type() {
    if (at_precision()) take();
    std::optional<Type> type = type_named(peek());
    if (!type) unexpected("a type");
    take();
    parse_array_suffix(*type);
    return *type;
}

void Parser::parse_array_suffix(Type& type) {
    while (peek().is("[")) {
        if (type.array != 0) fail(peek().at, "Godot has no arrays of arrays");
        take();
        type.array = Type::kUnsized;
        if (accept("]")) continue;
        const Expression length = parse_expression();
        const double count = length.type.is_whole() ? length.value.value_or(0) : 0;
        if (!(count >= 1 && count <= kMaxArrayLength))
            fail(length.at, "an array's length must be a constant whole number from 1 to 65536");
        type.array = static_cast<int>(count);
        expect("]");
    }
}

Shader parse_shader(Sources::File main, const IncludeFinder& find_include) {
    Shader shader;
    shader.sources.files.push_back(std::move(main));
    Parser(shader, preprocess(shader.sources, find_include)).parse_file();
    return shader;
}

}  // namespace squall::gdshader
