#include "parseval/matrix/exact.hpp"

#include <mutex>

#include "parseval/kernels/integer/loops.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/numbers/work.hpp"

namespace parseval {
namespace {

/// The scaled form where the matrix has one, and its entries one by one once they are asked for.
class ExactStorage final : public Storage {
 public:
  explicit ExactStorage(Scaled form)
      : Storage(exact_arithmetic(), form.integers->rows, form.integers->cols), scaled(std::move(form)) {}
  explicit ExactStorage(Grid<Surd> entries)
      : Storage(exact_arithmetic(), entries.rows, entries.cols),
        entries_(std::make_unique<Grid<Surd>>(std::move(entries))) {}

  const Grid<Surd>& entries() const {
    if (!scaled) return *entries_;
    std::call_once(expanded_, [this] {
      entries_ = std::make_unique<Grid<Surd>>(map_nonzeros(
          *scaled->integers, [&](Index i, Index j, const Integer&) { return Surd(scaled->at(i, j)); }));
    });
    return *entries_;
  }

  std::optional<Scaled> scaled;

 private:
  mutable std::once_flag expanded_;
  mutable std::unique_ptr<Grid<Surd>> entries_;
};

const ExactStorage& stored(const Matrix& x) {
  if (&x.arithmetic() != &exact_arithmetic())
    throw Invalid("an exact matrix is needed here, not one in " + x.arithmetic().name());
  // An implicit matrix keeps its formed self alive.
  return static_cast<const ExactStorage&>(x.storage().implicit() != nullptr ? x.formed().storage()
                                                                            : x.storage());
}

}  // namespace

const Scaled* scaled(const Matrix& x) {
  const auto& form = stored(x).scaled;
  return form ? &*form : nullptr;
}

Matrix exact_matrix(Scaled x) {
  // A scalar keeps its whole value in the scale, unless exact_multiple() made it.
  if (x.integers->rows == 1 && x.integers->cols == 1) x = Scaled(x.at(0, 0));
  const Index bits = x.scale.coefficient.bits();
  // The gcds that made the scale. A float far below 1 has a long denominator, but a power of two.
  const Integer& below = x.scale.coefficient.denominator();
  const bool is_dyadic = bits > 1000 && static_cast<Index>(fmpz_val2(below.raw())) + 1 == below.bits();
  charge(100 + 20 * product_cost(bits, is_dyadic ? x.scale.coefficient.numerator().bits() : bits));
  if (bits > 1000) activity().bits.store(bits, std::memory_order_relaxed);
  return Matrix(std::make_shared<ExactStorage>(std::move(x)));
}

Matrix exact_multiple(Root scale, Integer multiple) {
  constexpr Index cheap_gcd_bits = 500;
  const Index bits = multiple.bits();
  if (std::min(bits, scale.coefficient.denominator().bits()) < cheap_gcd_bits)
    return exact_matrix(Scaled(is_zero(multiple) ? Root{} : scale * Root{std::move(multiple)}));
  charge(100 + product_cost(bits, bits));
  auto one = Grid<Integer>::unset(1, 1);
  one(0, 0) = std::move(multiple);
  return Matrix(std::make_shared<ExactStorage>(Scaled(std::move(scale), std::move(one))));
}

Matrix times_root(Scaled x, const Root& factor) {
  if (is_zero(factor)) return exact_arithmetic().zeros(x.integers->rows, x.integers->cols);
  x.scale = x.scale * factor;
  return exact_matrix(std::move(x));
}

Matrix exact_scalar(const Surd& value) {
  if (auto root = value.single_root()) return exact_matrix(Scaled(std::move(*root)));
  return exact_matrix(Grid<Surd>{1, 1, {value}, {}, {}});
}

Matrix exact_matrix(Grid<Integer> integers, const Rational& scale) {
  charge(integers.stored());
  return times_root({{1}, std::move(integers)}, {scale});
}

Matrix exact_matrix(Grid<Surd> entries) {
  if (auto form = from_entries(entries)) return exact_matrix(std::move(*form));
  return Matrix(std::make_shared<ExactStorage>(std::move(entries)));
}

Surd exact_entry(const Matrix& x, Index row, Index col) {
  return scaled(x) != nullptr ? Surd(scaled(x)->at(row, col)) : exact_entries(x).at(row, col);
}

const Grid<Surd>& exact_entries(const Matrix& x) { return stored(x).entries(); }

Index exact_bits(const Matrix& x) {
  if (const Scaled* form = scaled(x))
    return std::max(form->scale.coefficient.bits(), longest_bits(*form->integers));
  Index longest = 0;
  for (const Surd& value : exact_entries(x).values) longest = std::max(longest, value.bits());
  return longest;
}

bool are_written_alike(const Matrix& x, const Matrix& y) {
  if (x.same_object(y)) return true;
  if (x.height() != y.height() || x.width() != y.width()) return false;
  if (scaled(x) != nullptr && scaled(y) != nullptr) return !first_difference(*scaled(x), *scaled(y));
  return !find_pair(exact_entries(x), exact_entries(y),
                    [](Index, Index, const Surd& a, const Surd& b) { return !is_blank(a - b); });
}

std::optional<IntegerForm> integer_form(const Matrix& x) {
  if (scaled(x) == nullptr) return std::nullopt;
  auto form = with_one_scale(*scaled(x));
  if (!form) {  // Roots in the scales of rows and columns may cancel in every entry.
    form = from_entries(exact_entries(x));
    if (form) form = with_one_scale(*form);
  }
  if (!form || !form->scale.is_rational()) return std::nullopt;
  if (form->scale.coefficient.sign() < 0)
    form = Scaled({-form->scale.coefficient},
                  map_nonzeros(*form->integers, [](Index, Index, const Integer& value) { return -value; }));
  return IntegerForm{std::move(form->scale.coefficient), std::move(form->integers)};
}

}  // namespace parseval
