// What a solver is: a named state, a start and a step. The loop, the reasons to stop and the memory are
// Run's. A step never looks at a value but through the rules of Step, so it also runs on the letters of a
// proof.
#pragma once

#include <span>

#include "parseval/matrix/algebra.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {

/// A column has an entry for each row of A, and the unknowns one for each of its columns.
enum class Form { scalar, column, unknowns, square };

/// One named sequence of a run.
struct Field {
  std::string_view name;
  Form form;
  Index first = 0;               ///< The first step that has it.
  int degree = 0;                ///< It is held in this power of the state's unit.
  bool is_shown = true;          ///< Whether cases can read it.
  bool is_held = false;          ///< Another field holds on to it, so to drop it would save nothing.
  bool reads_vectors = false;    ///< It is derived from vectors that nothing holds.
  std::string_view if_absent{};  ///< For a field that may lack a term; {} stands for the step.
};

struct State {
  Index k = 0;  ///< The steps that led here.
  /// Squares leave a floating-point range long before the numbers do, so a field of degree d is held divided
  /// by 2^(d · unit). That rounds nothing. It stays 0 in other arithmetics.
  Index unit = 0;
  std::vector<Matrix> parts{};  ///< By field.
};

/// What a traced step took to be nonzero.
struct Guard {
  Matrix value;
  Matrix else_idle{};  ///< If there is one: where this is zero too, the step changes nothing and goes on.
};

struct Breakdown : Undefined {
  using Undefined::Undefined;
};

/// The step would add nothing, and nor would any later one.
struct Exhausted {};

/// The rules by which step k may depend on its values.
class Step {
 public:
  std::string_view method;
  /// For messages and for a policy. A trace of step 2 stands for all later ones, so a formula asks
  /// is_first().
  Index k = 0;
  /// From before the step, for a method that reads it and does not hold it. A caller that has it may hand it
  /// in.
  Matrix residual{};
  /// Set where it is known that rounding alone is behind a step that is wrong and idle.
  bool forgives = false;
  /// If set, no value is tested, and each that would be is listed.
  std::vector<Guard>* guards = nullptr;
  /// What is_idle() then answers.
  bool traces_idle = false;

  bool is_first() const { return k == 1; }
  [[noreturn]] void break_down(std::string_view cause) const;
  const Matrix& nonzero(const Matrix& value, std::string_view cause) const;
  /// For an update by numerator / denominator, which 0 / 0 leaves out. Any other x / 0 is a breakdown.
  bool is_idle(const Matrix& numerator, const Matrix& denominator, std::string_view cause) const;
  /// Ends the run before this step. No proof follows that.
  void end_if_zero(const Matrix& value) const;
  /// compute(), which breaks down where that is Undefined.
  template <class Compute>
  auto defined(Compute compute, std::string_view cause) const {
    try {
      return compute();
    } catch (const Undefined&) {
      break_down(cause);
    }
  }
  /// No matrix where it is Undefined; present() makes that the breakdown of a step that needs it.
  static Matrix if_defined(const std::function<Matrix()>& compute);
  const Matrix& present(const Matrix& value, std::string_view cause) const;

  /// Changes the unit, if need be, so that this part of the state is near 1.
  void keep_in_range(const Matrix& part);
  /// Forgets the parts that have a degree, and with them the unit.
  void begin_anew();
  /// For a factor that takes a vector of degree 1 to one of degree 0.
  Matrix times_unit(const Matrix& factor) const { return shifted(factor, unit); }
  /// A multiple that is near 1, of a vector whose length cancels.
  static Matrix direction(const Matrix& x) { return shifted(x, -excess_exponent(x)); }
  /// Zero for a vector that a projection has cut down from `before` to mere rounding.
  static Matrix unless_rounding(const Matrix& x, const Matrix& before) {
    return x.arithmetic().unless_rounding(x, before);
  }
  /// A second one removes what rounding left of the first.
  static int passes_of_gram_schmidt(const Matrix& x) { return x.arithmetic().zeros_are_true() ? 1 : 2; }

  /// Recurrence sets these, for the state under way.
  Index unit = 0;
  std::vector<std::pair<Matrix*, int>> parts_with_degrees{};
};

