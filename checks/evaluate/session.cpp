#include "checks/evaluate/session.hpp"

#include <fmt/format.h>

#include "parseval/numbers/outcome.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {
namespace {

Local moved_to(const Local& local, const Arithmetic& other) {
  if (local.origin == nullptr) return {converted(local.get(), other)};
  return {std::nullopt, local.origin, local.origin_context.in(other)};
}

}  // namespace

Level::Level(Session& session, Location where) : depth_(session.depth) {
  if (depth_ >= limits::evaluation_depth) {
    throw Fault(where, fmt::format("this recursion is deeper than the limit of {} levels; does it lack a "
                                   "first term or a base case?",
                                   limits::evaluation_depth));
  }
  charge(30);
  ++depth_;
}

Value evaluate(const Expr& expr, const Context& context) {
  Session& session = context.session();
  const Level level(session, expr.where);
  Value result = located(expr.where, [&] { return session.interpret(expr, context); });
  session.meet(result);
  return result;
}

void Session::meet(const Value& value) {
  const auto* matrix = std::get_if<Matrix>(&value);
  if (matrix == nullptr) return;
  for (const Extent side : {matrix->height(), matrix->width()}) {
    if (!side.is_open()) dimension = std::max(dimension, side.count());
  }
  has_met_long = has_met_long || is_long(*matrix);
}

const Arithmetic& Context::arithmetic() const { return scope->arithmetic; }
Session& Context::session() const { return scope->session; }

Context Context::with(Value value) const {
  return {scope, std::make_shared<const Local>(Local{std::move(value), nullptr, {}, locals})};
}

const Local& Context::local(std::size_t newer) const {
  const Local* found = locals.get();
  for (; newer > 0; --newer) found = found->older.get();
  return *found;
}

Context Context::in(const Arithmetic& other) const {
  if (&other == &arithmetic()) return *this;
  Scope* const twin = &scope->twin(other);
  if (!locals) return {twin};
  for (const auto& [known, local] : locals->twins) {
    if (known == &other) return {twin, local};
  }
  Local newest = moved_to(*locals, other);
  newest.older = Context{scope, locals->older}.in(other).locals;
  return {twin, locals->twins.emplace_back(&other, std::make_shared<const Local>(std::move(newest))).second};
}

const Value& Local::get() const {
  if (!value) value = evaluate(*origin, origin_context);
  return *value;
}

Matrix Files::matrix(const std::filesystem::path& path, const TableOptions& options, const std::string& name,
                     const Arithmetic& arithmetic) {
  const Interlude none;
  const std::lock_guard lock(guard_);
  return reading(path, [&] {
    const std::tuple key(path, options.header, options.index, name);
    if (!matrices_.contains(key)) matrices_.emplace(key, contents_of_file(path, options, name));
    return matrices_.at(key).in(arithmetic);
  });
}

const Program& Files::program(const std::filesystem::path& path, const Vocabulary& builtins,
                              const std::vector<std::string>& parameters) {
  const Interlude none;
  const std::lock_guard lock(guard_);
  auto& known = programs_[{path, parameters}];
  if (!known) known = std::make_unique<Program>(path, builtins, ProgramOptions{.parameters = parameters});
  return *known;
}

Scope::Scope(Session& session, const Program& program, const Arithmetic& arithmetic, Arguments arguments)
    : session(session),
      program(program),
      arithmetic(arithmetic),
      arguments_(std::move(arguments)),
      slots_(program.definitions().size()) {}

Scope::Slot& Scope::state_of(std::size_t slot) {
  if (!slots_[slot]) {
    slots_[slot] = std::make_unique<Slot>();
    made_slots_.push_back(slot);
  }
  return *slots_[slot];
}

template <class Compute>
Value Scope::remembered(Memo& memo, const Definition& definition, Compute compute) {
  if (memo.fault) throw Fault(*memo.fault);
  if (!memo.value) {
    if (memo.busy)
      throw Invalid(fmt::format("these definitions form a circle: {} depends on itself", definition.name));
    const Restore busy(memo.busy, true);
    const Restore dimension(session.dimension, Index{0});
    try {
      memo.value = compute();
    } catch (const Fault& fault) {
      if (fault.kind != Fault::Kind::mistake) memo.fault = std::make_shared<const Fault>(fault);
      throw;
    }
    memo.dimension = session.dimension;
  }
  session.dimension = std::max(session.dimension, memo.dimension);
  // A floating-point truth depends on the tolerance of the claim that asks.
  if (arithmetic.takes_tolerance() && std::holds_alternative<Truth>(*memo.value))
    return *std::exchange(memo.value, std::nullopt);
  return *memo.value;
}

