// What is known in one case, and the lines of a certificate that show it.
#pragma once

#include "parseval/proof/certificate_json.hpp"
#include "parseval/proof/deduce/symbols.hpp"

namespace parseval {

/// The signs that a scalar may have. For a matrix: zero, positive definite, or both for semidefinite.
struct Signs {
  unsigned bits;

  static const Signs negative, zero, positive, nonzero, not_negative, not_positive, any;
  static Signs of(int sign) { return {sign < 0 ? 1U : sign == 0 ? 2U : 4U}; }
  /// Of the difference of an assertion's sides.
  static Signs of(Relation relation);

  bool within(Signs allowed) const { return (bits & ~allowed.bits) == 0; }
  Signs operator&(Signs other) const { return {bits & other.bits}; }
  Signs operator+(Signs other) const;
  Signs operator*(Signs other) const;
  /// Those of an x with factor · x of these signs.
  Signs over(Signs factor) const;
  bool operator==(const Signs&) const = default;
};
inline constexpr Signs Signs::negative{1}, Signs::zero{2}, Signs::positive{4}, Signs::nonzero{5},
    Signs::not_negative{6}, Signs::not_positive{3}, Signs::any{7};

/// An assertion that a proof may cite.
struct Fact {
  enum class Kind {
    hypothesis,  ///< Of the conjecture, so that its terms are defined.
    assumption,  ///< Of one step of the proof.
    candidate,
  };

  Assertion says;
  Kind kind = Kind::candidate;
  int number = 0;  ///< In the certificate; it gets one when it is first cited.
};

class LineWriter;

struct Deduction {
  Polynomial value;
  Signs signs;
  std::function<CertificateJson(LineWriter&)> rule;
  Bounds needs{};  ///< Of the indices.
  Fact* fact = nullptr;
  std::vector<Place> at{};  ///< The values of that fact's variables.
};
using Known = std::shared_ptr<const Deduction>;
Known known(Deduction deduction);
inline bool shows(const Known& line, Signs wanted) { return line && line->signs.within(wanted); }

/// coefficient · lines. With `right`, the trace of coefficient · line · right, for one line that is zero.
struct Summand {
  Polynomial coefficient;
  std::vector<Known> lines{};
  std::optional<Polynomial> right{};

  Signs signs() const;
};
/// What follows for `value` from times · value = sum, which the caller vouches for and the checker tests.
Known combination(Polynomial value, Summand times, std::vector<Summand> sum);
/// Of two lines about one scalar. Either may be null.
Known intersection(const Known& first, const Known& second);

/// Numbers the lines that a conclusion rests on.
class LineWriter {
 public:
  LineWriter(Symbols& symbols, int& facts_numbered) : symbols(symbols), facts_numbered_(facts_numbered) {}

  Symbols& symbols;
  CertificateJson lines = CertificateJson::array();
  Bounds needs;
  std::vector<Known> instances;  ///< Of facts.

  std::size_t cite(const Known& line);
  std::string text(const Polynomial& x) { return symbols.text(x); }
  int number(Fact& fact) { return fact.number != 0 ? fact.number : fact.number = ++facts_numbered_; }

 private:
  int& facts_numbered_;
  std::map<Known, std::size_t> numbers_;
};

}  // namespace parseval
