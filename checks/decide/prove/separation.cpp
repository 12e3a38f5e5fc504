#include "checks/decide/prove/separation.hpp"

#include "parseval/runtime/budget.hpp"

namespace parseval {
namespace {

using TermKind = Term::Kind;
using Chain = std::vector<Matrix>;

/// A product, as a chain of matrices and as scalars, each of which is such a chain.
struct Product {
  Chain matrices;
  std::vector<Chain> scalars;
};

class Separator {
 public:
  Separator(Variable index, const SymbolicArithmetic& arithmetic) : index_(index), arithmetic_(arithmetic) {}

  bool is_inner(const Matrix& x) const { return term_of(x).variables.contains(index_); }
  bool is_outer(const Matrix& x) const {
    const std::set<Variable>& all = term_of(x).variables;
    return std::any_of(all.begin(), all.end(),
                       [&](Variable one) { return one != index_ && !arithmetic_.sizes().contains(one); });
  }

  /// Takes apart only what has both kinds of index. False if that is no product.
  bool flatten(const Matrix& x, bool transposed, Chain& chain, std::vector<Chain>& scalars) const {
    charge(100);
    const Term& term = term_of(x);
    if (!is_inner(x) || !is_outer(x)) {
      if (x.is_scalar()) scalars.push_back({x});
      if (!x.is_scalar()) chain.push_back(transposed ? transpose(x) : x);
      return true;
    }
    if (term.kind == TermKind::named || term.kind == TermKind::transpose)
      return flatten(term.operands[0], transposed != (term.kind == TermKind::transpose), chain, scalars);
    if (term.kind == TermKind::negative) scalars.push_back({arithmetic_.number(-1)});
    if (term.kind != TermKind::negative && term.kind != TermKind::scaled && term.kind != TermKind::product)
      return false;
    Chain own;
    for (std::size_t k = 0; k < term.operands.size(); ++k) {
      if (!flatten(term.operands[transposed ? term.operands.size() - 1 - k : k], transposed, own, scalars))
        return false;
    }
    if (x.is_scalar() && !own.empty()) scalars.push_back(own);
    if (!x.is_scalar()) chain.insert(chain.end(), own.begin(), own.end());
    return true;
  }

  /// The chain as what is before its inner factors, those, and what is after them.
  std::optional<std::array<Matrix, 3>> around_inner(const Chain& chain) const {
    const auto inner = [&](const Matrix& x) { return is_inner(x); };
    const auto first = std::find_if(chain.begin(), chain.end(), inner);
    const auto last = std::find_if(chain.rbegin(), chain.rend(), inner).base();
    if (first >= last || std::any_of(first, last, [&](const Matrix& x) { return is_outer(x); }))
      return std::nullopt;
    return std::array{product_of({chain.begin(), first}), product_of({first, last}),
                      product_of({last, chain.end()})};
  }

  static Matrix product_of(const Chain& chain) {
    Matrix product;
    for (const Matrix& factor : chain) product = !factor ? product : product ? product * factor : factor;
    return product;
  }

 private:
  Variable index_;
  const SymbolicArithmetic& arithmetic_;
};

Chain mirrored(Chain chain) {
  std::reverse(chain.begin(), chain.end());
  for (Matrix& factor : chain) factor = transpose(factor);
  return chain;
}

}  // namespace

std::optional<Separation> separated(const Matrix& term, Variable index,
                                    const SymbolicArithmetic& arithmetic) {
  const Separator separator(index, arithmetic);
  Product product;
  if (!separator.is_outer(term) || !separator.is_inner(term) ||
      !separator.flatten(term, false, product.matrices, product.scalars))
    return std::nullopt;
  Chain inner_scalars;
  Chain outer_scalars;
  Chain chain = product.matrices;
  for (Chain& scalar : product.scalars) {
    if (scalar.size() == 1) {
      (separator.is_inner(scalar[0]) ? inner_scalars : outer_scalars).push_back(scalar[0]);
      continue;
    }
    // A scalar that has both joins the chain where that ends in a column, with its inner end toward the
    // chain's.
    const bool starts_inner = separator.is_inner(scalar.front()) ||
                              (!separator.is_outer(scalar.front()) && separator.is_outer(scalar.back()));
    if (starts_inner == chain.empty()) scalar = mirrored(std::move(scalar));
    if (!chain.empty() && chain.back().width() != 1) return std::nullopt;
    chain.insert(chain.end(), scalar.begin(), scalar.end());
  }
  const auto parts = chain.empty() ? std::optional(std::array<Matrix, 3>()) : separator.around_inner(chain);
  const bool has_inner_matrix =
      std::any_of(chain.begin(), chain.end(), [&](const Matrix& x) { return separator.is_inner(x); });
  if (!parts && has_inner_matrix) return std::nullopt;
  const auto [before, middle, after] =
      parts.value_or(std::array{Matrix(), Matrix(), Separator::product_of(chain)});
  inner_scalars.push_back(middle);
  return Separation{Separator::product_of(inner_scalars),
                    [outer_scalars, before = before, after = after](const Matrix& sum) {
                      return Separator::product_of({Separator::product_of(outer_scalars),
                                                    Separator::product_of({before, sum, after})});
                    }};
}

}  // namespace parseval
