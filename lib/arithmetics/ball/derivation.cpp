#include "parseval/arithmetics/ball/derivation.hpp"

#include <limits>

#include "parseval/matrix/algebra.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {
namespace {

using Kind = Operation::Kind;

thread_local double allowance = 0;

bool are_alike(const Derivation& x, const Derivation& y, Index& visits) {
  if (&x == &y) return true;
  if (x.operation != y.operation || x.depth != y.depth || x.operands.size() != y.operands.size() ||
      --visits < 0)
    return false;
  if (x.is_given()) return are_written_alike(x.exact, y.exact);
  return std::equal(
      x.operands.begin(), x.operands.end(), y.operands.begin(),
      [&](const DerivationPtr& a, const DerivationPtr& b) { return are_alike(*a, *b, visits); });
}

/// x − y, for an x and a y that are alike.
bool cancels(const Derivation& x) {
  return x.operation.kind == Kind::sum && x.operands[1]->operation.kind == Kind::negation &&
         parseval::are_alike(x.operands[0], x.operands[1]->operands[0]);
}

const Matrix& exact_matrix_of(const Derivation& x) {
  if (x.exact) return x.exact;
  if (cancels(x)) return x.exact = zeros(exact_arithmetic(), x.rows, x.cols);
  std::vector<Matrix> operands;
  operands.reserve(x.operands.size());
  for (const DerivationPtr& operand : x.operands) operands.push_back(exact_matrix_of(*operand));
  return x.exact = x.operation(operands);
}

}  // namespace

Matrix Operation::operator()(const std::vector<Matrix>& operands) const {
  const Matrix& x = operands.front();
  const Matrix& y = operands.back();
  const Arithmetic& arithmetic = x.arithmetic();
  switch (kind) {
    case Kind::given: return x;
    case Kind::sum: return arithmetic.add(x, y);
    case Kind::negation: return arithmetic.negate(x);
    case Kind::multiple: return arithmetic.scale(x, y);
    case Kind::quotient: return arithmetic.divide(x, y);
    case Kind::add_multiple: return arithmetic.add_multiple(Matrix(x), operands[1], Matrix(y));
    case Kind::product: return arithmetic.multiply(x, y);
    case Kind::dot: return arithmetic.dot(x, y);
    case Kind::kron: return arithmetic.kron(x, y);
    case Kind::rearrangement: return arithmetic.rearrange(x, static_cast<Layout>(with[0]));
    case Kind::block: return arithmetic.block(x, {with[0], with[1]}, {with[2], with[3]});
    case Kind::restriction: return arithmetic.restrict_to(x, {with[0], with[1], with[2] != 0});
    case Kind::join: return arithmetic.join(operands, static_cast<Direction>(with[0]));
    case Kind::absolute: return arithmetic.absolute(x);
    case Kind::greatest_magnitude: return arithmetic.greatest_magnitude(x);
    case Kind::root: return arithmetic.root_of_nonnegative(x);
    case Kind::function: return arithmetic.apply(static_cast<RealFunction>(with[0]), x);
    case Kind::determinant: return arithmetic.determinant(x);
    case Kind::solution: return arithmetic.factor(x)->solve(y).formed();
    case Kind::inverse: return arithmetic.factor(x)->inverse();
    case Kind::ldl: break;
  }
  const Ldl factors = arithmetic.ldl(x);
  return hcat({factors.L, factors.pivots});
}

DerivationPtr Derivation::given(const Matrix& exact) {
  return std::make_shared<const Derivation>(Derivation{{}, {}, exact.rows(), exact.cols(), 0, exact, {}});
}

DerivationPtr Derivation::of(Operation operation, std::vector<DerivationPtr> operands, Index rows,
                             Index cols) {
  Index depth = 0;
  for (const DerivationPtr& operand : operands) {
    if (!operand || operand->depth >= limits::nested_operations) return nullptr;
    depth = std::max(depth, operand->depth + 1);
  }
  return std::make_shared<const Derivation>(
      Derivation{operation, std::move(operands), rows, cols, depth, {}, {}});
}

bool are_alike(const DerivationPtr& x, const DerivationPtr& y) {
  Index visits = 10'000;
  return x && y && are_alike(*x, *y, visits);
}

ExactAllowance::ExactAllowance(double operations) : outer_(std::exchange(allowance, operations)) {}
ExactAllowance::~ExactAllowance() { allowance = outer_; }

void with_exact(const std::vector<DerivationPtr>& derivations,
                const std::function<void(const std::vector<Matrix>&)>& use) {
  constexpr double always_allowed = 1e4;  // What is known already, or cancels, takes no more.
  const Undecided refusal("the exact numbers are too dear");
  if (std::count(derivations.begin(), derivations.end(), nullptr) != 0) throw Undecided(refusal);
  const double before = allowance;
  const WorkBudget budget(before + always_allowed);
  try {
    std::vector<Matrix> matrices;
    matrices.reserve(derivations.size());
    for (const DerivationPtr& derivation : derivations) matrices.push_back(exact_matrix_of(*derivation));
    use(matrices);
    allowance = std::max(0.0, before - budget.spent());
  } catch (const OverBudget&) {  // If it was an outer budget, the next charge finds that too.
    allowance = 0;
    throw Undecided(refusal);
  }
}

}  // namespace parseval
