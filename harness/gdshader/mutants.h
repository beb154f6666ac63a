#pragma once

#include "gdshader/source.h"

namespace squall::gdshader {

/// One small change to the text of a shader or an include.
struct Mutant {
    Place place;
    size_t offset = 0;          ///< In bytes, of `before`.
    std::string before, after;  ///< `after` is empty for a deletion.
    /// Names the change by its line's text, so that it keeps its name while other lines are edited.
    std::string id;

    /// `text` is that of the file. Its other lines keep their numbers.
    [[nodiscard]] std::string applied_to(std::string text) const;
    /// "0.5 -> 1.0", "deleted x += y;".
    [[nodiscard]] std::string change() const;
};

/// Every change of one constant, operator or statement in `file`, in order. It works on tokens, so a few will not
/// compile. `name` stands for the file in ids. Throws ShaderError.
std::vector<Mutant> mutants_of(const Sources::File& file, const std::string& name);

}  // namespace squall::gdshader
