// The driver: it runs any Method to its end, and gives every step back.
#pragma once

#include "parseval/solvers/history.hpp"

namespace parseval {

enum class Stop {
  solved,        ///< The residual is zero.
  step_limit,    ///< The steps asked for were taken.
  actions_used,  ///< Every fixed action was taken.
  exhausted,     ///< No further direction lowers the residual.
};

class Run {
 public:
  /// Takes n steps at most, unless the method says otherwise. A breakdown throws Undefined.
  explicit Run(std::shared_ptr<const Method> method, Index budget_bytes = Retention::default_budget);

  const Method& method() const { return *method_; }
  Index steps() const { return history_.steps(); }
  Stop stop() const { return stop_; }

  /// Throws Invalid for a step that the field does not have.
  Matrix term(std::size_t field, Index k) const;
  Matrix term(std::string_view name, Index k) const { return term(method_->field(name), k); }
  /// The same, but no matrix where the field lacks that term.
  Matrix term_if_any(std::size_t field, Index k) const;
  /// As it is held, in its unit.
  State state(Index k) const { return history_.whole(k); }

 private:
  Stop drive();
  Stop drive_to(Index limit);
  State advance(State before, bool forgives, Matrix residual = {}) const;

  std::shared_ptr<const Method> method_;
  History history_;
  Stop stop_;
};

}  // namespace parseval
