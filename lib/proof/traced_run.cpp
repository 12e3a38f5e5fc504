#include "parseval/proof/traced_run.hpp"

#include "parseval/proof/blocks.hpp"

namespace parseval {
namespace {

using Kind = Term::Kind;

/// Tells whether two formulas multiply out to the same.
class Comparer final : public Expander {
 public:
  bool is_same(const Matrix& x, const Matrix& y) {
    const Blocks gap = difference(kept_.emplace_back(x.formed()), kept_.emplace_back(y.formed()));
    return std::all_of(gap.entries.begin(), gap.entries.end(),
                       [](const Polynomial& entry) { return entry.terms.empty(); });
  }

 private:
  Blocks atom(const Term& term) override {
    const Blocks argument = term.operands.empty() ? Blocks() : of(term.operand(0));
    for (const auto& [other, other_argument, letters] : atoms_) {
      if (other->kind == term.kind && other->rule == term.rule && other->place == term.place &&
          other->name == term.name && other->rows == term.rows && same(other_argument, argument))
        return letters;
    }
    Blocks letters = zero_blocks(term.rows.parts(), term.cols.parts());
    for (Polynomial& entry : letters.entries) entry = alphabet_.add("", entry.rows, entry.cols, false, 1);
    atoms_.emplace_back(&term, argument, letters);
    return letters;
  }

