#include "parseval/proof/terms.hpp"

#include "parseval/numbers/outcome.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {
namespace {

/// Formulas are walked by recursion, so this also bounds the stack.
constexpr Index most_terms = 5000;

struct FormalInverse final : Factorization {
  explicit FormalInverse(Matrix inverse) : value(std::move(inverse)) {}
  Matrix solve(const Matrix& right_side) const override { return value * right_side; }
  Matrix inverse() const override { return value; }

  Matrix value;
};

Matrix substituted(const Matrix& x, const Substitution& substitution, std::map<const Term*, Matrix>& done) {
  const Term& term = term_of(x);
  if (std::none_of(substitution.begin(), substitution.end(),
                   [&](const auto& entry) { return term.variables.contains(entry.first); }))
    return x;
  if (const auto known = done.find(&term); known != done.end()) return known->second;
  charge(300);
  std::vector<Matrix> operands;
  for (const Matrix& operand : term.operands) operands.push_back(substituted(operand, substitution, done));
  // A name stands for its formula at any value of its own index, and of no other.
  const bool keeps_name =
      std::all_of(substitution.begin(), substitution.end(),
                  [&](const auto& entry) {
                    return entry.first == term.place.variable || !term.variables.contains(entry.first);
                  }) &&
      (!term.generic || term_of(term.generic).variables.size() == 1);
  if (term.kind == Term::Kind::named && !keeps_name) return done[&term] = operands[0];
  auto result = std::make_shared<Term>(term.arithmetic, term.kind, term.rows, term.cols, std::move(operands),
                                       substituted(term.place, substitution));
  result->rule = term.rule;
  if (term.kind == Term::Kind::named) result->generic = term.generic ? term.generic : x.formed();
  return done[&term] = Matrix(std::move(result));
}

Matrix rewritten(const Matrix& x, const std::function<Matrix(const Matrix&)>& replacement,
                 std::map<const Term*, Matrix>& done) {
  const Term& term = term_of(x);
  if (const auto known = done.find(&term); known != done.end()) return known->second;
  if (Matrix replaced = replacement(x.formed())) return done[&term] = std::move(replaced);
  std::vector<Matrix> operands;
  for (const Matrix& operand : term.operands) operands.push_back(rewritten(operand, replacement, done));
  if (std::equal(operands.begin(), operands.end(), term.operands.begin(),
                 [](const Matrix& a, const Matrix& b) { return a.same_object(b); }))
    return done[&term] = x.formed();
  if (term.kind == Term::Kind::named)
    return done[&term] = named(operands[0], term.generic ? term_of(term.generic).name : term.name);
  return done[&term] = Matrix(
             std::make_shared<Term>(term.arithmetic, term.kind, term.rows, term.cols, std::move(operands)));
}

void for_each_part(const Matrix& x, const std::function<void(const Matrix&)>& visit,
                   std::set<const Term*>& seen) {
  if (!seen.insert(&term_of(x)).second) return;
  for (const Matrix& operand : term_of(x).operands) for_each_part(operand, visit, seen);
  visit(x.formed());
}

}  // namespace

Term::Term(const Arithmetic& arithmetic, Kind kind, Extent rows, Extent cols, std::vector<Matrix> operands,
           Place place)
    : Storage(arithmetic, rows, cols), kind(kind), operands(std::move(operands)), place(place) {
  if (place.variable != 0) variables.insert(place.variable);
  for (const Matrix& part : this->operands)
    variables.insert(term_of(part).variables.begin(), term_of(part).variables.end());
}

Matrix substituted(const Matrix& x, const Substitution& substitution) {
  std::map<const Term*, Matrix> done;
  return substituted(x, substitution, done);
}

Matrix rewritten(const Matrix& x, const std::function<Matrix(const Matrix&)>& replacement) {
  std::map<const Term*, Matrix> done;
  return rewritten(x, replacement, done);
}

void for_each_part(const Matrix& x, const std::function<void(const Matrix&)>& visit) {
  std::set<const Term*> seen;
  for_each_part(x, visit, seen);
}

