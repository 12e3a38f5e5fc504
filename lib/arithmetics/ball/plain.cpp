#include "parseval/arithmetics/ball/plain.hpp"

#include "parseval/arithmetics/field.hpp"
#include "parseval/kernels/ball/definite.hpp"
#include "parseval/kernels/ball/solver.hpp"
#include "parseval/matrix/exact.hpp"

namespace parseval {
namespace {

class PlainBallArithmetic final : public FieldArithmetic<Ball> {
 public:
  explicit PlainBallArithmetic(Effort effort) : FieldArithmetic("ball"), effort_(effort) {}

  Matrix from_exact(const Matrix& x) const override {
    if (const Scaled* form = scaled(x); form != nullptr && form->has_one_scale()) {
      Ball::use_precision(effort_.bits);
      const Ball scale{RootSum(form->scale)};
      return wrap(map_nonzeros(*form->integers,
                               [&](Index, Index, const Integer& value) { return scale * Ball(value); }));
    }
    return wrap(map_nonzeros(exact_entries(x),
                             [&](Index, Index, const Surd& value) { return value.enclosure(effort_); }));
  }

  Index recomputable_bytes(const Matrix& x) const override {
    const auto& values = balls_in(x).values;
    return balls_in(x).stored() *
           (Index{sizeof(Ball)} + (values.empty() ? 0 : 16 + arb_bits(values.back().raw()) / 8));
  }

  Matrix add_multiple(Matrix&& x, const Matrix& scalar, Matrix&& y) const override {
    return wrap(ball_combination(entries(x), number(scalar), entries(y)));
  }
  Matrix divide(const Matrix& x, const Matrix& scalar) const override {
    const Ball divisor = number(scalar);
    if (vanishes(divisor)) throw Undefined("division by zero");
    // A short divisor costs a pass over each entry, where its reciprocal would cost a whole product.
    if (arb_bits(divisor.raw()) > FLINT_BITS && !x.is_scalar()) return FieldArithmetic::divide(x, scalar);
    return each(x, [&](const Ball& value) { return value / divisor; });
  }
  Matrix multiply(const Matrix& x, const Matrix& y) const override {
    return wrap(ball_product(entries(x), entries(y)));
  }
  Matrix dot(const Matrix& x, const Matrix& y) const override {
    return x.cols() == 1 && y.cols() == 1 ? wrap_number(ball_dot(entries(x), entries(y)))
                                          : Arithmetic::dot(x, y);  // NOLINT(bugprone-parent-virtual-call)
  }

  std::optional<Position> first_difference(const Matrix& x, const Matrix& y) const override {
    const auto differ = [](Index, Index, const Ball& a, const Ball& b) {
      return (a - b).sign().value_or(0) != 0;
    };
    const auto certain = find_pair(entries(x), entries(y), differ);
    return certain ? certain : FieldArithmetic::first_difference(x, y);
  }
  Answer is_zero(const Matrix& x) const override {
    const auto& values = entries(x).values;
    const auto is_nonzero = [](const Ball& value) { return value.sign().value_or(0) != 0; };
    return std::any_of(values.begin(), values.end(), is_nonzero) ? Answer::no : FieldArithmetic::is_zero(x);
  }
  Answer is_symmetric(const Matrix& x) const override {
    return answer_of(!first_difference(restrict_to(x, Region::above_diagonal),
                                       restrict_to(transpose(x), Region::above_diagonal)));
  }
  Answer is_positive(const Matrix& x, Definiteness wanted) const override {
    return answer_of(balls_are_positive(entries(x), wanted));
  }
  Sign sign(const Matrix& scalar) const override { return sign_of(certain_sign(number(scalar))); }

  Matrix greatest_magnitude(const Matrix& x) const override {
    Ball greatest;
    for (const Ball& value : entries(x).values)
      greatest = larger(greatest, parseval::apply(RealFunction::abs, value));
    return wrap_number(std::move(greatest));
  }
  Matrix absolute(const Matrix& x) const override { return apply(RealFunction::abs, x); }
  Matrix root_of_nonnegative(const Matrix& scalar) const override {
    return apply(RealFunction::sqrt, scalar);
  }
  Matrix apply(RealFunction function, const Matrix& x) const override {
    return each(x, [function](const Ball& value) { return parseval::apply(function, value); });
  }

  std::shared_ptr<const Factorization> factor(const Matrix& x) const override {
    return std::make_shared<Solver>(*this, x);
  }
  Matrix determinant(const Matrix& x) const override {
    return entries(x).is_sparse() ? FieldArithmetic::determinant(x)
                                  : wrap_number(dense_determinant(entries(x)));
  }

 private:
  struct Solver final : Factorization {
    Solver(const PlainBallArithmetic& owner, Matrix matrix)
        : owner(owner), a(std::move(matrix)), solver(ball_solver(owner.entries(a))) {}
    Matrix solve(const Matrix& right_side) const override {
      return owner.wrap(solver(owner.entries(right_side)));
    }
    Matrix inverse() const override {
      auto dense = balls_in(a).is_sparse() ? std::nullopt : dense_inverse(owner.entries(a));
      return dense ? owner.wrap(std::move(*dense)) : solve(owner.identity(a.rows()));
    }

    const PlainBallArithmetic& owner;
    Matrix a;
    BallSolver solver;
  };

  const Balls& entries(const Matrix& x) const override {
    Ball::use_precision(effort_.bits);
    return balls_in(x);
  }
  double cost() const override { return 60 + static_cast<double>(effort_.bits) / 32; }

  Effort effort_;
};

}  // namespace

std::unique_ptr<const Arithmetic> make_plain_ball_arithmetic(Effort effort) {
  return std::make_unique<PlainBallArithmetic>(effort);
}

const Balls& balls_in(const Matrix& x) { return static_cast<const GridStorage<Ball>&>(x.storage()).grid; }

}  // namespace parseval