// The two updates of a vector. They work in place where nothing else holds it.
/// y = y + a x
inline void axpy(Matrix& y, const Matrix& a, Matrix x) { y = add_multiple(std::move(y), a, std::move(x)); }
/// y = x + a y
inline void aypx(Matrix& y, const Matrix& a, const Matrix& x) { y = add_multiple(x, a, std::move(y)); }

/// A x = b, from x0 if that is given.
struct System {
  enum class Shape { square, any };
  /// Checks the shapes, and that `steps` is not negative.
  System(Matrix a, Matrix b, Matrix x0, std::optional<Index> steps, Shape shape = Shape::square);

  /// x0, or zero.
  Matrix first_iterate() const;
  Matrix first_residual() const { return x0 ? b - a * x0.formed() : b.formed(); }

  Matrix a;
  Matrix b;
  Matrix x0;
  std::optional<Index> steps;
};

/// A solver and its inputs, as the driver and the prover see it. Derive from Recurrence.
class Method {
 public:
  Method(std::string_view name, System system) : name(name), system(std::move(system)) {}
  Method(const Method&) = delete;
  Method& operator=(const Method&) = delete;
  virtual ~Method() = default;

  const std::string_view name;
  const System system;

  virtual const std::vector<Field>& fields() const = 0;
  /// Throws Invalid if there is none of this name.
  std::size_t field(std::string_view wanted) const;
  /// The start if step.k is 0, and else the state after that step.
  virtual State advance(State before, Step step) const = 0;
  /// For a field that is no part of the state; no matrix for the others.
  virtual Matrix derive(std::size_t field, const State& state) const = 0;

  /// The run ends where this is zero: the first times 2 to the second. By default it is the field r.
  virtual std::pair<Matrix, Index> residual(const State& state) const;
  /// What that zero means.
  virtual std::string_view end_reason() const { return "its residual is zero"; }
  /// Whether its steps need Step::residual.
  virtual bool reads_residual() const { return false; }
  /// If it takes so many steps whatever the residual.
  virtual std::optional<Index> fixed_steps() const { return std::nullopt; }
};

/// A field, and the member of the named state that holds it, or else a function of its scalars and held
/// parts.
template <class Named>
struct Part {
  Matrix Named::*member;
  Field field;
  Matrix (*derive)(const Named&) = nullptr;
};

/// `Named` is a struct of matrices, and its static parts() lists them.
template <class Named>
class Recurrence : public Method {
 public:
  using Method::Method;

  const std::vector<Field>& fields() const final {
    static const std::vector<Field> all = [] {
      std::vector<Field> listed;
      listed.reserve(Named::parts().size());
      for (const Part<Named>& part : Named::parts()) listed.push_back(part.field);
      return listed;
    }();
    return all;
  }

  State advance(State state, Step step) const final {
    if (step.k > 0 && reads_residual() && !step.residual) step.residual = residual(state).first;
    Named now;
    state.parts.resize(Named::parts().size());
    exchange(now, state);
    step.unit = state.unit;
    step.parts_with_degrees.reserve(state.parts.size());
    for (const Part<Named>& part : Named::parts()) {
      if (part.field.degree != 0)
        step.parts_with_degrees.emplace_back(&(now.*part.member), part.field.degree);
    }
    step.k == 0 ? start(now, step) : take(now, step);
    exchange(now, state);
    return {step.k, step.unit, std::move(state.parts)};
  }

  Matrix derive(std::size_t field, const State& state) const final {
    const auto function = Named::parts()[field].derive;
    return function != nullptr ? function(named(state)) : Matrix();
  }

  static Named named(State state) {
    Named now;
    exchange(now, state);
    return now;
  }

 protected:
  virtual void start(Named& now, Step& step) const = 0;
  virtual void take(Named& now, Step& step) const = 0;

 private:
  static void exchange(Named& now, State& state) {
    for (std::size_t k = 0; k < state.parts.size(); ++k) {
      if (const auto member = Named::parts()[k].member) std::swap(now.*member, state.parts[k]);
    }
  }
};

/// One step from a state of any values, letters among them, with none of them tested.
struct TracedStep {
  State after;
  std::vector<Guard> guards;
};
TracedStep trace_step(const Method& method, State before, bool idle = false);

}  // namespace parseval
