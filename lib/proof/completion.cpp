#include "parseval/proof/completion.hpp"

#include <iterator>

#include "parseval/runtime/budget.hpp"

namespace parseval {
namespace {

bool divides(const Word& part, const Word& whole) {
  return std::includes(whole.begin(), whole.end(), part.begin(), part.end());
}

}  // namespace

Completion::Completion(Alphabet& alphabet, const std::vector<Polynomial>& premises) : alphabet_(alphabet) {
  for (std::size_t k = 0; k < premises.size(); ++k) {
    lines_.push_back({Line::Reason::premise, k, {}, premises[k]});
    waiting_.push_back(k);
  }
}

/// Where a rule with an empty leading word applies: a scalar one anywhere, any other at its own dimension.
std::optional<std::size_t> Completion::place_of_identity(std::size_t rule, const Word& word,
                                                         Extent rows) const {
  const Extent wanted = lines_[rule].value.rows;
  if (wanted == 1 || wanted == rows) return 0;
  for (std::size_t at = 0; at < word.size(); ++at) {
    if (alphabet_[word[at]].cols == wanted) return at + 1;
  }
  return std::nullopt;
}

std::optional<Completion::Match> Completion::find_match(const Monomial& monomial, Extent rows) const {
  const auto applies = [&](std::size_t rule) {
    return !retired_[rule] && divides(leading(rule).scalars, monomial.scalars);
  };
  charge(50 + 20.0 * static_cast<double>(monomial.word.size() + index_.front().rules.size()));
  for (std::size_t start = 0; start < monomial.word.size(); ++start) {
    const Node* node = &index_.front();
    for (std::size_t at = start; at < monomial.word.size(); ++at) {
      const auto next = node->next.find(monomial.word[at]);
      if (next == node->next.end()) break;
      node = &index_[next->second];
      const auto rule = std::find_if(node->rules.begin(), node->rules.end(), applies);
      if (rule != node->rules.end()) return Match{*rule, start};
    }
  }
  for (const std::size_t rule : index_.front().rules) {
    if (const auto position = applies(rule) ? place_of_identity(rule, monomial.word, rows) : std::nullopt)
      return Match{rule, *position};
  }
  return std::nullopt;
}

/// Takes from x the multiple of a rule that has `coefficient · at` for its leading term.
void Completion::subtract(Polynomial& x, const Rational& coefficient, const Monomial& at, Match match,
                          std::vector<Rewrite>& steps) const {
  const Polynomial& rule = lines_[match.rule].value;
  const Monomial& head = leading(match.rule);
  Rewrite step{coefficient / rule.terms.begin()->second,
               {{}, at.word.substr(0, match.position), at.word.substr(match.position + head.word.size())},
               match.rule,
               {}};
  std::set_difference(at.scalars.begin(), at.scalars.end(), head.scalars.begin(), head.scalars.end(),
                      std::back_inserter(step.multiplier.scalars));
  if (at.word.empty() && rule.is_scalar() && !x.is_scalar()) step.identity = x.rows;
  for (const auto& [monomial, factor] : rule.terms)
    x.add(alphabet_.times(step.multiplier, monomial), -(step.coefficient * factor));
  steps.push_back(std::move(step));
}

/// Afterwards, x before = x + Σ the new steps, and no rule applies to x.
void Completion::reduce(Polynomial& x, std::vector<Rewrite>& steps) {
  for (auto term = x.terms.begin(); term != x.terms.end();) {
    const Monomial monomial = term->first;
    if (const auto match = find_match(monomial, x.rows)) {
      subtract(x, Rational(term->second), monomial, *match, steps);
      term = x.terms.upper_bound(monomial);
    } else if (const auto loop = alphabet_.find_loop(monomial.word)) {
      // The rule for a loop is retired only for one that divides it, so this loop is new.
      alphabet_.name_loop(monomial.word.substr(loop->first, loop->second));
      if (loops_adopted_ == alphabet_.loops().size()) throw std::logic_error("a named loop has no rule");
      adopt_loops();
    } else {
      ++term;
    }
  }
}

void Completion::adopt_loops() {
  for (; loops_adopted_ < alphabet_.loops().size(); ++loops_adopted_) {
    const auto& [loop, letter] = alphabet_.loops()[loops_adopted_];
    Polynomial value;
    value.add(alphabet_.monomial({}, loop), 1);
    value.add(alphabet_.monomial({letter}, {}), -1);
    Polynomial mirror = alphabet_.transposed(value);
    const bool symmetric = mirror.terms == value.terms;
    lines_.push_back({Line::Reason::loop, 0, {}, std::move(value)});
    add_rule(lines_.size() - 1);
    if (symmetric) continue;
    lines_.push_back({Line::Reason::loop, 0, {}, std::move(mirror)});
    add_rule(lines_.size() - 1);
  }
}

/// Takes x = −Σ steps. If it does not reduce to zero it becomes a rule, and its transpose waits its turn.
bool Completion::consider(Polynomial x, std::vector<Rewrite> steps) {
  reduce(x, steps);
  if (x.terms.empty()) return false;
  const Rational scale = reciprocal(x.terms.begin()->second);
  for (auto& term : x.terms) term.second = term.second * scale;
  for (Rewrite& step : steps) step.coefficient = -(step.coefficient * scale);
  const std::size_t rule = lines_.size();
  lines_.push_back({Line::Reason::sum, 0, std::move(steps), std::move(x)});
  lines_.push_back({Line::Reason::transpose, rule, {}, alphabet_.transposed(lines_[rule].value)});
  waiting_.push_back(rule + 1);
  add_rule(rule);
  return true;
}

void Completion::add_rule(std::size_t rule) {
  retired_.resize(lines_.size());
  const Monomial& head = leading(rule);
  charge(150.0 * static_cast<double>(rules_.size()));
  std::erase_if(rules_, [&](std::size_t other) {
    const Monomial& theirs = leading(other);
    const bool inside = head.word.empty()
                            ? place_of_identity(rule, theirs.word, lines_[other].value.rows).has_value()
                            : theirs.word.find(head.word) != Word::npos;
    if (!inside || !divides(head.scalars, theirs.scalars)) return false;
    retired_[other] = true;
    waiting_.push_back(other);
    return true;
  });
  rules_.push_back(rule);
  for (const std::size_t other : rules_) queue_overlaps(other, rule);
  std::size_t node = 0;
  for (const char16_t letter : head.word) {
    node = index_[node].next.try_emplace(letter, index_.size()).first->second;
    if (node == index_.size()) index_.emplace_back();
  }
  index_[node].rules.push_back(rule);
}

/// The least monomial that holds both leading monomials, if their words agree where they overlap.
std::optional<Monomial> Completion::meeting(std::size_t first, std::size_t second,
                                            std::ptrdiff_t shift) const {
  if (shift < 0) return meeting(second, first, -shift);
  const Monomial& a = leading(first);
  const Monomial& b = leading(second);
  const std::size_t shared = std::min(a.word.size() - shift, b.word.size());
  if (a.word.compare(shift, shared, b.word, 0, shared) != 0) return std::nullopt;
  Word scalars;
  std::set_union(a.scalars.begin(), a.scalars.end(), b.scalars.begin(), b.scalars.end(),
                 std::back_inserter(scalars));
  // Rules that share nothing resolve by themselves.
  if (shared == 0 && scalars.size() == a.scalars.size() + b.scalars.size()) return std::nullopt;
  return alphabet_.monomial(std::move(scalars), a.word + b.word.substr(shared));
}

void Completion::queue_overlaps(std::size_t first, std::size_t second) {
  const auto queue = [&](std::ptrdiff_t shift) {
    if (const auto monomial = meeting(first, second, shift))
      overlaps_.push({monomial->weight, first, second, shift});
  };
  if (leading(first).word.empty() && (!leading(second).word.empty() || lines_[first].value.is_scalar()))
    std::swap(first, second);
  const Word& word = leading(first).word;
  const auto other_length = static_cast<std::ptrdiff_t>(leading(second).word.size());
  if (other_length == 0) {
    const auto position =
        first == second ? std::nullopt : place_of_identity(second, word, lines_[first].value.rows);
    if (position) queue(static_cast<std::ptrdiff_t>(*position));
    return;
  }
  for (std::ptrdiff_t shift = first == second ? 1 : 1 - other_length;
       shift < static_cast<std::ptrdiff_t>(word.size()); ++shift)
    queue(shift);
}

bool Completion::resolve(const Overlap& overlap) {
  if (retired_[overlap.first] || retired_[overlap.second]) return false;
  const Monomial at = meeting(overlap.first, overlap.second, overlap.shift).value();
  const Polynomial& first = lines_[overlap.first].value;
  Polynomial x = at.word.empty()
                     ? Polynomial{first.rows, first.cols}
                     : Polynomial{alphabet_[at.word.front()].rows, alphabet_[at.word.back()].cols};
  std::vector<Rewrite> steps;
  subtract(x, 1, at, {overlap.first, static_cast<std::size_t>(std::max<std::ptrdiff_t>(-overlap.shift, 0))},
           steps);
  subtract(x, -1, at, {overlap.second, static_cast<std::size_t>(std::max<std::ptrdiff_t>(overlap.shift, 0))},
           steps);
  return consider(std::move(x), std::move(steps));
}

std::optional<std::vector<std::vector<Rewrite>>> Completion::derive(std::vector<Polynomial> goals) {
  std::vector<std::vector<Rewrite>> derivations(goals.size());
  retired_.resize(lines_.size());
  adopt_loops();
  for (bool news = true;;) {
    while (!waiting_.empty()) {
      const std::size_t line = waiting_.front();
      waiting_.pop_front();
      const Rewrite itself{-1, {}, line, {}};
      news = consider(lines_[line].value, {itself}) || news;
    }
    if (news) {
      for (std::size_t k = 0; k < goals.size(); ++k) reduce(goals[k], derivations[k]);
      if (std::all_of(goals.begin(), goals.end(), [](const Polynomial& goal) { return goal.terms.empty(); }))
        return derivations;
    }
    if (overlaps_.empty() && waiting_.empty()) return std::nullopt;
    news = false;
    if (overlaps_.empty()) continue;
    const Overlap next = overlaps_.top();
    overlaps_.pop();
    news = resolve(next);
  }
}

}  // namespace parseval
