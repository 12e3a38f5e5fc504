#include "parseval/proof/definiteness_certificate.hpp"

#include "parseval/kernels/integer/definiteness.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/proof/certificate_json.hpp"

namespace parseval {
namespace {

using Json = CertificateJson;

/// Row i from column `from`, as pairs of a column and a value.
template <class Whole>
Json row_of(const Grid<Whole>& grid, Index i, Index from, const Rational& scale) {
  Json row = Json::array();
  grid.for_row(i, [&](Index j, const Whole& value) {
    if (j >= from) row.push_back(Json::array({j + 1, (scale * value).str()}));
  });
  return row;
}

/// A vector whose quadratic form is the refused pivot, or is negative beside a zero pivot.
Json witness_of(const FractionFreeLdl& factors) {
  const Grid<Integer>& rows = factors.rows;
  const Index k = *factors.stuck;
  std::vector<Rational> v(rows.rows);
  v[k] = 1;
  for (Index j = k + 1; j < rows.cols && is_zero(rows(k, k)); ++j) {
    if (is_zero(rows(k, j))) continue;
    v[k] = Rational(-(rows(j, j) + 1), rows(k, j) << 1);  // 2 t Sₖⱼ + Sⱼⱼ = −1
    v[j] = 1;
    break;
  }
  for (Index i = k - 1; i >= 0; --i) {
    Rational sum;
    rows.for_row(i, [&](Index j, const Integer& value) { sum = sum + v[j] * value; });
    if (!is_zero(sum)) v[i] = -sum / rows(i, i);
  }
  Json witness = Json::array();
  for (const Rational& entry : v) witness.push_back(entry.str());
  return witness;
}

}  // namespace

bool DefinitenessCertificate::add(const std::string& name, const Matrix& x, Definiteness wanted,
                                  Index most_bytes) {
  const auto form = integer_form(x);
  if (!form) return false;
  const Rational& scale = form->scale;
  const Grid<Integer>& a = *form->integers;
  Index digits = 0;
  a.for_each([&](Index, Index, const Integer& value) { digits += value.bits() / 8 + 3; });
  if (bytes_ + digits > most_bytes) return false;

  const std::string property =
      wanted == Definiteness::definite ? "positive definite" : "positive semidefinite";
  Json decision{{"name", name}, {"is", property}, {"upper", Json::array()}};
  for (Index i = 0; i < a.rows; ++i) decision["upper"].push_back(row_of(a, i, i, scale));
  Json squares = Json::array();
  constexpr Index largest_exact = 6;
  const RoundedEvidence rounded = a.rows > largest_exact ? rounded_evidence(a) : RoundedEvidence();
  if (rounded.witness) {
    for (const Integer& entry : rounded.witness->values) decision["witness"].push_back(entry.str());
  } else if (rounded.factor) {
    for (Index k = 0; k < a.rows; ++k) {
      decision["scales"].push_back(dyadic(1, rounded.shifts[k]).str());
      squares.push_back({{"weight", scale.str()}, {"row", row_of(*rounded.factor, k, 0, 1)}});
    }
  } else {
    constexpr Index largest_dense = 1000;
    if (a.rows > largest_dense) return false;
    const FractionFreeLdl factors = fraction_free_ldl(a, wanted);
    if (factors.stuck) decision["witness"] = witness_of(factors);
    for (Index k = 0; k < a.rows && !factors.stuck; ++k) {
      const Integer& pivot = factors.rows(k, k);
      if (!is_zero(pivot))
        squares.push_back({{"weight", (scale / (pivot * factors.minors[k])).str()},
                           {"row", row_of(factors.rows, k, 0, 1)}});
    }
  }
  if (decision.contains("witness")) {
    decision["is"] = "not " + property;
  } else {
    decision["squares"] = std::move(squares);
  }
  std::string text = decision.dump(-1, ' ', false, Json::error_handler_t::replace);
  if (bytes_ + static_cast<Index>(text.size()) > most_bytes) return false;
  bytes_ += static_cast<Index>(text.size());
  decisions_.push_back(std::move(text));
  return true;
}

std::string DefinitenessCertificate::text() const {
  Json certificate = new_certificate("definiteness", label_);
  for (const std::string& decision : decisions_) certificate["decisions"].push_back(Json::parse(decision));
  return certificate_text(certificate);
}

}  // namespace parseval
