// Certified balls. Every answer is about the true numbers: what the balls cannot tell is asked of the exact
// matrices, as far as ExactAllowance goes, and is else Undecided.
#include <map>
#include <mutex>

#include "parseval/arithmetics/ball/enclosed.hpp"
#include "parseval/arithmetics/ball/plain.hpp"
#include "parseval/arithmetics/ball/symmetry.hpp"
#include "parseval/arithmetics/numeric.hpp"
#include "parseval/kernels/integer/definiteness.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

using Kind = Operation::Kind;
using Operands = std::vector<Matrix>;

const EnclosedStorage& held(const Matrix& x) { return EnclosedStorage::of(x); }

template <class Part>
auto parts_of(const Operands& operands, Part part) {
  std::vector<std::decay_t<std::invoke_result_t<Part, const EnclosedStorage&>>> parts;
  parts.reserve(operands.size());
  for (const Matrix& operand : operands) parts.push_back(std::invoke(part, held(operand)));
  return parts;
}

/// Up to this size, exact elimination of short numbers costs no more than a certified one.
bool is_tiny(const Matrix& x) { return x.rows() <= 12 && held(x).is_short(); }

/// Whether the operation is done exactly. That keeps whole numbers whole, zeros zero and symmetric matrices
/// symmetric, and lets the first steps of a run lose no bits.
bool stays_exact(Kind kind, const Operands& operands) {
  const auto all = [&](auto test) { return std::all_of(operands.begin(), operands.end(), test); };
  if (!all([](const Matrix& x) { return held(x).is_exact(); })) return false;
  const bool are_short = all([](const Matrix& x) { return held(x).is_short(); });
  const Matrix& first = operands.front();
  const Matrix& last = operands.back();
  switch (kind) {
    case Kind::negation:
    case Kind::rearrangement:
    case Kind::block:
    case Kind::restriction:
    case Kind::join: return true;
    case Kind::product:
    case Kind::dot: {
      constexpr double few_products = 1000;
      const auto products = static_cast<double>(first.rows()) * static_cast<double>(first.cols()) *
                            static_cast<double>(last.cols());
      return are_short && (products <= few_products ||
                           all([](const Matrix& x) { return scaled(held(x).exact()) != nullptr; }));
    }
    case Kind::determinant:
    case Kind::solution:
    case Kind::inverse:
    case Kind::ldl: return are_short && is_tiny(first);
    default: break;
  }
  // A matrix that is made entry by entry, as K + σI is, may be long. Only vectors grow from step to step.
  return all([](const Matrix& x) {
    return held(x).is_short() || (x.rows() > 1 && x.cols() > 1 && scaled(held(x).exact()) != nullptr);
  });
}

/// Of the exact matrices, if balls leave it open.
template <class Question>
auto ask_balls_first(const Operands& operands, Question question) {
  try {
    return question(parts_of(operands, &EnclosedStorage::balls));
  } catch (const Undecided&) {
    decltype(question(operands)) answer{};
    with_exact(parts_of(operands, &EnclosedStorage::derivation),
               [&](const Operands& exact) { answer = question(exact); });
    return answer;
  }
}

/// For a question that is cheap for an exact matrix.
template <class Question>
auto ask(const Matrix& x, Question question) {
  if (held(x).is_exact()) return question(held(x).exact());
  return ask_balls_first({x}, [&](const Operands& one) { return question(one.front()); });
}

class BallArithmetic final : public NumericArithmetic {
 public:
  explicit BallArithmetic(Effort effort)
      : NumericArithmetic("ball"), plain_(make_plain_ball_arithmetic(effort)) {}

  Matrix from_exact(const Matrix& x) const override {
    return Matrix(std::make_shared<EnclosedStorage>(*this, *plain_, x.formed()));
  }
  Matrix to_exact(const Matrix& x) const override { return held(x).as_exact(); }
  Index recomputable_bytes(const Matrix& x) const override {
    return held(x).is_exact() ? 0 : plain_->recomputable_bytes(held(x).factored().balls);
  }

