#include "parseval/proof/deduce/premises.hpp"

namespace parseval {
namespace {

using Json = CertificateJson;
using Kind = Term::Kind;

char16_t letter_in(const Polynomial& x) {
  const Monomial& only = x.terms.begin()->first;
  return (only.scalars + only.word).front();
}

Polynomial minus(Polynomial x, const Polynomial& y) {
  x.add(y, -1);
  return x;
}

/// A rule whose line the checker accepts only after these.
std::function<Json(LineWriter&)> after(std::vector<Known> earlier, Json line) {
  return [earlier = std::move(earlier), line = std::move(line)](LineWriter& writer) {
    for (const Known& one : earlier) {
      if (one) writer.cite(one);
    }
    return line;
  };
}

}  // namespace

void PremiseIndex::add(const Known& line, std::optional<char16_t> head) {
  if (!line->signs.within(Signs::zero)) orders_.push_back(line);
  const auto& terms = line->value.terms;
  const auto enter = [&](const Word& key, Use use) {
    std::vector<Entry>& entries = entries_[key];
    if (entries.empty() || entries.back().line != line)
      entries.push_back({line, !head ? use : key == Word{*head} ? Use::unfolds : Use::goes_back});
  };
  if (terms.size() >= 2 && terms.size() <= 4 && terms.rbegin()->first == Monomial() &&
      !line->value.is_scalar() && line->signs == Signs::zero) {
    for (const auto& entry : terms) {
      for (const char16_t letter : entry.first.word) enter(identity_key(letter), Use::goes_back);
    }
  }
  for (const auto& entry : terms) {
    const Word& word = entry.first.word;
    const auto longer = [&](std::size_t than) {
      return std::count_if(terms.begin(), terms.end(),
                           [&](const auto& other) { return other.first.word.size() > than; });
    };
    if (!word.empty())
      enter(word, longer(word.size()) > 0        ? Use::goes_back
                  : longer(word.size() - 1) == 1 ? Use::shortens
                                                 : Use::exchanges);
    if (!line->value.is_scalar()) continue;
    for (const char16_t scalar : entry.first.scalars) enter({scalar}, Use::exchanges);
  }
}

const std::vector<PremiseIndex::Entry>& PremiseIndex::with(const Word& word) const {
  static const std::vector<Entry> none;
  const auto found = entries_.find(word);
  return found == entries_.end() ? none : found->second;
}

Premises::Premises(Workshop& workshop, const Conjecture& conjecture, const Reach& reach,
                   std::vector<const Rule*> rules, Zone zone, Valuation values, std::vector<Place> window)
    : symbols(workshop, std::move(zone), std::move(values)),
      reach_(reach),
      rules_(std::move(rules)),
      window_(std::move(window)) {
  if (conjecture.claim.relation != Relation::defined) mark(conjecture.claim.difference(), nullptr);
}

void Premises::mark(const Matrix& formula, const Known& by) {
  for_each_part(formula, [&](const Matrix& part) {
    const Term& term = term_of(part);
    if (term.rule != nullptr) marks_.try_emplace({term.rule->number, symbols.zone.normal(term.place)}, by);
    if (const auto application = symbols.partial_application(part)) existing_.try_emplace(*application, by);
  });
}

std::optional<Premises::Grounds> Premises::grounds_for(const Rule& rule, Place at) const {
  if (auto needs = reach_.covers(rule, at, symbols.zone)) return Grounds{{}, std::move(*needs)};
  const auto marked = marks_.find({rule.number, symbols.zone.normal(at)});
  return marked == marks_.end() ? std::nullopt : std::optional(Grounds{{marked->second}, {}});
}

std::optional<Premises::Grounds> Premises::grounds_for(const Matrix& formula) {
  std::optional<Grounds> all = Grounds();
  for_each_part(formula, [&](const Matrix& part) {
    const Term& term = term_of(part);
    std::optional<Grounds> one = Grounds();
    if (all && term.rule != nullptr) one = grounds_for(*term.rule, term.place);
    if (const auto application = all ? symbols.partial_application(part) : std::nullopt) {
      const auto found = existing_.find(*application);
      one = found == existing_.end() ? std::nullopt : std::optional(Grounds{{found->second}, {}});
    }
    if (!one) all.reset();
    if (!all) return;
    all->lines.insert(all->lines.end(), one->lines.begin(), one->lines.end());
    all->needs = joined(std::move(all->needs), one->needs);
  });
  return all;
}

Matrix Premises::obstacle_in(const Matrix& formula) {
  Matrix first;
  for_each_part(formula, [&](const Matrix& part) {
    const Term& term = term_of(part);
    if (first) return;
    if (const auto application = symbols.partial_application(part);
        application && !existing_.contains(*application))
      first = part;
    if (term.rule == nullptr || grounds_for(*term.rule, term.place)) return;
    const bool is_near = std::count(window_.begin(), window_.end(), symbols.zone.normal(term.place)) != 0;
    if (const auto branch = is_near ? case_of(*term.rule, term.place) : std::nullopt)
      first = obstacle_in(branch->formula);
  });
  return first;
}

void Premises::admit(const Matrix& application, const Known& reason) {
  add_equations(*symbols.partial_application(application), nullptr, reason);
  settle();
}

std::vector<std::size_t> Premises::doubtful() const {
  std::vector<std::size_t> all;
  for (std::size_t k = 0; k < symbols.applications().size(); ++k) {
    if (!applications_settled_.contains(k) && symbols.applications()[k].source.is_scalar()) all.push_back(k);
  }
  return all;
}

std::optional<Branch> Premises::case_of(const Rule& rule, Place at) const {
  const Substitution index = rule.variable == 0 ? Substitution() : Substitution{{rule.variable, at}};
  Bounds needs;
  for (const Branch& branch : rule.cases) {
    const Bounds guard = substituted(branch.guard, index);
    if (symbols.zone.entails(guard)) return Branch{joined(needs, guard), substituted(branch.formula, index)};
    const auto broken = std::find_if(guard.begin(), guard.end(), [&](const Bound& bound) {
      return symbols.zone.entails(bound.negated());
    });
    if (broken == guard.end()) break;
    needs.push_back(broken->negated());
  }
  return std::nullopt;
}

bool Premises::define(const Rule& rule, Place at) {
  if (defined_.contains({rule.number, at})) return false;
  if (rule.column) return define_column(rule, at);
  const auto branch = case_of(rule, at);
  if (!branch) {
    defined_.insert({rule.number, at});
    return false;
  }
  auto grounds = grounds_for(rule, at);
  if (!grounds) grounds = grounds_for(branch->formula);
  if (!grounds) return false;
  const Polynomial letter = symbols.expanded(symbols.workshop.arithmetic.term(rule, at));
  Json entry{{"definition", rule.name}};
  if (rule.variable != 0) entry["at"] = symbols.text(at);
  const Known line =
      known({minus(letter, symbols.expanded(branch->formula)), Signs::zero,
             after(std::move(grounds->lines), std::move(entry)), joined(branch->guard, grounds->needs)});
  defined_.insert({rule.number, at});
  for (const auto& term : line->value.terms)
    coefficients_.insert(term.first.scalars.begin(), term.first.scalars.end());
  definitions_[letter_in(letter)] = line;
  index_.add(line, letter_in(letter));
  marks_.try_emplace({rule.number, at}, line);
  mark(branch->formula, line);
  return true;
}

bool Premises::define_column(const Rule& rule, Place at) {
  const SymbolicArithmetic& arithmetic = symbols.workshop.arithmetic;
  const Bounds inside = between({0, 1}, at, arithmetic.place_of(rule.cols));
  const auto grounds = grounds_for(rule, {});
  if (!grounds || !symbols.zone.entails(inside)) return false;
  const Matrix column = substituted(rule.column, {{rule.variable, at}});
  const Known line =
      known({symbols.expanded(arithmetic.term(rule) * arithmetic.unit(rule.cols, at) - column), Signs::zero,
             after(grounds->lines, {{"column", rule.name}, {"at", symbols.text(at)}}), inside});
  defined_.insert({rule.number, at});
  index_.add(line);
  mark(column, line);
  return true;
}

void Premises::add_equations(std::size_t application, const Known& by, const Known& since) {
  applications_settled_.insert(application);
  for (const Known& line : equations_of(application, by, since)) {
    existing_.try_emplace(application, line);
    index_.add(line);
  }
}

std::vector<Known> Premises::equations_of(std::size_t application, const Known& by, const Known& since) {
  std::vector<Known> all;
  const Symbols::Application applied = symbols.applications()[application];
  const auto add = [&](const std::string& name, const Polynomial& value, Signs signs, std::size_t block) {
    const auto rule = [=, argument = term_of(applied.source).operands[0]](LineWriter& writer) {
      if (by) writer.cite(by);
      Json line{{"premise", name}, {"of", writer.symbols.workshop.notation.text(term_of(argument))}};
      if (block != 0) line["block"] = block + 1;
      if (since) line["since"] = writer.cite(since);
      return line;
    };
    all.push_back(known({symbols.alphabet().without_loops(value), signs, rule}));
  };
  if (term_of(applied.source).kind == Kind::root) {
    const Polynomial& root = applied.letters.entries.front();
    add("sqrt(X)^2 == X", minus(symbols.product(root, root), applied.argument.entries.front()), Signs::zero,
        0);
    add("sqrt(X) >= 0", root, Signs::not_negative, 0);
    return all;
  }
  const bool is_inverse_of_scalar =
      applied.source.is_scalar() && term_of(applied.source).kind == Kind::inverse;
  for (const auto& [name, zero] : symbols.equations_of(applied)) {
    for (std::size_t k = 0; k < zero.entries.size(); ++k) add(name, zero.entries[k], Signs::zero, k);
    if (is_inverse_of_scalar) break;
  }
  return all;
}

void Premises::add_coordinates(Extent size, bool with_projectors) {
  if (!coordinates_.insert({size.text(), with_projectors}).second) return;
  const SymbolicArithmetic& arithmetic = symbols.workshop.arithmetic;
  const Place end = arithmetic.place_of(size);
  const auto add = [&](const char* rule, const Matrix& zero, Place i, Place j, const Bounds& needs) {
    if (!symbols.zone.entails(needs)) return;
    const Json line{{"coordinates", rule},
                    {"size", size.text()},
                    {"at", Json::array({symbols.text(i), symbols.text(j)})}};
    index_.add(known({symbols.expanded(zero), Signs::zero, after({}, line), needs}));
  };
  if (with_projectors) {
    add("none", arithmetic.units(size, {}), {}, {}, {});
    add("all", arithmetic.units(size, end) - arithmetic.identity(size), end, end, {});
  }
  for (const Place i : window_) {
    const Matrix unit = arithmetic.unit(size, i);
    const Bounds inside = between({0, 1}, i, end);
    if (with_projectors) {
      add("one more", arithmetic.units(size, i) - arithmetic.units(size, i - 1) - unit * transpose(unit), i,
          i, inside);
      continue;
    }
    add("length", dot(unit, unit) - arithmetic.number(1), i, i, inside);
    for (const Place j : window_)
      add("orthogonal", dot(unit, arithmetic.unit(size, j)), i, j, joined(inside, between(i + 1, j, end)));
  }
}

void Premises::settle() {
  for (bool grew = true; std::exchange(grew, false);) {
    for (const Rule* rule : rules_) {
      if (rule->variable == 0) grew = define(*rule, {}) || grew;
      for (auto at = window_.rbegin(); rule->variable != 0 && at != window_.rend(); ++at)
        grew = define(*rule, *at) || grew;
    }
    for (std::size_t k = 0; k < symbols.applications().size(); ++k) {
      const Term& term = term_of(symbols.applications()[k].source);
      const Property of_letter = term.operand(0).property;
      const bool always = term.kind == Kind::pseudoinverse ||
                          (term.kind == Kind::inverse &&
                           (of_letter == Property::definite || of_letter == Property::invertible));
      if (applications_settled_.contains(k) || (!always && !existing_.contains(k))) continue;
      add_equations(k, always ? nullptr : existing_.at(k), nullptr);
      grew = true;
    }
    for (; letters_settled_ < symbols.alphabet().size(); ++letters_settled_) {
      const auto letter = static_cast<char16_t>(letters_settled_);
      const Matrix source = symbols.alphabet()[letter].loop.empty() && !symbols.is_transposed(letter)
                                ? symbols.source(letter)
                                : Matrix();
      if (!source) continue;
      const Term& term = term_of(source);
      if (term.kind == Kind::unit || term.kind == Kind::units)
        add_coordinates(term.rows, term.kind == Kind::units);
      if (term.property == Property::definite || term.property == Property::semidefinite) {
        index_.add(known({symbols.monomial({letter}),
                          term.property == Property::definite ? Signs::positive : Signs::not_negative,
                          after({}, {{"family", term.name}})}));
      }
    }
  }
}

Known Premises::definition(char16_t letter) const {
  const auto found = definitions_.find(letter);
  return found == definitions_.end() ? nullptr : found->second;
}

void Premises::add_instance(Fact& fact, const std::vector<Place>& at) {
  Substitution values;
  for (std::size_t k = 0; k < at.size(); ++k) values[fact.says.variables[k]] = at[k];
  if (!symbols.zone.entails(substituted(fact.says.guard, values))) return;
  const Assertion instance = fact.says.at(values);
  Polynomial value = symbols.expanded(instance.left);
  if (instance.right) value.add(symbols.expanded(instance.right), -1);
  const bool is_length = instance.relation == Relation::unequal && !value.is_scalar();
  const auto rule = [&fact, at](LineWriter& writer) {
    Json places = Json::array();
    for (const Place& place : at) places.push_back(writer.symbols.text(place));
    return Json{{"fact", writer.number(fact)}, {"at", std::move(places)}};
  };
  const Known line =
      known({is_length ? symbols.inner(value, value) : value,
             is_length ? Signs::positive : Signs::of(instance.relation), rule, instance.guard, &fact, at});
  if (instance.relation != Relation::defined) index_.add(line);
  if (fact.kind == Fact::Kind::hypothesis || instance.relation == Relation::defined)
    mark(instance.difference(), line);
}

void Premises::include(Fact& fact, std::optional<Place> highest) {
  if (!included_.insert(&fact).second) return;
  const std::size_t count = fact.says.variables.size();
  if (count == 0) add_instance(fact, {});
  for (const Place first : window_) {
    if (highest && !symbols.zone.entails(Bound{first, *highest})) continue;
    if (count == 1) add_instance(fact, {first});
    for (std::size_t k = 0; count == 2 && k < window_.size(); ++k) add_instance(fact, {first, window_[k]});
  }
}

}  // namespace parseval