  std::deque<Matrix> kept_;
  std::vector<std::tuple<const Term*, Blocks, Blocks>> atoms_;
};

bool is_same(const Matrix& x, const Matrix& y) { return Comparer().is_same(x, y); }

bool holds(const Matrix& formula, const std::function<bool(const Term&)>& wanted) {
  bool found = false;
  for_each_part(formula, [&](const Matrix& part) { found = found || wanted(term_of(part)); });
  return found;
}

bool may_idle(const Guard& test) { return static_cast<bool>(test.else_idle); }

bool is_inverse_of(const Term& term, const Matrix& x) {
  return term.kind == Kind::inverse && term.rows == x.height() && term.cols == x.width() &&
         is_same(term.operands[0], x);
}

}  // namespace

TracedRun::TracedRun(const Method& method, const std::string& name, Variable k,
                     const SymbolicArithmetic& arithmetic)
    : arithmetic_(arithmetic), k_(k), ends_with_residual_(!method.fixed_steps()) {
  const std::vector<Field>& fields = method.fields();
  const State start = method.advance({}, {method.name});
  const State second = trace_step(method, start).after;
  for (std::size_t field = 0; field < fields.size(); ++field) {
    Rule* rule =
        second.parts[field] ? &arithmetic.new_rule(name + "." + std::string(fields[field].name)) : nullptr;
    if (rule != nullptr)
      *rule = {rule->name,  second.parts[field].height(), second.parts[field].width(), k, {}, {},
               rule->number};
    rules_.push_back(rule);
    terms_.push_back(rule != nullptr ? arithmetic.term(*rule, {k}) : Matrix());
    firsts_.push_back(start.parts[field] ? 0 : 1);
    may_lack_terms_ = may_lack_terms_ || !fields[field].if_absent.empty();
  }
  add_step(method, 0, equal_places({k}, {}));
  add_step(method, 1, equal_places({k}, {0, 1}));
  add_step(method, 2, {{{0, 2}, {k}}});
  // The first step may only copy a term that later ones compute, and then use it as they do.
  const auto as_in_first_step = [&](const Matrix& part) {
    const Term& term = term_of(part);
    const bool has_first_case =
        term.rule != nullptr && first_step(*term.rule) == 1 && term.rule->cases.size() == 2;
    const Matrix first =
        has_first_case && term.place == Place{k} ? term.rule->cases.front().formula : Matrix();
    return first && term_of(first).kind == Kind::term ? first : Matrix();
  };
  const State now = letters_at({k}, 1);
  residual_ = method.residual(now).first;
  for (std::size_t field = 0; field < fields.size(); ++field) {
    Rule* rule = rules_[field];
    if (rule == nullptr) {
      const Matrix derived = method.derive(field, now);
      terms_[field] = derived ? named(derived, name + "." + std::string(fields[field].name)) : derived;
      continue;
    }
    if (const auto later = rule->cases.end() - 1;
        is_same(rewritten(later->formula, as_in_first_step), later[-1].formula)) {
      rule->cases.erase(later - 1);
      rule->cases.back().guard = {{{0, 1}, {k}}};
    }
    const auto reads_it = [&](const Rule* other) {
      const auto is_it = [&](const Term& term) { return term.rule == rule && term.place == Place{k}; };
      return other != nullptr &&
             fields[std::find(rules_.begin(), rules_.end(), other) - rules_.begin()].if_absent.empty() &&
             std::all_of(other->cases.begin(), other->cases.end(), [&](const Branch& branch) {
               return branch.guard == equal_places({k}, {}) || holds(branch.formula, is_it);
             });
    };
    if (fields[field].if_absent.empty() && std::none_of(rules_.begin(), rules_.end(), reads_it))
      last_.push_back(terms_[field]);
  }
}

State TracedRun::letters_at(Place at, Index step) const {
  State state{.k = step};
  for (std::size_t field = 0; field < rules_.size(); ++field)
    state.parts.push_back(
        rules_[field] != nullptr && firsts_[field] <= step ? arithmetic_.term(*rules_[field], at) : Matrix());
  return state;
}

void TracedRun::add_step(const Method& method, Index step, const Bounds& guard) {
  const State before = step == 0 ? State() : letters_at({k_, -1}, step - 1);
  const TracedStep traced =
      step == 0 ? TracedStep{method.advance({}, {method.name}), {}} : trace_step(method, before);
  const std::vector<Matrix>& parts = traced.after.parts;
  if (std::count_if(traced.guards.begin(), traced.guards.end(), may_idle) > 1)
    arithmetic_.cannot("a step that may be idle in two ways");
  // For the inverse of a divisor that may be zero, or of its negative: f(divisor) with that sign.
  const auto in_place_of_inverse = [&](const Matrix& part, const std::function<Matrix(const Matrix&)>& f) {
    const Term& term = term_of(part);
    for (const Guard& one : traced.guards) {
      if (!one.else_idle || term.kind != Kind::inverse || !part.is_scalar()) continue;
      if (is_same(term.operands[0], one.value)) return f(one.value);
      if (is_same(term.operands[0], -one.value)) return -f(one.value);
    }
    return Matrix();
  };
  // A value that a field holds is that field's term wherever else it is used.
  const std::function<Matrix(const Matrix&, std::size_t)> in_terms = [&](const Matrix& formula,
                                                                         std::size_t own) {
    return rewritten(formula, [&](const Matrix& part) {
      const Term& term = term_of(part);
      for (std::size_t field = 0; field < parts.size() && !term.operands.empty(); ++field) {
        if (parts[field] && &term_of(parts[field]) == &term) return field == own ? Matrix() : terms_[field];
      }
      return in_place_of_inverse(
          part, [&](const Matrix& divisor) { return pseudoinverse(in_terms(divisor, own)); });
    });
  };
  const auto as_zero = [&](const Matrix& part) {
    return in_place_of_inverse(part, [&](const Matrix&) { return arithmetic_.zeros(1, 1); });
  };
  // With pinv(0) = 0 for its division, the usual step has a value where the idle one is taken. Whatever the
  // two then differ by is added, times 1 − d pinv(d).
  const std::vector<Matrix> idle = step == 0 ? parts : trace_step(method, before, true).after.parts;
  for (std::size_t field = 0; field < parts.size(); ++field) {
    if (static_cast<bool>(parts[field]) != (rules_[field] != nullptr && firsts_[field] <= step))
      arithmetic_.cannot("a solver whose fields come and go");
    if (!parts[field]) continue;
    Matrix formula = in_terms(parts[field], field);
    if (const Matrix usual = rewritten(parts[field], as_zero); !is_same(idle[field], usual)) {
      const Matrix divisor =
          in_terms(std::find_if(traced.guards.begin(), traced.guards.end(), may_idle)->value, field);
      formula = formula + (arithmetic_.number(1) - divisor * pseudoinverse(divisor)) *
                              in_terms(idle[field] - usual, field);
    }
    rules_[field]->cases.push_back({guard, formula});
  }
  std::vector<Guard> tests;
  for (const Guard& one : traced.guards) {
    const Matrix value = in_terms(one.value, parts.size());
    const bool is_divisor = std::any_of(rules_.begin(), rules_.end(), [&](const Rule* rule) {
      return rule != nullptr &&
             holds(rule->cases.back().formula, [&](const Term& term) { return is_inverse_of(term, value); });
    });
    if (one.else_idle || !is_divisor)
      tests.push_back({value, one.else_idle ? in_terms(one.else_idle, parts.size()) : Matrix()});
  }
  if (step == 2 && !std::equal(tests.begin(), tests.end(), tests_.begin(), tests_.end(),
                               [](const Guard& a, const Guard& b) {
                                 return is_same(a.value, b.value) &&
                                        (a.else_idle ? b.else_idle && is_same(a.else_idle, b.else_idle)
                                                     : !b.else_idle);
                               }))
    arithmetic_.cannot("a solver whose first step has other tests");
  tests_ = std::move(tests);
}

Matrix TracedRun::term(std::size_t field, Place at) const {
  if (!terms_[field]) arithmetic_.cannot("a field that the solver does not set");
  return substituted(terms_[field], {{k_, at}});
}

std::optional<Index> TracedRun::first_step(const Rule& rule) const {
  const auto found = std::find(rules_.begin(), rules_.end(), &rule);
  return found == rules_.end() ? std::nullopt : std::optional(firsts_[found - rules_.begin()]);
}

std::vector<Assertion> TracedRun::taken_up_to(Place last, Variable index) const {
  std::vector<Assertion> all;
  const auto add = [&](const Assertion& at_k, Index first, Place end) {
    Assertion& added = all.emplace_back(at_k.at({{k_, {index}}}));
    added.variables = {index};
    added.guard = between({0, first}, {index}, end);
  };
  for (const Matrix& term : last_) add({Relation::defined, term}, *first_step(*term_of(term).rule), last);
  for (const auto& [value, other] : tests_)
    add(other ? Assertion{Relation::equal, value * pseudoinverse(value) * other, other}
              : Assertion{Relation::unequal, value},
        1, last);
  if (ends_with_residual_) add({Relation::unequal, residual_}, 0, last - 1);
  return all;
}

Matrix TracedRun::all_of_step(Place at) const {
  if (may_lack_terms_ || std::any_of(tests_.begin(), tests_.end(), may_idle)) return {};
  std::vector<Matrix> all;
  for (std::size_t field = 0; field < rules_.size(); ++field) {
    const Matrix& term = terms_[field];
    const bool is_last =
        std::any_of(last_.begin(), last_.end(), [&](const Matrix& one) { return one.same_object(term); });
    if (at == Place() ? rules_[field] != nullptr && firsts_[field] == 0 : is_last)
      all.push_back(term.width() == 1 ? term : trace(term));
  }
  for (const Guard& test : at == Place() ? std::vector<Guard>() : tests_)
    all.push_back(arithmetic_.number(1) / test.value);
  return substituted(vcat(all), {{k_, at}});
}

}  // namespace parseval