const Term& Term::operand(std::size_t k) const { return term_of(operands[k]); }

// An implicit matrix keeps its formed self alive.
const Term& term_of(const Matrix& x) { return static_cast<const Term&>(x.formed().storage()); }

std::string SymbolicArithmetic::reserve_name(const std::string& wanted) const {
  std::string name = wanted;
  for (int copy = 2; !names_.insert(name).second; ++copy) name = wanted + std::to_string(copy);
  return name;
}

std::string SymbolicArithmetic::reserve_letter(std::string_view letters) const {
  const auto* const free =
      std::find_if(letters.begin(), letters.end(), [&](char letter) { return !has_name({letter}); });
  return reserve_name({free == letters.end() ? letters.front() : *free});
}

Variable SymbolicArithmetic::new_variable(const std::string& wanted) const {
  variable_names_.push_back(reserve_name(wanted));
  return static_cast<Variable>(variable_names_.size()) - 1;
}

Variable SymbolicArithmetic::new_local_variable(const std::string& wanted) const {
  variable_names_.push_back(wanted);
  return *locals_.insert(static_cast<Variable>(variable_names_.size()) - 1).first;
}

Extent SymbolicArithmetic::size_of(Variable variable) const {
  if (!sizes_.contains(variable))
    sizes_.emplace(variable, open_sizes_.emplace_back(Extent::Open{name_of(variable), {}}));
  return sizes_.at(variable);
}

Place SymbolicArithmetic::place_of(Extent size) const {
  if (!size.is_open()) return {0, size.count()};
  for (const auto& [variable, known] : sizes_) {
    if (known == size) return {variable};
  }
  cannot("the size of a block matrix as a number");
}

Rule& SymbolicArithmetic::new_rule(const std::string& wanted) const {
  return rules_.emplace_back(Rule{.name = reserve_name(wanted), .number = rules_.size()});
}

Matrix SymbolicArithmetic::make(Term::Kind kind, Extent rows, Extent cols, std::vector<Matrix> operands,
                                Place place) const {
  if (counts_terms_ && ++terms_made_ > most_terms)
    throw Undecided("the formula is past the limit of " + std::to_string(most_terms) + " operations");
  return Matrix(std::make_shared<Term>(*this, kind, rows, cols, std::move(operands), place));
}

Matrix SymbolicArithmetic::letter(std::string name, Extent rows, Extent cols, Property property) const {
  auto term = std::make_shared<Term>(*this, Term::Kind::letter, rows, cols);
  names_.insert(name);
  term->name = std::move(name);
  term->property = property;
  return Matrix(std::move(term));
}

Matrix SymbolicArithmetic::index(Place place) const {
  return place.variable == 0 ? number(place.offset) : make(Term::Kind::index, 1, 1, {}, place);
}

Matrix SymbolicArithmetic::term(const Rule& rule, Place place) const {
  auto term =
      std::make_shared<Term>(*this, Term::Kind::term, rule.rows, rule.cols, std::vector<Matrix>(), place);
  term->rule = &rule;
  return Matrix(std::move(term));
}

Matrix SymbolicArithmetic::unit(Extent size, Place place) const {
  return make(Term::Kind::unit, size, 1, {}, place);
}

Matrix SymbolicArithmetic::units(Extent size, Place place) const {
  return make(Term::Kind::units, size, size, {}, place);
}

Matrix SymbolicArithmetic::named(const Matrix& x, std::string_view name) const {
  const Term& value = term_of(x);
  std::vector<Variable> indices;
  std::copy_if(value.variables.begin(), value.variables.end(), std::back_inserter(indices),
               [&](Variable one) { return is_local(one); });
  // A name has one index at most.
  if (value.kind == Term::Kind::number || indices.size() > 1) return x;
  const Place place{indices.empty() ? 0 : indices.front()};
  auto term =
      std::make_shared<Term>(*this, Term::Kind::named, x.height(), x.width(), std::vector{x.formed()}, place);
  term->name = name;
  return Matrix(std::move(term));
}

