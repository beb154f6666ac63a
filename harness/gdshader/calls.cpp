// Godot's rules for calls: which function one means, and what each argument may be.
#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "gdshader/parser.h"

namespace squall::gdshader {
namespace {

using Kind = Expression::Kind;

bool accepts(const Signature& signature, const std::vector<Expression>& arguments, bool converting) {
    return std::equal(signature.parameters.begin(), signature.parameters.end(), arguments.begin(), arguments.end(),
                      [&](const Parameter& parameter, const Expression& argument) {
                          return argument.type == parameter.type ||
                                 (converting && literal_converts(argument, parameter.type));
                      });
}

std::string spelling(const std::string& name, const Signature& signature) {
    std::vector<std::string> types;
    for (const Parameter& parameter : signature.parameters) types.push_back(parameter.type.spelling());
    return fmt::format("{}({})", name, join(types, ", "));
}

/// The variable that `value` is, or is an element of. Null when it is anything else.
const Expression* variable_or_element(const Expression& value) {
    const bool is_element = value.kind == Kind::kIndex && value.operands[0].type.array != 0;
    const Expression& whole = is_element ? value.operands[0] : value;
    return whole.kind == Kind::kVariable || whole.kind == Kind::kBuiltin ? &whole : nullptr;
}

/// Whether a call samples with a bias, which only a pixel's derivatives give a meaning.
bool is_biased(const Token& name, const std::vector<Expression>& arguments) {
    return (name.is("texture") || name.is("textureProj")) && arguments.size() == 3;
}

/// The hints that choose how Godot samples it.
std::string sampling_of(const Uniform& uniform) {
    std::vector<std::string> hints;
    for (const std::string& hint : uniform.hints) {
        if (hint.starts_with("filter_") || hint.starts_with("repeat_") || hint.ends_with("_texture"))
            hints.push_back(hint);
    }
    return hints.empty() ? "no hints" : join(hints, ", ");
}

}  // namespace

const BuiltinFunction* Parser::find_builtin_function(const std::string& name) const {
    const BuiltinFunction* found = builtin_function(name);
    return found != nullptr && (found->shader_type.empty() || found->shader_type == shader_.type) ? found : nullptr;
}

Expression Parser::make_call(const Token& name, std::vector<Expression> arguments) {
    const Symbol* hiding = find_symbol(name.text);
    if (hiding != nullptr && hiding->is_local) fail(name.at, fmt::format("\"{}\" is a variable here", name.text));
    if (function_.name == "vertex" && has_varyings() && facts_.first_varying) require_assigned(*facts_.first_varying);
    const BuiltinFunction* builtin = find_builtin_function(name.text);
    return builtin != nullptr ? make_builtin_call(name, *builtin, std::move(arguments))
                              : make_own_call(name, std::move(arguments));
}

void Parser::require_assigned(const VaryingUse& use) const {
    const Varying& varying = shader_.varyings[use.index];
    if (varying.writer == "vertex") return;
    fail(use.at, fmt::format("Godot lets vertex() call no function between naming the varying \"{0}\" and assigning to "
                             "it; begin with `{0} = ...`",
                             varying.name));
}

Expression Parser::make_builtin_call(const Token& name, const BuiltinFunction& function,
                                     std::vector<Expression> arguments) {
    const auto signature =
        std::find_if(function.overloads.begin(), function.overloads.end(),
                     [&](const Signature& one) { return accepts(one, arguments, function.shader_type.empty()); });
    if (signature == function.overloads.end())
        fail(name.at, fmt::format("there is no function {}({})", name.text, types_of(arguments)));
    for (size_t i = 0; i < arguments.size(); ++i) {
        convert_literal(arguments[i], signature->parameters[i].type);
        // Godot takes ldexp's exponent for an output, as frexp's is.
        if (signature->parameters[i].qualifier.empty() && !(name.is("ldexp") && i == 1)) continue;
        const Symbol* symbol = find_symbol(root_of(arguments[i]).text);
        if (root_of(arguments[i]).kind != Kind::kBuiltin && (symbol == nullptr || symbol->role != Symbol::Role::kLocal))
            fail(arguments[i].at, fmt::format("Godot takes only a local variable here in {}()", name.text));
        note_output(arguments[i]);
    }
    if (name.is("textureGather") && arguments.size() == 3) {
        const double component = folded_value(arguments[2]).value_or(-1);
        if (component < 0 || component > 3) fail(arguments[2].at, "the component must be a constant from 0 to 3");
    }
    if (function.needs_fragment || is_biased(name, arguments)) {
        if (!kind_->processors.contains("fragment") && !kind_->processors.contains("sky")) {
            const std::string message = fmt::format("a {} shader has no pixels, which this needs", shader_.type);
            if (function.needs_fragment) fail(name.at, message);
            fail_if_compiled(name.at, message);
        }
        function_.needs_fragment = name.at;
    }
    if (!function.shader_type.empty()) shader_.builtins_used[function_.name].try_emplace(name.text, name.at);
    if (function_.name.empty() && !function.folds)
        fail(name.at, fmt::format("Godot cannot compile {}() in a global constant", name.text));
    Expression call = make(Kind::kBuiltinCall, signature->result, name, std::move(arguments));
    call.constant = call.constant && !function.needs_fragment;
    return call;
}

size_t Parser::find_overload(const Token& name, const std::vector<Expression>& arguments) const {
    if (kind_->processors.contains(name.text))
        fail(name.at, fmt::format("{}() is a processor and cannot be called", name.text));
    const auto [first, last] = functions_.equal_range(name.text);
    const bool is_alone = std::distance(first, last) == 1 && function_.name != name.text;
    std::vector<std::string> offered;
    for (auto each = first; each != last; ++each) {
        if (accepts(shader_.functions[each->second].signature, arguments, is_alone)) return each->second;
    }
    for (auto each = first; each != last; ++each)
        offered.push_back(spelling(name.text, shader_.functions[each->second].signature));
    if (offered.empty() && function_.name == name.text) fail(name.at, "a function cannot call itself");
    fail(name.at, fmt::format("there is no function {}({}) at this point{}", name.text, types_of(arguments),
                              offered.empty() ? "" : "; there is " + join(offered, " and ")));
}

Expression Parser::make_own_call(const Token& name, std::vector<Expression> arguments) {
    const size_t index = find_overload(name, arguments);
    if (in_constant_) fail(name.at, "a constant cannot call one of the shader's own functions");
    const Function& callee = shader_.functions[index];
    const Facts& facts = all_facts_[index];
    function_.calls.insert(index);
    if (callee.needs_fragment) function_.needs_fragment = callee.needs_fragment;
    if (!facts_.fault) facts_.fault = facts.fault;
    for (const auto& [varying, at] : facts.varyings_reached) {
        if (function_.name == "vertex") require_assigned({varying, at});
        facts_.varyings_reached.try_emplace(varying, at);
    }
    for (size_t i = 0; i < arguments.size(); ++i) {
        const Parameter& parameter = callee.signature.parameters[i];
        convert_literal(arguments[i], parameter.type);
        check_argument(arguments[i], !parameter.qualifier.empty(), facts.parameters[i].is_const);
        if (parameter.type.base == Base::kSampler) pass_sampler(arguments[i], {index, i});
    }
    Expression call = make(Kind::kCall, callee.signature.result, name, std::move(arguments));
    call.constant = false;
    return call;
}

void Parser::check_argument(const Expression& argument, bool is_output, bool is_const) {
    const Expression* named = variable_or_element(argument);
    const Symbol* symbol = named != nullptr && named->kind == Kind::kVariable ? find_symbol(named->text) : nullptr;
    if (symbol != nullptr && symbol->role == Symbol::Role::kVarying) {
        const std::string& writer = shader_.varyings[symbol->index].writer;
        if (is_output && (writer.empty() || writer != function_.name))
            fail(argument.at, "a varying can be an output only in the processor that has already assigned to it");
        if (writer == "fragment" && function_.name != "fragment" && function_.name != "light")
            fail(argument.at, "only fragment() and light() can pass on a varying that fragment() writes");
    } else if (is_const && named != nullptr) {
        if (symbol != nullptr ? scopes_.front().contains(named->text) : !find_builtin(named->text)->writable) {
            fail(argument.at,
                 "Godot takes no uniform, global constant or read-only built-in for a const parameter; "
                 "remove the parameter's const");
        }
    }
    if (is_output) note_output(argument);
}

void Parser::note_output(const Expression& argument) {
    if (argument.kind == Kind::kIndex && argument.operands[0].type.array == 0)
        fail(argument.at,
             "Godot takes no indexed vector or matrix as an output; use a component's name, or a variable");
    note_write(argument);
}

void Parser::pass_sampler(const Expression& argument, ParameterId to) {
    const Expression& root = root_of(argument);
    std::string sampling = root.text;
    if (root.kind == Kind::kVariable) {
        const Symbol& symbol = *find_symbol(root.text);
        if (symbol.role != Symbol::Role::kUniform) {
            facts_.parameters[symbol.index].passed_to.insert(to);
            return;
        }
        sampling = sampling_of(shader_.uniforms[symbol.index]);
    } else if (root.text == "RADIANCE") {
        fail(argument.at, "RADIANCE cannot be passed to a function");
    }
    // Godot compiles a function for one way of sampling, so all that reaches a parameter must agree.
    for (std::vector<ParameterId> pending{to}; !pending.empty();) {
        const auto [function, place] = pending.back();
        pending.pop_back();
        ParameterFacts& parameter = all_facts_[function].parameters[place];
        if (parameter.sampling == sampling) continue;
        if (!parameter.sampling.empty()) {
            fail(argument.at, fmt::format("{}() is given samplers that differ here: first {}, now {}",
                                          shader_.functions[function].name, parameter.sampling, sampling));
        }
        parameter.sampling = sampling;
        pending.insert(pending.end(), parameter.passed_to.begin(), parameter.passed_to.end());
    }
}

}  // namespace squall::gdshader
