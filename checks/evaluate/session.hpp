// The state of an evaluation: which definitions have been computed, in which arithmetic.
#pragma once

#include <mutex>
#include <unordered_map>
#include <utility>

#include "checks/evaluate/definiteness_log.hpp"
#include "checks/evaluate/located.hpp"
#include "checks/evaluate/term_history.hpp"
#include "checks/language/program.hpp"
#include "parseval/formats/file.hpp"
#include "parseval/numbers/float_range.hpp"

namespace parseval {

namespace limits {
#if defined(PARSEVAL_SANITIZED)
constexpr int evaluation_depth = 2000;  // The sanitizers make stack frames far larger.
#else
constexpr int evaluation_depth = 20'000;
#endif
}  // namespace limits

/// Restores a variable when it goes out of scope.
template <class T>
class Restore {
 public:
  Restore(T& variable, std::type_identity_t<T> value)
      : variable_(variable), before_(std::exchange(variable, std::move(value))) {}
  Restore(const Restore&) = delete;
  Restore& operator=(const Restore&) = delete;
  ~Restore() { variable_ = std::move(before_); }

 private:
  T& variable_;
  T before_;
};

class Scope;
struct Local;
struct Comparison;

/// Where an expression is evaluated.
struct Context {
  Scope* scope = nullptr;
  std::shared_ptr<const Local> locals{};

  const Arithmetic& arithmetic() const;
  class Session& session() const;
  Context with(Value value) const;
  /// The one that has so many newer ones.
  const Local& local(std::size_t newer) const;
  /// The same place in another arithmetic. Arguments are computed again there, from their expressions.
  Context in(const Arithmetic& other) const;
};

/// Syntax trees to values. Every way of having no value leaves here as a Fault, but for OverBudget.
Value evaluate(const Expr& expr, const Context& context);

/// Gives one node its value, and calls evaluate() for its operands. An expression of any kind may hold one of
/// any other, so the files that know the kinds reach each other through this pointer alone.
using Interpreter = Value (*)(const Expr& expr, const Context& context);

/// An argument or an index. It remembers its expression, so that float64(…) can compute it anew.
struct Local {
  mutable std::optional<Value> value;
  const Expr* origin = nullptr;
  Context origin_context{};
  std::shared_ptr<const Local> older{};
  /// The same in other arithmetics. Many newer ones may lead here, and each would make its own copy.
  mutable std::vector<std::pair<const Arithmetic*, std::shared_ptr<const Local>>> twins{};

  const Value& get() const;
};

/// The files that a case names, each read once. Threads may share it.
class Files {
 public:
  Matrix matrix(const std::filesystem::path& path, const TableOptions& options, const std::string& name,
                const Arithmetic& arithmetic);
  const Program& program(const std::filesystem::path& path, const Vocabulary& builtins,
                         const std::vector<std::string>& parameters);

 private:
  std::mutex guard_;
  std::map<std::tuple<std::filesystem::path, std::optional<bool>, std::optional<bool>, std::string>, Contents>
      matrices_;
  std::map<std::pair<std::filesystem::path, std::vector<std::string>>, std::unique_ptr<Program>> programs_;
};

/// One program's definitions in one arithmetic, each computed once, when needed.
class Scope {
 public:
  using Arguments = std::map<std::string, Local>;
  Scope(Session& session, const Program& program, const Arithmetic& arithmetic, Arguments arguments);

  Session& session;
  const Program& program;
  const Arithmetic& arithmetic;

  Value value(std::size_t slot);
  Value term(std::size_t slot, Index index);
  Scope& twin(const Arithmetic& other);
  /// By call: the arguments and the result that a dear built-in had last. `eigvals(A)[i] for i` then computes
  /// once.
  std::unordered_map<const Expr*, std::pair<std::vector<Matrix>, Matrix>> last_calls;
  /// By sum or product: the size of its operands, with the indices at which it was last measured. `w[k] == 0
  /// for k` then measures once.
  std::unordered_map<const Expr*, std::pair<std::vector<Integer>, Rational>> last_scales;
  /// With `keeps_constants`, plain numbers that depend on no given stay.
  void forget(bool keeps_constants);

 private:
  struct Slot : Memo {
    std::unordered_map<Index, TermHistory::Entry> terms;
    TermHistory::Track track;
    /// The innermost of its terms that is being computed, and how many neighbours in a row wait for it.
    std::optional<std::pair<Index, int>> descent;
    bool warming = false;
    bool cold = false;  ///< Warming up has failed, and would again.
  };

  /// It is made when first asked for, so that a claim pays only for the definitions that it reads.
  Slot& state_of(std::size_t slot);
  template <class Compute>
  Value remembered(Memo& memo, const Definition& definition, Compute compute);
  Value compute(std::size_t slot);
  Value compute_term(std::size_t slot, Index index, const TermHistory::Entry& entry);
  void warm_up(std::size_t slot, Index index);

