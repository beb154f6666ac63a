#include "gdshader/preprocessor.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>

#include "base/paths.h"

namespace squall::gdshader {
namespace {

constexpr size_t kMaxIncludeDepth = 25;
constexpr size_t kMaxMacroDepth = 64;
constexpr size_t kMaxTokens = 2'000'000;

using Tokens = std::span<const Token>;

struct Macro {
    std::vector<Token> body;
    bool takes_arguments = false;
    std::vector<std::string> parameters;
};

struct Conditional {
    Position at;
    bool live = false;
    bool settled = false;  ///< No later branch can be live.
    bool in_else = false;
};

class Preprocessor {
public:
    Preprocessor(Sources& sources, const IncludeFinder& find_include) : sources_(sources), find_include_(find_include) {
        for (const auto& [name, value] : {std::pair{"RENDERER_COMPATIBILITY", "0"},
                                          {"RENDERER_MOBILE", "1"},
                                          {"RENDERER_FORWARD_PLUS", "2"},
                                          {"CURRENT_RENDERER", "2"},
                                          {"SQUALL", "1"}}) {
            macros_[name] = {{{Token::Kind::kNumber, value}}};
        }
    }

    std::vector<Token> run() {
        const Token end = process_file(0);
        output_.push_back(end);
        return std::move(output_);
    }

private:
    /// Gives the file's end token.
    Token process_file(int file) {
        const std::vector<Token> tokens = tokenise(sources_, file);
        open_files_.push_back(file);
        std::vector<Conditional> conditionals;
        const auto is_directive = [](const Token& token) { return token.starts_line && token.is("#"); };
        for (auto start = tokens.begin(); start != tokens.end() - 1;) {
            const bool directive = is_directive(*start);
            const auto end = std::find_if(start + 1, tokens.end() - 1, [&](const Token& token) {
                return directive ? token.starts_line : is_directive(token);
            });
            if (directive) {
                run_directive({start, end}, conditionals);
            } else if (conditionals.empty() || conditionals.back().live) {
                expand({start, end}, output_);
            }
            start = end;
        }
        if (!conditionals.empty()) sources_.fail(conditionals.back().at, "this #if has no #endif");
        open_files_.pop_back();
        return tokens.back();
    }

    void run_directive(Tokens line, std::vector<Conditional>& conditionals) {
        const bool live = conditionals.empty() || conditionals.back().live;
        if (line.size() < 2 || line[1].after_space) {
            if (live) sources_.fail(line[0].at, "a directive's name must follow # with no space");
            return;
        }
        const Token& name = line[1];
        const Tokens rest = line.subspan(2);
        if (run_conditional(name, rest, conditionals) || !live) return;
        if (name.is("define")) {
            define(name, rest);
        } else if (name.is("undef")) {
            macros_.erase(only_name(name, rest));
        } else if (name.is("include")) {
            include(name, rest);
        } else if (name.is("error")) {
            sources_.fail(name.at, "the shader stops here with #error");
        } else if (!name.is("pragma") || rest.size() != 1 || !rest[0].is("disable_preprocessor")) {
            sources_.fail(name.at, "Godot has no such directive");
        }
    }

    /// False when the directive is not a conditional.
    bool run_conditional(const Token& name, Tokens rest, std::vector<Conditional>& open) {
        if (name.is("if") || name.is("ifdef") || name.is("ifndef")) {
            open.push_back({name.at, false, !open.empty() && !open.back().live});
        } else if (!name.is("elif") && !name.is("else") && !name.is("endif")) {
            return false;
        } else if (open.empty() || (open.back().in_else && !name.is("endif"))) {
            sources_.fail(name.at, fmt::format("this #{} matches no #if", name.text));
        }
        if (name.is("endif")) {
            open.pop_back();
            return true;
        }
        Conditional& top = open.back();
        top.in_else = name.is("else");
        top.live = !top.settled && (top.in_else || test(name, rest));
        top.settled = top.settled || top.live;
        return true;
    }

    [[nodiscard]] const std::string& only_name(const Token& directive, Tokens rest) const {
        if (rest.size() != 1 || rest[0].kind != Token::Kind::kName)
            sources_.fail(directive.at, fmt::format("#{} takes one name", directive.text));
        return rest[0].text;
    }

    bool test(const Token& directive, Tokens rest) {
        if (directive.is("ifdef") || directive.is("ifndef"))
            return macros_.contains(only_name(directive, rest)) == directive.is("ifdef");
        std::vector<Token> tested;
        for (size_t i = 0; i < rest.size(); ++i) {
            tested.push_back(rest[i]);
            if (!rest[i].is("defined")) continue;
            const bool bracketed = i + 3 < rest.size() && rest[i + 1].is("(") && rest[i + 3].is(")");
            const Tokens name = rest.subspan(i + (bracketed ? 2 : 1));
            const bool defined = macros_.contains(only_name(rest[i], name.first(std::min<size_t>(name.size(), 1))));
            tested.back() = {Token::Kind::kNumber, defined ? "1" : "0", rest[i].at};
            i += bracketed ? 3 : 1;
        }
        std::vector<Token> expanded;
        expand(tested, expanded);
        return evaluate_condition(sources_, expanded, directive.at);
    }

