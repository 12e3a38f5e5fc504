// What passes rest on, in the words that all formats of a report share.
#pragma once

#include <array>

#include "checks/decide/attempt/verdict.hpp"

namespace parseval {

struct Strength {
  std::string_view key;
  std::string_view heading;
  std::string_view meaning;
};
constexpr std::array<Strength, 9> strengths{{
    {"proved", "proved", "By a certificate that an independent program has checked."},
    {"exact", "exact", "For these inputs and for certain, by exact numbers or by certified bounds."},
    {"exhaustive", "all cases", "Exactly, for every value of the given ranges."},
    {"sampled", "sampled", "A seeded search found no counterexample. That is evidence, and no proof."},
    {"modular", "modular", "For these inputs, modulo several random primes."},
    {"tolerance", "within tolerance", "In floating point, the two sides are close."},
    {"computed", "as computed", "An order or a count holds of the numbers that floating point computed."},
    {"audited", "audited",
     "A program's steps were compared with the method's, beside an estimate of rounding."},
    {"counterexample", "refuted", "The statement is false, as claimed, and here is a counterexample."},
}};

/// For a pass, what it rests on; for anything else, the verdict.
std::string_view grade_of(const Finding& finding);

/// The passes that rest on the same things. A claim that several arithmetics decide counts once, under all of
/// its strengths together, so the counts add up to the tally's.
struct Ground {
  std::vector<const Strength*> strengths;
  std::int64_t count;

  /// "modular and within tolerance"
  std::string heading() const;
  std::string meaning() const;
};
std::vector<Ground> grounds_of(std::span<const CaseResult> cases);

/// The columns of a case's table, one for each arithmetic. "exact" heads none, since that word is a grade,
/// and a sampled or proved claim has the same arithmetic.
class GradeColumns {
 public:
  explicit GradeColumns(const CaseResult& result);
  const std::vector<std::string>& headings() const { return headings_; }
  /// One for each column, or null.
  std::vector<const Finding*> cells_of(const ItemResult& item) const;

 private:
  std::vector<std::string> headings_;
};

/// The sentences that follow a finding's summary. Its counterexample is not among them.
std::vector<std::string> remarks_on(const Finding& finding);

}  // namespace parseval
