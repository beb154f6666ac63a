#include "gdshader/preprocessor.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <span>

#include "base/paths.h"
#include "base/text.h"

namespace squall::gdshader {
namespace {

constexpr size_t kMaxIncludeDepth = 25;
constexpr size_t kMaxMacroDepth = 64;
constexpr size_t kMaxMacroParameters = 256;
constexpr int kMaxUsesOnALine = 49;

using Tokens = std::span<const Token>;

struct Macro {
    std::vector<Token> body;
    bool takes_arguments = false;
    std::vector<std::string> parameters;
    bool is_godots = false;
};

struct Conditional {
    Position at;
    bool live = false;
    bool settled = false;  ///< No later branch can be live.
    bool is_read = true;   ///< It does not lie in a dead branch.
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
            macros_[name] = {.body = {{Token::Kind::kNumber, value}}, .is_godots = contains(name, "RENDERER")};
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
        for (auto start = tokens.begin(); start != tokens.end() - 1;) {
            const auto end =
                std::find_if(start + 1, tokens.end(), [](const Token& token) { return token.starts_line; });
            uses_on_line_.clear();
            if (is_disabled_) {
                output_.insert(output_.end(), start, end);
            } else if (start->is("#")) {
                run_directive({start, end}, conditionals);
            } else if (conditionals.empty() || conditionals.back().live) {
                expand({start, end}, output_);
            }
            start = end;
        }
        if (!conditionals.empty() && !is_disabled_) sources_.fail(conditionals.back().at, "this #if has no #endif");
        open_files_.pop_back();
        return tokens.back();
    }

    void run_directive(Tokens line, std::vector<Conditional>& conditionals) {
        const bool live = conditionals.empty() || conditionals.back().live;
        if (line.size() < 2 || line[1].kind != Token::Kind::kName)
            sources_.fail(line[0].at, "a directive's name must follow #");
        if (line[1].after_space) {
            if (live) sources_.fail(line[0].at, "a directive's name must follow # with no space");
            return;
        }
        const Token& name = line[1];
        const Tokens rest = line.subspan(2);
        if (live && !rest.empty() && !rest[0].after_space && !rest[0].is("("))
            sources_.fail(rest[0].at, "a space must follow the directive's name");
        if (run_conditional(name, rest, conditionals) || !live) return;
        if (name.is("define")) {
            define(name, rest);
        } else if (name.is("undef")) {
            const auto macro = macros_.find(only_name(name, rest));
            if (macro == macros_.end()) return;
            if (macro->second.is_godots) sources_.fail(rest[0].at, "this macro is Godot's, and cannot be undefined");
            macros_.erase(macro);
        } else if (name.is("include")) {
            include(name, rest);
        } else if (name.is("error")) {
            sources_.fail(name.at, "the shader stops here with #error");
        } else if (name.is("pragma") && rest.size() == 1 && rest[0].is("disable_preprocessor")) {
            is_disabled_ = true;
        } else {
            sources_.fail(name.at, "Godot has no such directive");
        }
    }

    /// False when the directive is not a conditional.
    bool run_conditional(const Token& name, Tokens rest, std::vector<Conditional>& open) {
        if (name.is("if") || name.is("ifdef") || name.is("ifndef")) {
            const bool is_read = open.empty() || open.back().live;
            open.push_back({name.at, false, !is_read, is_read});
        } else if (!name.is("elif") && !name.is("else") && !name.is("endif")) {
            return false;
        } else if (open.empty() || (open.back().in_else && !name.is("endif"))) {
            sources_.fail(name.at, fmt::format("this #{} matches no #if", name.text));
        }
        if (open.back().is_read && (name.is("else") || name.is("endif")) && !rest.empty())
            sources_.fail(rest[0].at, fmt::format("nothing may follow #{}", name.text));
        if (name.is("endif")) {
            open.pop_back();
            return true;
        }
        Conditional& top = open.back();
        top.in_else = name.is("else");
        // Godot tests an #elif even after a branch has been taken.
        top.live = top.is_read && (top.in_else || test(name, rest)) && !top.settled;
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
            tested.back() = {Token::Kind::kName, defined ? "true" : "false", rest[i].at};
            i += bracketed ? 3 : 1;
            const Tokens after = rest.subspan(i + 1);
            const auto next =
                std::find_if(after.begin(), after.end(), [](const Token& token) { return !token.is(")"); });
            if (next != after.end() && !contains("&&||", next->text))
                sources_.fail(next->at, "only && or || can follow defined()");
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
            if (macro.parameters.size() > kMaxMacroParameters)
                sources_.fail(rest[0].at, "this macro has more than 256 parameters");
        }
        const Tokens body = rest.subspan(next);
        if (!body.empty() && (body.front().is("##") || body.back().is("##")))
            sources_.fail(rest[0].at, "a macro cannot begin or end with ##");
        macro.body.assign(body.begin(), body.end());
        macros_[rest[0].text] = std::move(macro);
    }

