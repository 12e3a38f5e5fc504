#include "parseval/arithmetics/ball/enclosed.hpp"

#include "parseval/arithmetics/ball/plain.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/matrix/matrix.hpp"
#include "parseval/numbers/lazy_real.hpp"

namespace parseval {
namespace {

/// An entry whose ball cannot be made narrower.
struct EnclosedEntry final : LazyReal {
  EnclosedEntry(Ball ball, DerivationPtr derivation, Position at)
      : ball(std::move(ball)), derivation(std::move(derivation)), at(at) {}

  Ball enclose(Effort /*effort*/) const override { return ball; }
  LazyPtr definition() const override {
    LazyPtr found;
    with_exact({derivation},
               [&](const auto& exact) { found = exact_entry(exact.front(), at.row, at.col).as_lazy(); });
    return found;
  }
  bool is_like(const LazyReal& other, Index& /*visits*/) const override {
    const auto* const twin = as<EnclosedEntry>(other);
    return twin != nullptr && twin->at.row == at.row && twin->at.col == at.col &&
           are_alike(derivation, twin->derivation);
  }

  Ball ball;
  DerivationPtr derivation;
  Position at;
};

bool has_short_numbers(const Matrix& exact) {
  constexpr Index most_bits = 512;
  constexpr std::size_t most_roots = 4;
  if (exact_bits(exact) > most_bits) return false;
  if (scaled(exact) != nullptr) return true;
  const auto& values = exact_entries(exact).values;
  return std::all_of(values.begin(), values.end(), [](const Surd& value) {
    return value.plain() == nullptr || value.plain()->terms().size() <= most_roots;
  });
}

}  // namespace

EnclosedStorage::EnclosedStorage(const Arithmetic& arithmetic, const Arithmetic& plain, const Matrix& exact)
    : Storage(arithmetic, exact.height(), exact.width()),
      derivation(Derivation::given(exact)),
      plain_(plain) {}

EnclosedStorage::EnclosedStorage(const Arithmetic& arithmetic, Factored factored, DerivationPtr derivation)
    : Storage(arithmetic, factored.balls.height(), factored.balls.width()),
      derivation(std::move(derivation)),
      plain_(factored.balls.arithmetic()),
      factored_(std::move(factored)) {}

bool EnclosedStorage::is_short() const {
  if (!short_) short_ = is_exact() && has_short_numbers(exact());
  return *short_;
}

const Matrix& EnclosedStorage::balls() const {
  if (!balls_) balls_ = is_exact() ? plain_.from_exact(exact()) : factored_->scaled(factored_->balls);
  return balls_;
}

Matrix EnclosedStorage::as_exact() const {
  if (derivation && derivation->exact) return exact();
  return exact_matrix(map_nonzeros(balls_in(balls()), [&](Index i, Index j, const Ball& value) {
    return Surd(std::make_shared<EnclosedEntry>(value, derivation, Position{i, j}));
  }));
}

const EnclosedStorage::Factored& EnclosedStorage::factored() const {
  if (factored_) return *factored_;
  const bool is_vector = rows == 1 || cols == 1;
  const auto form = is_exact() && !is_vector ? integer_form(exact()) : std::nullopt;
  if (!form) return factored_.emplace(Factored{balls()});
  const auto unless_one = [&](const Integer& value) {
    return value.is_one() ? Matrix() : constant(plain_, Rational(value));
  };
  return factored_.emplace(Factored{plain_.from_exact(exact_matrix(Scaled({1}, form->integers))),
                                    unless_one(form->scale.numerator()),
                                    unless_one(form->scale.denominator())});
}

Matrix EnclosedStorage::Factored::scaled(Matrix x, bool inversely) const {
  if (const Matrix& factor = inversely ? denominator : numerator) x = factor * x;
  if (const Matrix& divisor = inversely ? numerator : denominator) x = x / divisor;
  return x;
}

}  // namespace parseval
