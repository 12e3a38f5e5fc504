#include "parseval/arithmetics/lazy_spectrum.hpp"

#include "parseval/arithmetics/characteristic.hpp"
#include "parseval/kernels/ball/definite.hpp"
#include "parseval/kernels/ball/least_eigenvalue.hpp"
#include "parseval/matrix/algebra.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/numbers/lazy_real.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

/// Its characteristic polynomial costs about what a first enclosure does.
bool is_small_and_rational(const Matrix& x) {
  constexpr Index most_rows = 12;
  constexpr Index most_bits = 2000;
  return x.rows() <= most_rows && integer_form(x) && exact_bits(x) <= most_bits;
}

Balls enclosed(const Matrix& x, Index bits) {
  return map_nonzeros(exact_entries(x), [&](Index, Index, const Surd& value) {
    return value.enclosure({bits + 64, bits});
  });
}

/// The balls that floats of some precision gave, until more is asked.
template <class Result>
class Improving {
 public:
  /// `compute` takes the pencil, the bits and the result so far.
  template <class Compute>
  const Result& get(const Matrix& a, const Matrix& b, Index bits, Compute compute) {
    if (bits <= asked_) return result_;
    const BallPencil pencil{enclosed(a, bits), b ? std::optional(enclosed(b, bits)) : std::nullopt};
    const Index useful = std::max(Effort().spectral_bits, std::min(bits, accuracy_of(pencil.a) + 32));
    if (useful > used_) result_ = compute(pencil, useful, result_);
    used_ = useful;
    asked_ = bits;
    return result_;
  }

 private:
  /// Beside the greatest entry.
  static Index accuracy_of(const Balls& x) {
    Ball widest;
    for (const Ball& value : x.values)
      mag_max(arb_radref(widest.raw()), arb_radref(widest.raw()), arb_radref(value.raw()));
    return widest.is_finite()
               ? greatest_exponent(x) - std::max(widest.bound().exponent(), -limits::power_bits)
               : 0;
  }

  Result result_{};
  Index asked_ = 0;
  Index used_ = 0;
};

/// The precision of all eigenvectors: what is asked, as far as a minute's work goes. Once floats in software
/// are needed, a small matrix gets all the bits of the balls, which still costs less than its exact
/// eigenvalues.
Index bits_for_eigenvectors(Effort effort, Index size) {
  constexpr double slight_work = 1e9;
  constexpr double most_work = 5e10;
  const Index least = Effort().spectral_bits;
  Index bits = effort.spectral_bits;
  if (bits > least && cost_of_eigensystem(size, effort.bits) < slight_work)
    return std::max(bits, effort.bits);
  while (bits > least && cost_of_eigensystem(size, bits) > most_work) bits /= 2;
  return std::max(bits, least);
}

/// What the lazy entries of one result share.
class Source {
 public:
  Source(Matrix a, Matrix b, std::optional<RealFunction> function)
      : a_(std::move(a)), b_(std::move(b)), function_(function) {}
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  virtual Ball ball(Position at, Effort effort) = 0;
  virtual Surd exact(Position at) = 0;
  bool is_like(const Source& other) const {
    return function_ == other.function_ && are_written_alike(a_, other.a_) &&
           (b_ && other.b_ ? are_written_alike(b_, other.b_) : !b_ && !other.b_);
  }

 protected:
  Matrix a_;
  Matrix b_;
  std::optional<RealFunction> function_;
};

struct Entry final : LazyReal {
  Entry(std::shared_ptr<Source> source, Position at) : source(std::move(source)), at(at) {}
  Ball enclose(Effort effort) const override { return source->ball(at, effort); }
  LazyPtr definition() const override { return source->exact(at).as_lazy(); }
  bool is_like(const LazyReal& other, Index& /*visits*/) const override {
    const auto* const twin = as<Entry>(other);
    return twin != nullptr && twin->at.row == at.row && twin->at.col == at.col &&
           source->is_like(*twin->source);
  }

  std::shared_ptr<Source> source;
  Position at;
};

class FunctionSource final : public Source {
 public:
  FunctionSource(RealFunction function, Matrix a) : Source(std::move(a), {}, function) {}

  Ball ball(Position at, Effort effort) override {
    const auto all = [&](const BallPencil& pencil, Index useful, const auto&) {
      return enclose_function(*function_, pencil.a, useful);
    };
    return balls_.get(a_, {}, bits_for_eigenvectors(effort, a_.rows()), all)(at.row, at.col);
  }

  Surd exact(Position at) override {
    if (!exact_) exact_ = interpolated_function(*function_, a_, characteristic_roots(a_));
    return exact_entry(exact_, at.row, at.col);
  }

  /// Those of f(A) are f(λ), and both functions rise.
  std::vector<Surd> exact_eigenvalues() const {
    std::vector<Surd> values = characteristic_roots(a_);
    for (Surd& value : values) value = apply(*function_, value);
    return values;
  }

