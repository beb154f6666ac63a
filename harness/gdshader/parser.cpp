#include "gdshader/parser.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "gdshader/godot3.h"

namespace squall::gdshader {
namespace {

constexpr int kMaxNesting = 200;
constexpr int kMaxArrayLength = 65536;

bool is_keyword(const std::string& word) {
    static const std::vector<std::string> kList = split(
        "true false const struct shader_type render_mode stencil_mode uniform group_uniforms global instance varying "
        "flat smooth"
        " lowp mediump highp in out inout if else for while do switch case default break continue return discard",
        " ");
    static const std::set<std::string> kKeywords(kList.begin(), kList.end());
    return kKeywords.contains(word) || builtin_type(word) || is_hint(word);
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

void Parser::fail_if_compiled(const Position& at, const std::string& message) {
    if (function_.name.empty() || kind_->processors.contains(function_.name)) fail(at, message);
    if (!facts_.fault) facts_.fault = {at, message};
}

void Parser::refuse_leftover(const Token& name) const {
    if (const std::optional<std::string> advice = godot3_advice(name.text, shader_.type)) fail(name.at, *advice);
}

void Parser::unexpected(const std::string& wanted) const {
    fail(peek().at, fmt::format("expected {}, not {}", wanted,
                                peek().kind == Token::Kind::kEnd ? "the end of the file" : '"' + peek().text + '"'));
}

const Token& Parser::take_name() {
    if (peek().kind != Token::Kind::kName) unexpected("a name");
    if (is_keyword(peek().text)) fail(peek().at, fmt::format("expected a name, not the keyword \"{}\"", peek().text));
    return take();
}

void Parser::check_new_name(const Token& name, bool is_global) const {
    const std::string& text = name.text;
    bool builtin = find_builtin(text) != nullptr;
    for (const auto& [processor, variables] : kind_->processors)
        builtin = builtin || (is_global && variables.contains(text));
    if (builtin) fail(name.at, fmt::format("\"{}\" is the name of a built-in", text));
    if (scopes_.front().contains(text) || scopes_.back().contains(text) ||
        (scopes_.size() == 1 && structs_.contains(text))) {
        fail(name.at, fmt::format("\"{}\" is already defined", text));
    }
}

void Parser::declare(const Token& name, const Symbol& symbol) {
    check_new_name(name, scopes_.size() == 1);
    if (scopes_.size() == 1 && functions_.contains(name.text))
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
    const auto found = structs_.find(name);
    return found == structs_.end() ? nullptr : &shader_.structs[found->second];
}

std::optional<Type> Parser::type_named(const Token& token) const {
    if (token.kind != Token::Kind::kName) return std::nullopt;
    return find_struct(token.text) != nullptr ? Type{Base::kStruct, 1, token.text} : builtin_type(token.text);
}

Type Parser::parse_type() {
    const bool has_precision = at_precision();
    if (has_precision) take();
    std::optional<Type> type = type_named(peek());
    if (!type) unexpected("a type");
    if (has_precision && (type->base == Base::kBool || type->base == Base::kStruct))
        fail(peek().at, fmt::format("a {} has no precision", type->spelling()));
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
        const double count = length.type.is_whole() ? folded_value(length).value_or(0) : 0;
        if (!(count >= 1 && count <= kMaxArrayLength))
            fail(length.at,
                 "an array's length must be a whole number from 1 to 65536, made of literals, constants and binary "
                 "operators");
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
