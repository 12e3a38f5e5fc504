// Damages every shipped equation, and requires that it no longer holds. So no shipped claim is vacuous.
#include <iostream>

#include "checks/builtins/table.hpp"
#include "checks/decide/sample/trials.hpp"
#include "checks/evaluate/interpreter.hpp"
#include "checks/language/binder.hpp"
#include "support.hpp"

namespace parseval {
namespace {

using State = Attempt::State;

/// Replaces an expression e by a formula in v = e, for the object's life.
class Mutation {
 public:
  Mutation(ExprPtr& place, const std::string& formula)
      : place_(place), source_("mutation", "first(" + formula + " for v in [0])", {}) {
    Statement holder;
    holder.body = parse_expression(source_);
    bind_names(holder, {[](const std::string&) { return std::nullopt; }, {}, {}, builtins()});
    inner_ = &holder.body->operands[0]->loops[0].values->operands[0]->operands[0];
    *inner_ = std::exchange(place, std::move(holder.body));
  }
  Mutation(const Mutation&) = delete;
  Mutation& operator=(const Mutation&) = delete;
  ~Mutation() { place_ = ExprPtr(std::move(*inner_)); }

 private:
  ExprPtr& place_;
  Source source_;
  ExprPtr* inner_;
};

/// The two sides of each equation that a claim asserts, also inside the functions that it calls.
void find_equations(Expr& expr, const Program& program, std::vector<std::pair<ExprPtr*, ExprPtr*>>& found) {
  for (std::size_t k = 0; expr.kind == Expr::Kind::comparison && k < expr.operators.size(); ++k) {
    if (expr.operators[k] == Operator::equal) found.emplace_back(&expr.operands[k], &expr.operands[k + 1]);
  }
  if (expr.kind == Expr::Kind::call && expr.binding.kind == Binding::Kind::definition) {
    find_equations(*program.definitions()[expr.binding.index].main->body, program, found);
  } else if (expr.kind == Expr::Kind::generator || expr.kind == Expr::Kind::conjunction ||
             calls(expr, "all")) {
    for (ExprPtr& part : expr.operands) find_equations(*part, program, found);
  }
}

ExprPtr* find_index(Expr& expr) {
  if (expr.kind == Expr::Kind::index && expr.operands[1]->kind != Expr::Kind::everything &&
      expr.operands[1]->kind != Expr::Kind::range)
    return &expr.operands[1];
  for (ExprPtr& part : expr.operands) {
    if (ExprPtr* found = find_index(*part)) return found;
  }
  return nullptr;
}

/// BFGS keeps its secant equations at later steps too. On the rod, the sixth fixed action meets no surprise.
bool holds_a_step_later(const std::string& label) {
  return label == "every secant equation still holds" || label.starts_with("V23 the χ² statistic");
}

class Mutator {
 public:
  explicit Mutator(const std::filesystem::path& path)
      : program_(path, builtins(), {}), session_(program_, files_, interpret) {}

  void run(int& caught, int& unchanged) {
    const ArithmeticChoice choice = arithmetics_of(program_, {}).front();
    for (const Statement* item : program_.items()) {
      if (!choice.is_rigorous || !item->is_claim() || item->kind == Statement::Kind::refute) continue;
      Claim claim{*item, program_.dependencies(*item), {}, 1};
      claim.primes = [this] { return std::cref(primes_); };
      const auto mutant = [&](ExprPtr& place, const std::string& formula) {
        const Mutation mutation(place, formula);
        return first_objection(claim, choice);
      };
      const auto require = [&](bool noticed, const std::string& how) {
        ++caught;
        BOOST_CHECK_MESSAGE(noticed, item->where.position() + ": " + item->name + " survives " + how);
      };
      std::vector<std::pair<ExprPtr*, ExprPtr*>> equations;
      find_equations(*item->body, program_, equations);
      for (const auto& [left, right] : equations) {
        if ((*right)->kind == Expr::Kind::comparison) {  // An equivalence of two truths.
          require(mutant(*left, "not v") == State::fails, "a negation");
          continue;
        }
        require(mutant(*left, "v + 1e-60 * ones(rows(v), cols(v))") == State::fails, "a shift");
        // Where the claim is that a side is zero, scaling it or moving along it changes no meaning.
        if (mutant(*right, "0") == State::holds) {
          unchanged += 2;
          continue;
        }
        require(mutant(*left, "v * (1 + 1e-60)") == State::fails, "a scaling");
        require(mutant(*left, "-v") == State::fails, "a change of sign");
        ExprPtr* const index = holds_a_step_later(item->name) ? nullptr : find_index(**left);
        if (index != nullptr) require(mutant(*index, "v + 1") != State::holds, "a moved index");
      }
    }
  }

 private:
  State first_objection(const Claim& claim, const ArithmeticChoice& choice) {
    if (claim.dependencies.givens.empty()) return attempt(claim, choice, session_).state;
    const Trials trials(claim, session_);
    for (Index trial = 0, held = 0; trial < 20'000 && held < 60; ++trial) {
      const State state =
          trials.assign(trial, session_) ? attempt(claim, choice, session_).state : State::excluded;
      if (state == State::fails || state == State::mistake ||
          (state == State::undefined && !claim.skips_undefined()))
        return state;
      held += state == State::holds ? 1 : 0;
    }
    return State::holds;
  }

  Program program_;
  Files files_;
  Session session_;
  std::vector<std::uint64_t> primes_ = draw_primes(1);
};

}  // namespace

BOOST_AUTO_TEST_SUITE(mutation)

BOOST_AUTO_TEST_CASE(no_damaged_equation_holds) {
  int caught = 0;
  int unchanged = 0;
  for (const auto& path : files_in("cases", ".case")) Mutator(path).run(caught, unchanged);
  std::cout << caught << " mutants, and " << unchanged << " that change no meaning\n";
  BOOST_CHECK_GT(caught, 1000);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
