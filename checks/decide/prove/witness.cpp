#include "checks/decide/prove/witness.hpp"

#include "checks/decide/sample/trials.hpp"
#include "checks/evaluate/interpreter.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {
namespace {

constexpr Index trials_for_any = 200'000;
constexpr Index trials_for_a_better_one = 300;
constexpr double budget = 2e9;
constexpr Index telling_steps = 3;

/// Notes how far the sequences that a claim reads have come.
struct Watch : Session {
  explicit Watch(const Session& model) : Session(model.program, model.files, watched) {}

  /// The last term that was read, and the first column that was zero after one that was not.
  Index last_read = 0;
  Index first_zero = telling_steps;

  static Value watched(const Expr& expr, const Context& context) {
    Value value = parseval::interpret(expr, context);
    if (expr.kind != Expr::Kind::index || expr.operands.size() != 2 ||
        expr.operands[1]->kind == Expr::Kind::everything)
      return value;
    const Value target = evaluate(*expr.operands[0], context);
    const Value at = evaluate(*expr.operands[1], context);
    if (!std::holds_alternative<std::shared_ptr<const Sequence>>(target)) return value;
    auto& watch = static_cast<Watch&>(context.session());
    const Index k = as_index(at, "an index");
    watch.last_read = std::max(watch.last_read, k);
    const auto* term = std::get_if<Matrix>(&value);
    if (term != nullptr && k > 0 && is_zero(*term)) watch.first_zero = std::min(watch.first_zero, k);
    return value;
  }
};

/// The greater the better: the steps, whether no instance was passed over, whether no entry is zero, and how
/// few there are.
using Merit = std::tuple<Index, bool, bool, Index>;

std::optional<Merit> merit_of(const Claim& claim, const Session& session) {
  Watch watch(session);
  watch.givens = session.givens;
  const Attempt result = evaluate_claim(claim, exact_arithmetic(), watch);
  if (result.state != Attempt::State::holds) return std::nullopt;
  bool has_zero = false;
  bool has_matrix = false;
  Index length = 0;
  for (const std::optional<Value>& value : session.givens) {
    const auto* matrix = value ? std::get_if<Matrix>(&*value) : nullptr;
    for (Index k = 0; matrix != nullptr && k < matrix->rows() * matrix->cols(); ++k)
      has_zero = has_zero || is_zero(exact_entry(*matrix, k / matrix->cols(), k % matrix->cols()));
    if (matrix != nullptr) length += matrix->rows() * matrix->cols() * (8 + exact_bits(*matrix));
    has_matrix = has_matrix || (matrix != nullptr && !matrix->is_scalar());
  }
  constexpr Index longer_than_any = 1'000'000;
  return Merit(std::min(watch.last_read, watch.first_zero), !has_zero, result.skipped_instances == 0,
               has_matrix ? -length : -longer_than_any - length);
}

}  // namespace

bool find_witness(const Claim& claim, Session& session) {
  std::optional<Merit> best;
  Givens found = session.givens;
  if (claim.dependencies.givens.empty()) best = merit_of(claim, session);
  try {
    const WorkBudget limit(budget);
    const Trials trials(claim, session);
    for (Index trial = 0; !claim.dependencies.givens.empty() && trial < trials_for_any; ++trial) {
      if (best && (trial >= trials_for_a_better_one || limit.spent() > budget / 10)) break;
      const auto merit = trials.assign(trial, session) ? merit_of(claim, session) : std::nullopt;
      if (merit <= best) continue;
      best = merit;
      found = session.givens;
    }
  } catch (const OverBudget&) {  // What was found so far stands.
  }
  session.givens = found;
  return best.has_value();
}

}  // namespace parseval
