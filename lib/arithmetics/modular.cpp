#include <map>

#include "parseval/arithmetics/field.hpp"
#include "parseval/kernels/residue_product.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/numbers/residue.hpp"

namespace parseval {
namespace {

thread_local Index believed = 0;

class ModularArithmetic final : public FieldArithmetic<Residue> {
 public:
  explicit ModularArithmetic(std::uint64_t prime) : FieldArithmetic("modular"), prime_(prime) {}

  Matrix from_exact(const Matrix& x) const override {
    if (const auto form = integer_form(x)) {
      Residue::use_prime(prime_);
      const Residue factor = reduce(form->scale);
      return wrap(map_nonzeros(*form->integers,
                               [&](Index, Index, const Integer& value) { return factor * Residue(value); }));
    }
    const Grid<Surd>& exact = exact_entries(x);
    Residue::use_prime(prime_);
    return wrap(map_nonzeros(exact, [&](Index, Index, const Surd& value) {
      const auto fraction = value.rational();
      if (!fraction) cannot(value.plain() != nullptr ? "square roots" : "irrational numbers");
      return reduce(*fraction);
    }));
  }

  Matrix to_exact(const Matrix& x) const override {
    return exact_matrix(
        map_nonzeros(entries(x), [](Index, Index, Residue value) { return Integer(value.balanced()); }));
  }

  Matrix multiply(const Matrix& x, const Matrix& y) const override {
    if (!suits_blocks(x) || !suits_blocks(y)) return FieldArithmetic::multiply(x, y);
    charge(cost() * multiplications(entries(x), entries(y)));
    auto result = Grid<Residue>::zeros(x.rows(), y.cols());
    accumulate_product(window_on(result), Accumulate::add, window_on(entries(x)), window_on(entries(y)));
    return wrap(std::move(result));
  }

  // The blocked LU knows only a matrix of full rank. Any other goes to the general elimination.
  std::shared_ptr<const Factorization> factor(const Matrix& x) const override {
    auto lu = full_lu(x);
    return lu ? factorization_by(std::move(*lu), x.rows()) : FieldArithmetic::factor(x);
  }
  Matrix determinant(const Matrix& x) const override {
    const auto lu = full_lu(x);
    return lu ? wrap_number(lu->determinant()) : FieldArithmetic::determinant(x);
  }
  Index rank(const Matrix& x) const override {
    return full_lu(x) ? std::min(x.rows(), x.cols()) : FieldArithmetic::rank(x);
  }

  Index recomputable_bytes(const Matrix& x) const override {
    return entries(x).stored() * Index{sizeof(Residue)};
  }

  bool shows_values() const override { return false; }
  std::string brief(const Surd& value) const override { return value.str() + " (mod p)"; }

  Answer is_zero(const Matrix& x) const override {
    return answer_of(believe(FieldArithmetic::is_zero(x) == Answer::yes));
  }

  Judgement equal(const Matrix& x, const Matrix& y) const override {
    Judgement judgement = FieldArithmetic::equal(x, y);
    if (judgement.answer == Answer::yes) judgement.basis = Basis::residue;
    return judgement;
  }

  std::vector<Index> independent_rows(const Matrix& x) const override {
    std::vector<Index> rows = FieldArithmetic::independent_rows(x);
    believe(static_cast<Index>(rows.size()) < std::min(x.rows(), x.cols()));
    return rows;
  }

  Ldl ldl(const Matrix& x) const override {
    believe(true);  // A row that vanishes modulo p is passed over.
    const auto lu = full_lu(x);
    const Grid<Residue>* const both = lu ? lu->factors_in_order() : nullptr;
    if (both == nullptr) return FieldArithmetic::ldl(x);
    return {add(wrap(restricted(*both, Region::below_diagonal)), identity(x.rows())),
            wrap(rearranged(*both, Layout::diagonal_of))};
  }

 private:
  bool suits_blocks(const Matrix& x) const {
    constexpr Index repays_blocks = 48;
    return std::min(x.rows(), x.cols()) >= repays_blocks && !entries(x).is_sparse();
  }
  std::optional<ResidueLu> full_lu(const Matrix& x) const {
    if (!suits_blocks(x)) return std::nullopt;
    charge(cost() * entries(x).stored() * std::min(x.rows(), x.cols()) / 3);
    ResidueLu lu(x.rows() < x.cols() ? transposed(entries(x)) : entries(x));
    return lu.has_full_rank() ? std::optional(std::move(lu)) : std::nullopt;
  }

  static bool believe(bool zero) {
    believed += zero ? 1 : 0;
    return zero;
  }
  static Residue reduce(const Rational& value) {
    return Residue(value.numerator()) / Residue(value.denominator());
  }

  const Grid<Residue>& entries(const Matrix& x) const override {
    Residue::use_prime(prime_);
    return FieldArithmetic::entries(x);
  }
  double cost() const override { return 2; }

  std::uint64_t prime_;
};

}  // namespace

const Arithmetic& modular_arithmetic(std::uint64_t prime) {
  static std::mutex guard;
  static std::map<std::uint64_t, ModularArithmetic> known;
  const std::lock_guard lock(guard);
  return known.try_emplace(prime, prime).first->second;
}

Index zero_residues_believed() { return believed; }

}  // namespace parseval