  Matrix add(const Matrix& x, const Matrix& y) const override { return derive({Kind::sum}, {x, y}); }
  Matrix negate(const Matrix& x) const override { return derive({Kind::negation}, {x}); }
  Matrix scale(const Matrix& scalar, const Matrix& x) const override {
    if (is_one(scalar)) return x;
    if (is_one(x)) return scalar;
    if (x.rows() <= 1 || x.cols() <= 1 || stays_exact(Kind::multiple, {scalar, x}))
      return derive({Kind::multiple}, {scalar, x});
    // In α * A * p, the factor waits for the vector.
    EnclosedStorage::Factored multiple = held(x).factored();
    const Matrix& factor = held(scalar).balls();
    multiple.numerator = multiple.numerator ? factor * multiple.numerator : factor;
    return enclosed({Kind::multiple}, {scalar, x}, std::move(multiple));
  }
  Matrix divide(const Matrix& x, const Matrix& scalar) const override {
    return derive({Kind::quotient}, {x, scalar});
  }
  Matrix add_multiple(Matrix&& x, const Matrix& scalar, Matrix&& y) const override {
    return derive({Kind::add_multiple}, {x, scalar, y});
  }
  Matrix multiply(const Matrix& x, const Matrix& y) const override {
    return derive({Kind::product}, {x, y}, [&] {
      const auto& left = held(x).factored();
      const auto& right = held(y).factored();
      return left.scaled(right.scaled(plain_->multiply(left.balls, right.balls)));
    });
  }
  Matrix dot(const Matrix& x, const Matrix& y) const override {
    return x.cols() == 1 && y.cols() == 1 ? derive({Kind::dot}, {x, y}) : NumericArithmetic::dot(x, y);
  }
  Matrix kron(const Matrix& x, const Matrix& y) const override { return derive({Kind::kron}, {x, y}); }

  Matrix rearrange(const Matrix& x, Layout layout) const override {
    return x.is_scalar() ? x : derive({Kind::rearrangement, {static_cast<Index>(layout)}}, {x});
  }
  Matrix join(const Operands& parts, Direction direction) const override {
    return derive({Kind::join, {static_cast<Index>(direction)}}, parts);
  }
  Matrix block(const Matrix& x, Span rows, Span cols) const override {
    return derive({Kind::block, {rows.first, rows.count, cols.first, cols.count}}, {x});
  }
  Matrix restrict_to(const Matrix& x, Region region) const override {
    return derive({Kind::restriction, {region.lowest, region.highest, region.is_left_out ? 1 : 0}}, {x});
  }

  std::optional<Position> first_difference(const Matrix& x, const Matrix& y) const override {
    if (held(x).is_exact() && held(y).is_exact())
      return parseval::first_difference(held(x).exact(), held(y).exact());
    if (are_alike(held(x).derivation, held(y).derivation)) return std::nullopt;
    return ask_balls_first(
        {x, y}, [](const Operands& sides) { return parseval::first_difference(sides[0], sides[1]); });
  }
  Answer is_zero(const Matrix& x) const override {
    return answer_of(ask(x, [](const Matrix& one) { return parseval::is_zero(one); }));
  }
  Sign sign(const Matrix& scalar) const override {
    return sign_of(ask(scalar, [](const Matrix& one) { return parseval::sign(one); }));
  }
  Answer is_symmetric(const Matrix& x) const override {
    if (!held(x).is_exact() && is_symmetric_by_form(held(x).derivation)) return Answer::yes;
    try {
      return ask(x, [](const Matrix& one) { return one.arithmetic().is_symmetric(one); });
    } catch (const Undecided&) {
      return Answer::cannot_tell;
    }
  }
  Answer is_positive(const Matrix& x, Definiteness wanted) const override {
    const auto question = [&](const Operands& one) {
      return one.front().arithmetic().is_positive(one.front(), wanted);
    };
    if (is_tiny(x)) return question({held(x).exact()});
    if (const auto form = held(x).is_exact() ? integer_form(held(x).exact()) : std::nullopt) {
      const RoundedEvidence evidence = rounded_evidence(*form->integers);
      if (evidence.factor || evidence.witness) return answer_of(evidence.factor.has_value());
    }
    return ask_balls_first({x}, question);
  }
  std::vector<Index> independent_rows(const Matrix& x) const override {
    return ask(x, [](const Matrix& one) { return one.arithmetic().independent_rows(one); });
  }
  Index rank(const Matrix& x) const override {
    return ask(x, [](const Matrix& one) { return parseval::rank(one); });
  }