Matrix SymbolicArithmetic::number(Rational value) const {
  auto term = std::make_shared<Term>(*this, Term::Kind::number, 1, 1);
  term->number = std::move(value);
  return Matrix(std::move(term));
}

Matrix SymbolicArithmetic::from_exact(const Matrix& x) const {
  const auto value = x.is_scalar() ? value_of(x).rational() : std::nullopt;
  if (!value) cannot("a claim about one particular matrix or square root");
  return number(*value);
}

// A minus sign moves outward, so that a formula reads as it would be written.
Matrix SymbolicArithmetic::negate(const Matrix& x) const {
  if (term_of(x).kind == Term::Kind::negative) return term_of(x).operands[0];
  return make(Term::Kind::negative, x.height(), x.width(), {x});
}

Matrix SymbolicArithmetic::multiply(const Matrix& x, const Matrix& y) const {
  if (term_of(x).kind == Term::Kind::negative) return negate(multiply(negate(x), y));
  if (term_of(x).kind == Term::Kind::scaled && term_of(x).operand(1).kind == Term::Kind::identity)
    return scale(term_of(x).operands[0], y);
  if (term_of(x).kind == Term::Kind::identity || term_of(y).kind == Term::Kind::identity)
    return term_of(x).kind == Term::Kind::identity ? y : x;
  return make(Term::Kind::product, x.height(), y.width(), {x, y});
}

Matrix SymbolicArithmetic::scale(const Matrix& scalar, const Matrix& x) const {
  const Term& factor = term_of(scalar);
  if (factor.kind == Term::Kind::negative) return negate(scale(negate(scalar), x));
  if (factor.kind == Term::Kind::number && factor.number.is_one()) return x;
  if (term_of(x).kind == Term::Kind::number && term_of(x).number.is_one()) return scalar;
  if (factor.kind == Term::Kind::number && term_of(x).kind == Term::Kind::number)
    return number(factor.number * term_of(x).number);
  return make(Term::Kind::scaled, x.height(), x.width(), {scalar, x});
}

Matrix SymbolicArithmetic::divide(const Matrix& x, const Matrix& scalar) const {
  const Term& divisor = term_of(scalar);
  if (divisor.kind == Term::Kind::negative) return negate(divide(x, negate(scalar)));
  const Matrix inverse =
      divisor.kind == Term::Kind::number ? number(reciprocal(divisor.number)) : factor(scalar)->inverse();
  return scale(inverse, x);
}

Matrix SymbolicArithmetic::rearrange(const Matrix& x, Layout layout) const {
  if (layout != Layout::transpose) cannot("diag or vec");
  if (term_of(x).kind == Term::Kind::transpose) return term_of(x).operands[0];
  return make(Term::Kind::transpose, x.width(), x.height(), {x});
}

Matrix SymbolicArithmetic::join(const std::vector<Matrix>& parts, Direction direction) const {
  const bool across = direction == Direction::across;
  Extent::Open total;
  for (const Matrix& part : parts) {
    for (const Extent piece : (across ? part.width() : part.height()).parts()) {
      total.name += (total.parts.empty() ? "" : " + ") + piece.text();
      total.parts.push_back(piece);
    }
  }
  const auto known = std::find_if(open_sizes_.begin(), open_sizes_.end(),
                                  [&](const Extent::Open& other) { return other.parts == total.parts; });
  const Extent length(known != open_sizes_.end() ? *known : open_sizes_.emplace_back(std::move(total)));
  return across ? make(Term::Kind::across, parts.front().height(), length, parts)
                : make(Term::Kind::down, length, parts.front().width(), parts);
}

std::shared_ptr<const Factorization> SymbolicArithmetic::factor(const Matrix& x) const {
  if (term_of(x).kind == Term::Kind::identity) return std::make_shared<FormalInverse>(x);
  return std::make_shared<FormalInverse>(make(Term::Kind::inverse, x.height(), x.width(), {x}));
}

}  // namespace parseval