    void define(const Token& directive, Tokens rest) {
        if (rest.empty() || rest[0].kind != Token::Kind::kName) sources_.fail(directive.at, "#define takes a name");
        if (macros_.contains(rest[0].text))
            sources_.fail(rest[0].at, fmt::format("the macro \"{}\" is already defined", rest[0].text));
        Macro macro;
        size_t next = 1;
        macro.takes_arguments = rest.size() > 1 && rest[1].is("(") && !rest[1].after_space;
        if (macro.takes_arguments) {
            for (const Tokens parameter : split_arguments(rest, next))
                macro.parameters.push_back(only_name(directive, parameter));
        }
        const Tokens body = rest.subspan(next);
        macro.body.assign(body.begin(), body.end());
        macros_[rest[0].text] = std::move(macro);
    }

    void include(const Token& directive, Tokens rest) {
        if (rest.size() != 1 || rest[0].kind != Token::Kind::kString)
            sources_.fail(directive.at, "#include takes a path in double quotes");
        const Token& name = rest[0];
        if (!name.text.ends_with(".gdshaderinc")) sources_.fail(name.at, "only a .gdshaderinc file can be included");
        std::optional<Sources::File> found = find_include_(name.text, sources_.files[name.at.file].path);
        if (!found) sources_.fail(name.at, fmt::format("cannot find \"{}\"", name.text));
        for (int file = 0; file < std::ssize(sources_.files); ++file) {
            if (absolute_path(sources_.files[file].path) != absolute_path(found->path)) continue;
            if (std::count(open_files_.begin(), open_files_.end(), file) > 0)
                sources_.fail(name.at, "this file includes itself");
            return;  // Godot includes a file once.
        }
        if (open_files_.size() > kMaxIncludeDepth) sources_.fail(name.at, "includes are nested more than 25 deep");
        sources_.files.push_back(std::move(*found));
        process_file(static_cast<int>(sources_.files.size()) - 1);
    }

    /// `next` is at an opening bracket, and is left past the closing one.
    std::vector<Tokens> split_arguments(Tokens tokens, size_t& next) const {
        const Token& opening = tokens[next];
        std::vector<Tokens> arguments;
        size_t start = ++next;
        for (int depth = 1; depth > 0; ++next) {
            if (next == tokens.size()) sources_.fail(opening.at, "this bracket is never closed");
            depth += static_cast<int>(tokens[next].is("(")) - static_cast<int>(tokens[next].is(")"));
            if (depth > 0 && !(depth == 1 && tokens[next].is(","))) continue;
            arguments.push_back(tokens.subspan(start, next - start));
            start = next + 1;
        }
        if (arguments.size() == 1 && arguments[0].empty()) arguments.clear();
        return arguments;
    }

    /// A macro's body with its arguments put in, and `##` applied.
    std::vector<Token> substitute(const Macro& macro, const std::vector<Tokens>& arguments, const Position& at) {
        std::vector<Token> result;
        for (size_t i = 0; i < macro.body.size(); ++i) {
            if (macro.body[i].is("##")) continue;
            const size_t start = result.size();
            const auto parameter = std::find(macro.parameters.begin(), macro.parameters.end(), macro.body[i].text);
            if (parameter != macro.parameters.end()) {
                expand(arguments[parameter - macro.parameters.begin()], result);
            } else {
                result.push_back(macro.body[i]);
                result.back().at = at;
            }
            if (start == 0 || start == result.size() || !macro.body[i - 1].is("##")) continue;
            result[start - 1].text += result[start].text;
            result.erase(result.begin() + static_cast<ptrdiff_t>(start));
        }
        return result;
    }

    void expand(Tokens tokens, std::vector<Token>& output) {
        ++depth_;
        for (size_t next = 0; next < tokens.size();) {
            const Token& token = tokens[next++];
            if (++work_ > kMaxTokens) sources_.fail(token.at, "the shader expands to more than 2,000,000 tokens");
            if (depth_ > kMaxMacroDepth)
                sources_.fail(token.at, "macros are nested more than 64 deep; does one refer to itself?");
            const auto found = token.kind == Token::Kind::kName ? macros_.find(token.text) : macros_.end();
            if (found == macros_.end() ||
                (found->second.takes_arguments && (next == tokens.size() || !tokens[next].is("(")))) {
                output.push_back(token);
                continue;
            }
            const Macro& macro = found->second;
            const std::vector<Tokens> arguments =
                macro.takes_arguments ? split_arguments(tokens, next) : std::vector<Tokens>();
            if (arguments.size() != macro.parameters.size()) {
                sources_.fail(token.at, fmt::format("the macro \"{}\" takes {} arguments, not {}", token.text,
                                                    macro.parameters.size(), arguments.size()));
            }
            expand(substitute(macro, arguments, token.at), output);
        }
        --depth_;
    }

    Sources& sources_;
    const IncludeFinder& find_include_;
    std::map<std::string, Macro> macros_;
    std::vector<int> open_files_;
    std::vector<Token> output_;
    size_t depth_ = 0;
    size_t work_ = 0;
};

}  // namespace

std::vector<Token> preprocess(Sources& sources, const IncludeFinder& find_include) {
    return Preprocessor(sources, find_include).run();
}

}  // namespace squall::gdshader