    void include(const Token& directive, Tokens rest) {
        if (rest.size() != 1 || rest[0].kind != Token::Kind::kString)
            sources_.fail(directive.at, "#include takes a path in double quotes");
        const Token& name = rest[0];
        if (output_.empty()) sources_.fail(directive.at, "shader_type must come before any #include");
        std::optional<Sources::File> found = find_include_(name.text, sources_.files[name.at.file].path);
        if (!found) sources_.fail(name.at, fmt::format("cannot find \"{}\"", name.text));
        if (!found->path.ends_with(".gdshaderinc")) sources_.fail(name.at, "only a .gdshaderinc file can be included");
        const auto [known, is_new] = included_.try_emplace(absolute_path(found->path), sources_.files.size());
        if (!is_new) {
            if (std::count(open_files_.begin(), open_files_.end(), known->second) > 0)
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
            if (next == tokens.size())
                sources_.fail(opening.at, "a macro's brackets must close on the line where they open");
            depth += static_cast<int>(tokens[next].is("(")) - static_cast<int>(tokens[next].is(")"));
            if (depth > 0 && !(depth == 1 && tokens[next].is(","))) continue;
            if (next == start) sources_.fail(tokens[next].at, "Godot allows no empty place in a macro's brackets");
            arguments.push_back(tokens.subspan(start, next - start));
            start = next + 1;
        }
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
                expand(arguments[parameter - macro.parameters.begin()], result, true);
            } else {
                result.push_back(macro.body[i]);
                result.back().at = at;
            }
            if (start == 0 || start == result.size() || !macro.body[i - 1].is("##")) continue;
            result[start - 1].text += result[start].text;
            if (result[start - 1].text.size() > kMaxTokenLength)
                sources_.fail(at, "this makes a word of more than 1000 characters");
            result.erase(result.begin() + static_cast<ptrdiff_t>(start));
        }
        return result;
    }

    /// The macro that `token` names, if any. One that stands for the name of a macro with parameters gives that macro.
    [[nodiscard]] const Macro* find_macro(const Token& token) const {
        const auto found = token.kind == Token::Kind::kName ? macros_.find(token.text) : macros_.end();
        if (found == macros_.end()) return nullptr;
        const Macro& macro = found->second;
        const auto meant =
            macro.body.size() == 1 && !macro.takes_arguments ? macros_.find(macro.body[0].text) : macros_.end();
        return meant != macros_.end() && meant->second.takes_arguments ? &meant->second : &macro;
    }

    /// In an argument, the name of a macro with parameters may stand alone, for the body to call.
    void expand(Tokens tokens, std::vector<Token>& output, bool is_argument = false) {
        ++depth_;
        for (size_t next = 0; next < tokens.size();) {
            const Token& token = tokens[next++];
            work_ += 1 + token.text.size() / 32;
            if (work_ > kMaxTokens) sources_.fail(token.at, "the shader expands to more than 1,000,000 tokens");
            if (depth_ > kMaxMacroDepth)
                sources_.fail(token.at, "macros are nested more than 64 deep; does one refer to itself?");
            const Macro* macro = find_macro(token);
            const bool is_called =
                macro != nullptr && macro->takes_arguments && next < tokens.size() && tokens[next].is("(");
            if (macro == nullptr || (macro->takes_arguments && !is_called && is_argument)) {
                output.push_back(token);
                continue;
            }
            if (depth_ == 1 && ++uses_on_line_[macro] > kMaxUsesOnALine)
                sources_.fail(token.at, "Godot expands a macro at most 49 times on one line");
            const size_t start = next;
            const std::vector<Tokens> arguments = is_called ? split_arguments(tokens, next) : std::vector<Tokens>();
            work_ += (next - start) / 16;
            if (arguments.size() != macro->parameters.size()) {
                sources_.fail(token.at, fmt::format("the macro \"{}\" takes {}, not {}", token.text,
                                                    count_of(macro->parameters.size(), "argument"), arguments.size()));
            }
            expand(substitute(*macro, arguments, token.at), output);
        }
        --depth_;
    }

    Sources& sources_;
    const IncludeFinder& find_include_;
    std::map<std::string, Macro> macros_;
    std::map<const Macro*, int> uses_on_line_;
    std::map<std::string, int> included_;
    std::vector<int> open_files_;
    std::vector<Token> output_;
    size_t depth_ = 0;
    size_t work_ = 0;
    bool is_disabled_ = false;
};

}  // namespace

std::vector<Token> preprocess(Sources& sources, const IncludeFinder& find_include) {
    return Preprocessor(sources, find_include).run();
}

}  // namespace squall::gdshader