  Matrix greatest_magnitude(const Matrix& x) const override {
    return derive({Kind::greatest_magnitude}, {x});
  }
  Matrix absolute(const Matrix& x) const override { return derive({Kind::absolute}, {x}); }
  Matrix root_of_nonnegative(const Matrix& scalar) const override { return derive({Kind::root}, {scalar}); }
  Matrix apply(RealFunction function, const Matrix& scalar) const override {
    return derive({Kind::function, {static_cast<Index>(function)}}, {scalar});
  }

  std::shared_ptr<const Factorization> factor(const Matrix& x) const override {
    return std::make_shared<Solver>(*this, x);
  }
  Matrix determinant(const Matrix& x) const override { return derive({Kind::determinant}, {x}); }
  Ldl ldl(const Matrix& x) const override {
    const Matrix both = derive({Kind::ldl}, {x});
    const Span all{0, x.rows()};
    return {block(both, all, all), block(both, all, {x.rows(), 1})};
  }

 private:
  class Solver final : public Factorization {
   public:
    Solver(const BallArithmetic& owner, Matrix a) : owner_(owner), a_(std::move(a)) {
      if (is_tiny(a_)) {
        parseval::inverse(held(a_).exact());
        return;
      }
      try {
        factors();
        if (const Matrix& factor = held(a_).factored().numerator; factor && parseval::is_zero(factor))
          throw Undefined("the matrix is singular");
      } catch (const Undecided&) {  // If it is singular, that is the better answer.
        with_exact({held(a_).derivation}, [](const Operands& exact) { parseval::inverse(exact.front()); });
        throw;
      }
    }

    Matrix solve(const Matrix& b) const override {
      auto& [right_side, solution] = held(a_).last_solve;
      if (are_alike(right_side, held(b).derivation)) return solution;
      solution = owner_.derive({Kind::solution}, {a_, b},
                               [&] { return unscaled(factors().solve(held(b).balls())); });
      right_side = held(b).derivation;
      return solution;
    }
    Matrix inverse() const override {
      return owner_.derive({Kind::inverse}, {a_}, [&] { return unscaled(factors().inverse()); });
    }

   private:
    const Factorization& factors() const {
      const EnclosedStorage& a = held(a_);
      if (!a.factors) a.factors = owner_.plain_->factor(a.factored().balls);
      return *a.factors;
    }
    Matrix unscaled(Matrix x) const { return held(a_).factored().scaled(std::move(x), /*inversely=*/true); }

    const BallArithmetic& owner_;
    Matrix a_;
  };

  static bool is_one(const Matrix& x) {
    return x.is_scalar() && held(x).is_exact() &&
           exact_entry(held(x).exact(), 0, 0).rational() == Rational(1);
  }

  /// `on_balls` does the operation in a way of its own.
  Matrix derive(Operation operation, const Operands& operands,
                const std::function<Matrix()>& on_balls = {}) const {
    if (stays_exact(operation.kind, operands))
      return from_exact(operation(parts_of(operands, &EnclosedStorage::exact)));
    Matrix result;
    try {
      result = on_balls ? on_balls() : operation(parts_of(operands, &EnclosedStorage::balls));
    } catch (const Undecided&) {  // A divisor or a pivot may be zero.
      with_exact(parts_of(operands, &EnclosedStorage::derivation),
                 [&](const Operands& exact) { result = operation(exact); });
      return from_exact(result);
    }
    return enclosed(operation, operands, {std::move(result)});
  }

  Matrix enclosed(Operation operation, const Operands& operands, EnclosedStorage::Factored result) const {
    DerivationPtr derivation = Derivation::of(operation, parts_of(operands, &EnclosedStorage::derivation),
                                              result.balls.rows(), result.balls.cols());
    return Matrix(std::make_shared<EnclosedStorage>(*this, std::move(result), std::move(derivation)));
  }

  std::unique_ptr<const Arithmetic> plain_;
};

}  // namespace

const Arithmetic& ball_arithmetic(Effort effort) {
  static std::mutex guard;
  static std::map<std::pair<Index, Index>, BallArithmetic> known;
  const std::lock_guard lock(guard);
  return known.try_emplace({effort.bits, effort.spectral_bits}, effort).first->second;
}

}  // namespace parseval