Value Scope::value(std::size_t slot) {
  return remembered(state_of(slot), program.definitions()[slot], [&] { return compute(slot); });
}

Value Scope::compute(std::size_t slot) {
  const Definition& definition = program.definitions()[slot];
  if (definition.references.fault) throw Fault(*definition.references.fault);
  if (const Value* given = &program == &session.program ? session.given(slot) : nullptr)
    return converted(*given, arithmetic);
  if (session.stand_ins != nullptr &&
      (definition.kind == Definition::Kind::value || definition.kind == Definition::Kind::sequence))
    return session.stand_ins->definition(*this, slot);
  switch (definition.kind) {
    case Definition::Kind::sequence:
      return std::make_shared<const Sequence>(
          Sequence{[this, slot](Index index) { return term(slot, index); }});
    case Definition::Kind::parameter: {
      const Local& argument = arguments_.at(definition.name);
      // As in remembered(), a floating-point truth is decided anew for the claim that asks.
      return arithmetic.takes_tolerance() && std::holds_alternative<Truth>(argument.get())
                 ? evaluate(*argument.origin, argument.origin_context)
                 : argument.get();
    }
    case Definition::Kind::function: throw Invalid(fmt::format("{} is a function; call it", definition.name));
    case Definition::Kind::given:
      throw Invalid(fmt::format(
          "{} is a given, so it has no one value; only a claim can range over it, or --set can fix it",
          definition.name));
    default: break;
  }
  Value result = evaluate(*definition.main->body, {this});
  return session.namer ? session.namer(result, definition.name) : result;
}

Value Scope::term(std::size_t slot, Index index) {
  const Definition& definition = program.definitions()[slot];
  if (definition.main == nullptr && !definition.first_terms.contains(index)) {
    throw Invalid(fmt::format("{}[{}] is not defined, and the sequence has no rule", definition.name, index));
  }
  Slot& sequence = state_of(slot);
  TermHistory::Entry& entry = sequence.terms[index];
  if (!history_) history_.emplace();
  history_->note_read(sequence.track, entry, index, session.term_reader);
  const auto compute = [&] { return compute_term(slot, index, entry); };
  if (entry.value || entry.busy || entry.fault) return remembered(entry, definition, compute);

  if (session.open_terms == 0) ++session.term_reader.request;
  const Restore open(session.open_terms, session.open_terms + 1);
  const bool is_neighbour = sequence.descent && std::abs(sequence.descent->first - index) <= 2;
  const Restore descent(sequence.descent, std::pair(index, is_neighbour ? sequence.descent->second + 1 : 0));
  // Each level of a descent may hold a vector, so with long ones a few levels are deep.
  constexpr int deep = 400;
  constexpr int deep_among_long = 3;
  if (session.depth > deep || (session.has_met_long && sequence.descent->second >= deep_among_long))
    warm_up(slot, index);

  const bool is_known_by_now = entry.value.has_value();
  Value result = remembered(entry, definition, compute);
  if (!is_known_by_now && !definition.first_terms.contains(index))
    history_->note_computed(sequence.track, entry, session.term_reader.request);
  return result;
}

Value Scope::compute_term(std::size_t slot, Index index, const TermHistory::Entry& entry) {
  const Definition& definition = program.definitions()[slot];
  if (definition.references.fault) throw Fault(*definition.references.fault);
  const Restore reader(session.term_reader.index, index);
  // Its conditions were shown to the listener the first time.
  const Restore unheard(session.repeats_itself, entry.was_dropped());
  const auto first = definition.first_terms.find(index);
  Value result;
  try {
    result =
        first != definition.first_terms.end()
            ? evaluate(*first->second->body, {this})
            : evaluate(*definition.main->body, Context{this}.with(Integer(index - definition.main->offset)));
  } catch (Fault& fault) {
    if (fault.step == 0) fault.step = std::abs(index);
    throw;
  }
  return session.namer ? session.namer(result, fmt::format("{}[{}]", definition.name, index)) : result;
}

