#pragma once

#include <span>

#include "gdshader/findings.h"
#include "gdshader/shader.h"

namespace squall::gdshader {

/// The names of the operations whose operands are checked.
std::vector<std::string> checked_operations();

/// What the sanitizer adds to a shader: a check of the operands of each operation that can be undefined, and a counter
/// in each processor and branch. Results are not looked at, since a driver may give any value and not a NaN.
/// Where one is undefined, the picture may differ from the plain shader's.
class Instruments {
public:
    /// `shader` must outlive it.
    explicit Instruments(const Shader& shader);

    /// The size of the storage block `Findings`.
    [[nodiscard]] size_t words() const;
    /// GLSL for that block and for the checkers.
    [[nodiscard]] std::string declarations() const;
    /// The name of the GLSL function that checks `node`, or empty. Where `checks_last_operand(node)` it takes and gives
    /// that operand. Otherwise it takes all of them and gives the result.
    [[nodiscard]] std::string checker_of(const Expression& node) const;
    static bool checks_last_operand(const Expression& node);
    /// The GLSL statement that `block` starts with, or empty.
    [[nodiscard]] std::string counter_of(const Statement& block) const;

    /// These read the block as a draw left it.
    [[nodiscard]] std::vector<UndefinedOperation> undefined_operations(std::span<const uint32_t> words) const;
    [[nodiscard]] LineCounts line_counts(std::span<const uint32_t> words) const;

private:
    void add_sites(const Expression& node);
    void add_sites(const Statement& statement);
    [[nodiscard]] size_t first_word(size_t site) const;

    const Shader& shader_;
    std::vector<const Expression*> sites_;
    std::map<const Expression*, size_t> site_indices_;
    std::map<const Statement*, size_t> counters_;
};

}  // namespace squall::gdshader