  /// The source of which `x` is the whole result, or null.
  static const FunctionSource* of(const Matrix& x) {
    if (scaled(x) != nullptr || exact_entries(x).is_sparse()) return nullptr;
    const Source* found = nullptr;
    for (Index at = 0; at < x.rows() * x.rows(); ++at) {
      const Index row = std::max(at / x.rows(), at % x.rows());
      const Index col = std::min(at / x.rows(), at % x.rows());
      const LazyPtr number = exact_entries(x).values[at].as_lazy();
      const auto* const entry = as<Entry>(*number);
      if (entry == nullptr || entry->at.row != row || entry->at.col != col ||
          (at > 0 && entry->source.get() != found))
        return nullptr;
      found = entry->source.get();
    }
    const auto* const source = dynamic_cast<const FunctionSource*>(found);
    return source != nullptr && source->a_.rows() == x.rows() ? source : nullptr;
  }

 private:
  Improving<Balls> balls_;
  Matrix exact_;
};

class EigenvalueSource final : public Source {
 public:
  EigenvalueSource(Matrix a, Matrix b) : Source(std::move(a), std::move(b), std::nullopt) {}

  Ball ball(Position at, Effort effort) override {
    constexpr Index most_without_ends = 100;
    const Index size = a_.rows();
    if (size <= most_without_ends || (at.row != 0 && at.row != size - 1)) {
      const auto all = [](const BallPencil& pencil, Index useful, const auto&) {
        return enclose_eigenvalues(pencil, useful);
      };
      return all_.get(a_, b_, bits_for_eigenvectors(effort, size), all)[at.row];
    }
    const auto least = [](const BallPencil& pencil, Index useful, const std::optional<Ball>& earlier) {
      return enclose_least_eigenvalue(pencil, useful, earlier.value_or(Ball::unknown()));
    };
    if (at.row == 0) return *least_.get(a_, b_, effort.spectral_bits, least);
    if (!negative_) negative_ = -a_;
    return -*least_of_negative_.get(negative_, b_, effort.spectral_bits, least);
  }

  Surd exact(Position at) override {
    if (auto end = rational_end(at.row)) return std::move(*end);
    if (exact_.empty()) {
      const FunctionSource* const function = b_ ? nullptr : FunctionSource::of(a_);
      exact_ = function != nullptr ? function->exact_eigenvalues() : characteristic_roots(a_, b_);
    }
    return exact_[at.row];
  }

 private:
  /// At any size, t is the least eigenvalue if A − tB is semidefinite and not definite; so for a Laplacian's
  /// 0.
  std::optional<Rational> rational_end(Index k) {
    if (a_.rows() <= limits::exact_eigenvalues || (k != 0 && k != a_.rows() - 1)) return std::nullopt;
    auto likely = ball({k, 0}, {}).likely_fraction();
    if (!likely) return std::nullopt;
    const Matrix gap =
        Rational(k == 0 ? 1 : -1) * (a_ - *likely * (b_ ? b_ : identity(exact_arithmetic(), a_.rows())));
    const auto is = [&](Definiteness wanted) {
      try {  // Balls tell where the eigenvector is a unit vector, as for a fixed node of a stiffness matrix.
        const BallPrecision precision(256);
        return balls_are_positive(enclosed(gap, 192), wanted);
      } catch (const Undecided&) {
        return exact_arithmetic().is_positive(gap, wanted) == Answer::yes;
      }
    };
    return is(Definiteness::semidefinite) && !is(Definiteness::definite) ? std::move(likely) : std::nullopt;
  }

  Improving<std::vector<Ball>> all_;
  Improving<std::optional<Ball>> least_;
  Matrix negative_;
  Improving<std::optional<Ball>> least_of_negative_;
  std::vector<Surd> exact_;
};

}  // namespace

std::vector<Surd> exact_eigenvalues(const Matrix& a, const Matrix& b) {
  if (b ? is_small_and_rational(a) && is_small_and_rational(b)
        : is_small_and_rational(a) || is_written_diagonal(a))
    return characteristic_roots(a, b);
  const auto source = std::make_shared<EigenvalueSource>(a, b);
  std::vector<Surd> values;
  values.reserve(a.rows());
  for (Index i = 0; i < a.rows(); ++i) values.emplace_back(std::make_shared<Entry>(source, Position{i, 0}));
  return values;
}

Matrix exact_matrix_function(RealFunction function, const Matrix& a) {
  if (is_written_diagonal(a)) {
    auto diagonal = Grid<Surd>::unset(a.rows(), 1);
    for (Index i = 0; i < a.rows(); ++i) diagonal(i, 0) = apply(function, exact_entry(a, i, i));
    return diag(exact_matrix(std::move(diagonal)));
  }
  if (is_small_and_rational(a)) {
    const std::vector<Surd> values = characteristic_roots(a);
    if (std::all_of(values.begin(), values.end(),
                    [](const Surd& value) { return value.rational().has_value(); }))
      return interpolated_function(function, a, values);
  }
  const auto source = std::make_shared<FunctionSource>(function, a);
  auto entries = Grid<Surd>::unset(a.rows(), a.rows());
  for (Index i = 0; i < a.rows(); ++i) {
    for (Index j = 0; j <= i; ++j)
      entries(i, j) = entries(j, i) = Surd(std::make_shared<Entry>(source, Position{i, j}));
  }
  return exact_matrix(std::move(entries));
}

}  // namespace parseval