/// Once a recursion has run deep, the terms between the first ones and this one are surely needed.
/// Computing them in order keeps the stack short, however long the sequence.
void Scope::warm_up(std::size_t slot, Index index) {
  const Definition& definition = program.definitions()[slot];
  const auto& first_terms = definition.first_terms;
  const auto& used = definition.references.definitions;
  Slot& sequence = state_of(slot);
  // Without first terms, a rule that cites itself has its base case in an ifelse, at 0 or at 1.
  if (sequence.warming || sequence.cold ||
      (first_terms.empty() && (index < 2 || std::count(used.begin(), used.end(), slot) == 0)))
    return;
  const Restore warming(sequence.warming, true);
  const Restore no_reader(session.term_reader.index, std::nullopt);
  const Index start =
      first_terms.empty() ? 1 : std::clamp(index, first_terms.begin()->first, first_terms.rbegin()->first);
  const Index step = start < index ? 1 : -1;
  Index from = index;
  const auto& terms = sequence.terms;
  constexpr Index farthest_look_back = 64;
  for (Index tries = 0; from != start; ++tries) {
    from = tries < farthest_look_back ? from - step : start;
    const auto known = terms.find(from);
    if (known == terms.end()) continue;
    if (known->second.value || known->second.fault) break;
    if (known->second.was_dropped()) tries = 0;
  }
  for (; from != index && !sequence.cold; from += step) {
    // The term that is really wanted may not need one that fails; if it does, it fails too. A term remembers
    // that it has no value, and so hands its cause on, but a mistake is not remembered.
    try {
      term(slot, from);
    } catch (const Fault& fault) {
      sequence.cold = fault.kind == Fault::Kind::mistake;
    } catch (const Invalid&) {
      sequence.cold = true;
    }
  }
}

Scope& Scope::twin(const Arithmetic& other) {
  if (&other == &arithmetic) return *this;
  if (&program == &session.program) return *session.root(other).scope;
  Scope*& known = twins_[&other];
  if (known == nullptr) {
    Arguments moved;
    for (const auto& [name, argument] : arguments_) moved.emplace(name, moved_to(argument, other));
    known = &session.open(program, other, std::move(moved));
  }
  return *known;
}

void Scope::forget(bool keeps_constants) {
  for (const std::size_t k : made_slots_) {
    Slot& slot = *slots_[k];
    const bool plain = slot.value && (std::holds_alternative<Matrix>(*slot.value) ||
                                      std::holds_alternative<Integer>(*slot.value));
    if (keeps_constants && plain && !program.definitions()[k].closure.given) continue;
    slot.value.reset();
    slot.fault.reset();
    slot.cold = false;
    if (slot.terms.empty()) continue;
    slot.terms.clear();
    slot.track = {};
  }
  history_.reset();
  if (!last_calls.empty()) last_calls.clear();
  if (!last_scales.empty()) last_scales.clear();
}

Context Session::root(const Arithmetic& arithmetic) {
  return {&roots_.try_emplace(&arithmetic, *this, program, arithmetic, Scope::Arguments()).first->second};
}

Session& Session::aside() {
  if (!aside_) aside_ = std::make_unique<Session>(program, files, interpret);
  aside_->givens = givens;
  return *aside_;
}

Scope& Session::open(const Program& other, const Arithmetic& arithmetic, Scope::Arguments arguments) {
  return opened_.emplace_back(*this, other, arithmetic, std::move(arguments));
}

void Session::forget_out_of_range() {
  if (!has_left_range()) return;
  range_exceptions_seen_ = range_exceptions();
  for (auto& [arithmetic, scope] : roots_) {
    if (arithmetic->has_finite_range()) scope.forget(/*keeps_constants=*/false);
  }
}

void Session::forget() {
  for (auto& root : roots_) root.second.forget(/*keeps_constants=*/true);
  if (!opened_.empty()) opened_.clear();
  if (aside_) aside_->forget();
}

}  // namespace parseval