  Arguments arguments_;
  std::vector<std::unique_ptr<Slot>> slots_;
  std::vector<std::size_t> made_slots_;
  std::optional<TermHistory> history_;
  std::map<const Arithmetic*, Scope*> twins_;
};

class Call;
class Method;
struct Policy;

/// How a proof stands in for what would take a number of steps.
class StandIns {
 public:
  virtual ~StandIns() = default;
  /// For a value or a sequence.
  virtual Value definition(Scope& scope, std::size_t slot) = 0;
  /// The method was made without its `steps`, which this reads from the call.
  virtual Value run(const Call& call, std::shared_ptr<const Method> method) = 0;
  /// Its actions are the columns of this matrix, or the unit vectors of its height if it is the identity.
  virtual Policy columns_of(const Matrix& actions) = 0;
};

/// By slot, up to the last given, as exact values.
using Givens = std::vector<std::optional<Value>>;

/// One thread's evaluation of one case.
class Session {
 public:
  Session(const Program& program, Files& files, Interpreter interpret)
      : Session(program, files, interpret, Givens(program.end_of_givens())) {}
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  const Program& program;
  Files& files;
  const Interpreter interpret;

  /// With the same givens, and nothing computed.
  Session fresh() const { return {program, files, interpret, givens}; }

  /// With the same givens, for an evaluation that comes while one of this session's is paused. It keeps what
  /// it has computed for as long as this one does.
  Session& aside();

  /// The case's own definitions.
  Context root(const Arithmetic& arithmetic);
  /// For run(). It lives until forget().
  Scope& open(const Program& other, const Arithmetic& arithmetic, Scope::Arguments arguments);
  /// Between trials: forgets all that depends on a given.
  void forget();
  /// Whether floating point has left its range since forget_out_of_range(). Flags belong to no one value, so
  /// that forgets all that was rounded, and a claim which depends on such a value meets the flag again.
  bool has_left_range() const { return range_exceptions() != range_exceptions_seen_; }
  void forget_out_of_range();

  Givens givens;
  /// Null unless this slot is a given that has its value.
  const Value* given(std::size_t slot) const {
    return slot < givens.size() && givens[slot] ? &*givens[slot] : nullptr;
  }

  /// From `tolerance` or `within`; nothing for the default.
  std::optional<Rational> tolerance;
  bool absolute_allowed = false;
  /// The largest dimension that the present claim has met, which sets the default tolerance.
  Index dimension = 0;
  /// Whether an equation or a zero modulo a prime has steered the evaluation, now or earlier.
  bool has_believed_a_residue() const {
    return believed_equation || zero_residues_believed() != zeros_believed_at_start_;
  }
  bool believed_equation = false;
  int depth = 0;
  /// Counts a value towards `dimension` and `has_met_long`.
  void meet(const Value& value);
  bool has_met_long = false;
  TermReader term_reader;
  int open_terms = 0;
  /// The empty sums and products whose term is being computed for its shape.
  std::vector<const Expr*> probed;

  /// If set, the instances of this generator that are undefined are passed over, and counted.
  const Expr* skips_undefined_in = nullptr;
  Index skipped_instances = 0;

  /// If set, the worst residual at each value of this generator's first index is recorded.
  const Expr* traced = nullptr;
  std::map<Index, Rational> trace;
  /// If set, it is told when that generator first misses, before floating point goes on to the worst
  /// residual.
  std::function<void(const Truth&)> on_first_miss;
  /// If set, it sees every comparison and predicate, and may overturn it.
  std::function<Truth(const Comparison&, Truth)> review;
  /// While a dropped term is computed again. `review` is then told nothing.
  bool repeats_itself = false;
  /// What the claim makes of the comparisons that are being evaluated: it needs them as they are; it might do
  /// with them otherwise, as under `or`; or they only choose what is claimed.
  enum class Role { asserted, alternative, condition };
  Role role = Role::asserted;
  /// Whether float64(…) and float32(…) leave their arguments in the arithmetic around them.
  bool ignores_formats = false;
  /// If set, it is told of every certain decision of definiteness.
  DefinitenessLog* definiteness_log = nullptr;
  /// If set, it gives each value the name that the user knows it by. Proofs use this.
  std::function<Value(const Value&, std::string)> namer;
  StandIns* stand_ins = nullptr;
  /// If set, it is asked before each built-in runs, and may throw.
  std::function<void(const std::string& name)> vet_builtin;

 private:
  Session(const Program& program, Files& files, Interpreter interpret, Givens givens)
      : program(program), files(files), interpret(interpret), givens(std::move(givens)) {}

  std::map<const Arithmetic*, Scope> roots_;
  std::deque<Scope> opened_;
  std::unique_ptr<Session> aside_;
  Index zeros_believed_at_start_ = zero_residues_believed();
  Index range_exceptions_seen_ = range_exceptions();
};

/// One level of evaluate(), for a caller that takes an expression apart itself.
class Level {
 public:
  /// Charges for it, and throws Fault past the limit of depth.
  Level(Session& session, Location where);
  Level(const Level&) = delete;
  Level& operator=(const Level&) = delete;
  ~Level() { --depth_; }

 private:
  int& depth_;
};

}  // namespace parseval
