#include <map>

#include "parseval/arithmetics/field.hpp"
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
    return FieldArithmetic::ldl(x);
  }

 private:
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
