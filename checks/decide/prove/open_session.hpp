// Evaluates with letters for the givens and open indices. Sequences, sums and runs become rules.
#pragma once

#include "checks/decide/prove/open_indices.hpp"
#include "checks/evaluate/call.hpp"
#include "parseval/proof/notation.hpp"
#include "parseval/proof/traced_run.hpp"

namespace parseval {

/// A whole number that an evaluation finds, and what is known of it once it has been found.
struct Found {
  Variable variable = 0;  ///< Or 0, for a run that takes a given number of steps.
  Bounds bounds{};
  std::vector<Assertion> facts{};
  std::shared_ptr<const TracedRun> run{};
  Place steps{};       ///< Of that run.
  std::string name{};  ///< Of that run.
};

class OpenSession final : public Session, StandIns {
 public:
  OpenSession(const Program& program, Files& files, const SymbolicArithmetic& arithmetic);

  const SymbolicArithmetic& arithmetic;
  CaseSplitter cases;
  std::deque<Found> found;
  /// Gives what a condition says, or its negation, as assertions. It may leave some out.
  std::function<std::vector<Assertion>(const Expr&, const Context&, bool negated)> read_condition;

  Value index_value(Place place) const {
    return place.variable == 0 ? Value(Integer(place.offset)) : arithmetic.index(place);
  }
  /// Throws Undecided for anything but a variable plus a number.
  Place place_of(const Expr& expr, const Context& context);
  /// The two ends of a range, each with its context; nothing for anything else.
  static std::optional<std::pair<const Expr*, Context>> range_in(const Expr& expr, const Context& context);
  /// Reads the formulas of all sequences that have been named, and the conditions of all searches.
  void finish_sequences();

 private:
  struct OpenSequence {
    Scope& scope;
    const Definition& definition;
    Rule& rule;
    enum class Stage { named, probing, shaped, read } stage = Stage::named;
    std::optional<Value> stand_in{};  ///< While its shape is sought: a first term that has none, such as I.
    Matrix abbreviation{};            ///< In place of the rule, for a matrix that one formula gives.
  };
  struct ShapeUnknown {};

  static Value interpret_open(const Expr& expr, const Context& context);
  std::optional<Value> special(const Expr& expr, const Context& context);
  std::optional<Value> special_call(const Call& call);

  // Names and sequences: open_sequences.cpp
  Value definition(Scope& scope, std::size_t slot) override;
  std::optional<Value> value_in_all_cases(Scope& scope, std::size_t slot);
  Value sequence_of(std::function<Value(Place)> term);
  Value term_of_sequence(OpenSequence& sequence, Place at);
  std::vector<std::pair<Bounds, std::optional<Value>>> cases_of(OpenSequence& sequence);
  void find_shape(OpenSequence& sequence);

  // Loops: open_loops.cpp
  std::optional<Value> fold(const Call& call, Operator op);
  std::optional<Value> joined_columns(const Call& call);
  std::optional<Value> first_index(const Call& call);
  Value open_power(const Value& base, Place exponent);
  Matrix columns(Place first, Place last, const std::string& index,
                 const std::function<Matrix(Place)>& column);
  Extent size_at(Place place);
  Rule& shared(Rule draft, const std::string& wanted);
  const Rule& recursive(Rule draft, const std::string& wanted);
  Value part_of(const Matrix& x, const Expr& index, const Context& context);

  // Runs: open_runs.cpp
  Value run(const Call& call, std::shared_ptr<const Method> method) override;
  Policy columns_of(const Matrix& actions) override;

  std::map<std::pair<Scope*, std::size_t>, std::optional<Value>> values_;
  std::map<Scope*, std::string> prefixes_;
  std::deque<OpenSequence> sequences_;
  std::map<const Sequence*, std::pair<Value, std::function<Value(Place)>>> terms_;
  std::map<std::string, Rule*> shared_rules_;
  std::vector<std::function<void()>> pending_conditions_;  ///< Of the searches; they may need any shape.
  std::map<std::pair<Scope*, std::string>, Value>
      calls_;  ///< Those of solvers and of first that use no local name.
  std::map<Place, Extent> widths_;
  Notation keys_{{}, {}};
  std::vector<Matrix> kept_;          ///< What keys_ has written.
  const Expr* named_expr_ = nullptr;  ///< The formula of the definition that is being evaluated,
  std::string name_;                  ///< and its name.
  std::string record_name_;
  Variable step_;
  int stand_ins_used_ = 0;
};

/// Throws Undecided for a built-in that asks about particular numbers, which letters do not have.
void require_known_to_prover(const std::string& builtin);

}  // namespace parseval
