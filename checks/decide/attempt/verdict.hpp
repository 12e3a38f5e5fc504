// What is known about each claim once it has run. Reports are made from this alone.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace parseval {

/// Later ones outrank earlier ones.
enum class Verdict { pass, undecided, fail, error };
std::string_view name_of(Verdict verdict);

/// "a; b; and 4 more"
std::string first_few(const std::vector<std::string>& texts, std::size_t most);

/// A mistake or an undefined value, as a compiler would show it.
struct Problem {
  std::string position;  ///< "file:line:column", if it has one.
  std::string cause;
  std::string excerpt;  ///< The line, and a caret.
};

struct Mismatch {
  std::string instance;  ///< "k = 3"
  std::string entry;     ///< "[2, 1]"
  std::string left;      ///< Exact and whole.
  std::string right;
};

struct Residual {
  std::string worst;  ///< Decimals, as text, since they may lie outside the range of a double.
  std::string at;
  std::string tolerance;
  bool absolute = false;
  std::string scale{};     ///< What the difference of the sides was divided by.
  std::string scale_of{};  ///< "the larger side"

  /// "residual 0.31 is relative to 1.5e-20, the size of the operands"
  std::string text() const;
  std::string beside_tolerance() const { return "residual " + worst + ", tolerance " + tolerance; }
};

struct NamedValue {
  std::string name;
  std::string value;  ///< An exact literal.
  std::string shown;  ///< The same for a reader.
};

struct Search {
  std::int64_t trials = 0;
  std::int64_t counted = 0;  ///< Those that met the conditions and made a comparison.
  std::int64_t undefined = 0;
  std::vector<std::string> conditions;
  std::string least_slack;  ///< A decimal, for a claim with an inequality or a decision of definiteness.
};

struct AuditedSteps {
  std::optional<std::int64_t> step;  ///< The first that deviates.
  std::int64_t checked_through = 0;
};

/// What a certificate says, and what its argument rests on.
struct ProofOutline {
  std::vector<std::string> provisos;    ///< "assuming b != 0", "wherever its terms are defined"
  std::vector<std::string> statement;   ///< The lines that the checker prints.
  std::vector<std::string> invariants;  ///< That an induction proves beside the claim.
  std::vector<std::string> premises;    ///< The equations that a proof with no induction starts from.
};

/// One set of marks in a figure.
struct Layer {
  std::string kind;  ///< line, points, band, or limit for a dashed line.
  std::string name;
  std::vector<double> x, y;
  std::vector<double> upper;  ///< Of a band, whose lower edge is y.
};

struct Frame {
  std::vector<std::string> setting;  ///< One value for each of the figure's controls.
  std::vector<Layer> layers;
};

struct Figure {
  std::string x_label, y_label;
  bool logarithmic = false;
  bool equal_scales = false;
  std::vector<std::string> controls;
  std::vector<Frame> frames;
};

/// The result in one arithmetic.
struct Finding {
  std::string arithmetic;
  Verdict verdict = Verdict::error;
  /// What a pass rests on: proved, exact, exhaustive, sampled, modular, tolerance, computed, audited or
  /// counterexample.
  std::string strength;
  std::string summary;
  std::vector<std::string> details;
  std::optional<Problem> problem;
  std::optional<Mismatch> mismatch;
  std::optional<Residual> residual;
  std::string diagnosis;  ///< Of a floating-point miss: false, rounding or unknown.
  /// Of a floating-point pass under the default tolerance: exact, modular, precision or none.
  std::string confirmation;
  std::optional<Search> search;
  std::optional<AuditedSteps> audit;
  std::optional<ProofOutline> proof;
  std::vector<NamedValue> counterexample;
  std::optional<Figure> figure;
  std::string certificate_covers;
  /// The content of files for --report.
  std::string counterexample_case;
  std::string certificate;
  /// While a claim is under way, what is still to come of this finding; no report holds it.
  enum class Pending { explanation, verdict };
  std::optional<Pending> pending;
};

/// A claim, a show or a plot.
struct ItemResult {
  std::string kind;
  std::string label;
  std::string headline;  ///< Its row in the table that opens a report, if it has one.
  std::string statement;
  std::string position;
  Verdict verdict = Verdict::error;
  std::vector<Finding> findings;
  std::vector<NamedValue> values;  ///< Of a show, by instance.
  /// Of a refutation, and of what did not pass: those that it depends on, as they are written.
  std::vector<std::string> definitions;
  double seconds = 0;      ///< Only JUnit holds it, so that the other reports do not change from run to run.
  bool cut_short = false;  ///< By a limit or a signal, perhaps after its verdict.

  bool is_claim() const { return kind != "show" && kind != "plot"; }
  /// A show or a plot that has its values, and so needs no verdict.
  bool is_display() const { return !is_claim() && verdict == Verdict::pass; }
  bool is_pending() const;
  /// Takes the worst verdict of the findings.
  void sum_up();
};

/// A case file, or one that it includes, as a report quotes it.
struct Listing {
  std::string path;
  std::vector<std::string> lines;
};

struct CaseResult {
  std::string path;
  std::string page;  ///< The name of its report, unique in the run.
  std::string title;
  std::vector<std::string> notes;
  std::vector<Problem> problems;  ///< Those that belong to no one claim.
  std::vector<ItemResult> items;
  std::vector<std::string> left_out;  ///< The labels that --only passed over.
  std::vector<Listing> listings;      ///< The case's own comes first.

  Verdict verdict() const;
  const std::string& heading() const { return title.empty() ? path : title; }
};

struct Tally {
  explicit Tally(std::span<const CaseResult> cases);
  explicit Tally(const CaseResult& result) : Tally({&result, 1}) {}
  std::int64_t passed = 0, failed = 0, undecided = 0, errors = 0;

  struct Part {
    Verdict verdict;
    std::int64_t count;
    std::string text;  ///< "12 passed"
  };
  std::vector<Part> parts() const;
  /// "12 passed, 1 failed, 0 undecided, 0 errors"
  std::string text() const;
};

}  // namespace parseval
