// The names of a case: a value keeps its name, and a sequence becomes a rule.
#include "checks/decide/prove/open_session.hpp"

namespace parseval {

Value OpenSession::definition(Scope& scope, std::size_t slot) {
  const Definition& definition = scope.program.definitions()[slot];
  const std::string& prefix =
      prefixes_.try_emplace(&scope, &scope.program == &program ? "" : record_name_ + ".").first->second;
  if (definition.kind == Definition::Kind::value) {
    const int stand_ins_before = stand_ins_used_;
    auto value = value_in_all_cases(scope, slot);
    if (!value || stand_ins_used_ != stand_ins_before)
      throw Undecided("the prover cannot take this field of a run by itself");
    return *value;
  }
  Rule& rule = arithmetic.new_rule(prefix + definition.name);
  rule.variable =
      arithmetic.new_local_variable(definition.main != nullptr ? definition.main->parameters.front() : "k");
  return sequence_of([this, &sequence = sequences_.emplace_back(OpenSequence{scope, definition, rule})](
                         Place at) { return term_of_sequence(sequence, at); });
}

/// Nothing for one that depends on a case of the sizes. It is evaluated anew wherever it is used.
std::optional<Value> OpenSession::value_in_all_cases(Scope& scope, std::size_t slot) {
  if (const auto known = values_.find({&scope, slot}); known != values_.end()) return known->second;
  const Definition& definition = scope.program.definitions()[slot];
  const std::string name = (prefixes_.contains(&scope) ? prefixes_.at(&scope) : "") + definition.name;
  const Restore outer_expr(named_expr_, definition.main->body.get());
  const Restore outer_name(name_, name);
  const int stand_ins_before = stand_ins_used_;
  const auto all = cases.in_each_case({}, [&] { return evaluate(*definition.main->body, {&scope}); });
  std::optional<Value> value = all.size() == 1 ? std::optional(all.front().second) : std::nullopt;
  const auto* matrix = value ? std::get_if<Matrix>(&*value) : nullptr;
  if (matrix != nullptr && term_of(*matrix).rule == nullptr && !as_linear(*value, arithmetic))
    value = named(*matrix, name);
  if (stand_ins_used_ == stand_ins_before) values_[{&scope, slot}] = value;
  return value;
}

Value OpenSession::sequence_of(std::function<Value(Place)> term) {
  const auto sequence = std::make_shared<const Sequence>(Sequence{[term](Index k) { return term({0, k}); }});
  terms_[sequence.get()] = {sequence, std::move(term)};
  return sequence;
}

Value OpenSession::term_of_sequence(OpenSequence& sequence, Place at) {
  if (sequence.stage == OpenSequence::Stage::named) find_shape(sequence);
  if (sequence.abbreviation) return substituted(sequence.abbreviation, {{sequence.rule.variable, at}});
  if (sequence.stage != OpenSequence::Stage::probing) return arithmetic.term(sequence.rule, at);
  if (!sequence.stand_in) throw ShapeUnknown();
  ++stand_ins_used_;
  return *sequence.stand_in;
}

/// The first terms, and then the rule. While its shape is sought, a case that needs that shape has no value,
/// and the first that shows one is the last.
std::vector<std::pair<Bounds, std::optional<Value>>> OpenSession::cases_of(OpenSequence& sequence) {
  const Place k{sequence.rule.variable};
  const bool is_probing = sequence.stage == OpenSequence::Stage::probing;
  std::vector<std::pair<Bounds, std::optional<Value>>> all;
  for (const Statement* statement : sequence.definition.statements()) {
    const bool is_rule = statement == sequence.definition.main;
    const Context top{&sequence.scope};
    const auto value = [&]() -> std::optional<Value> {
      try {
        return evaluate(*statement->body, is_rule ? top.with(index_value(k - statement->offset)) : top);
      } catch (const ShapeUnknown&) {
        if (!is_probing) throw;
        return std::nullopt;
      }
    };
    for (auto& [bounds, one] : cases.in_each_case({}, value)) {
      const bool has_shape = one && (std::holds_alternative<Matrix>(*one) || as_linear(*one, arithmetic));
      if (is_probing && has_shape) return {{bounds, one}};
      if (is_probing && one) sequence.stand_in = one;
      if (!is_probing)
        all.emplace_back(joined(is_rule ? Bounds() : equal_places(k, {0, statement->offset}), bounds),
                         std::move(one));
    }
  }
  return all;
}

void OpenSession::find_shape(OpenSequence& sequence) {
  const int stand_ins_before = stand_ins_used_;
  const auto shaped = [&] {
    const Restore probing(sequence.stage, OpenSequence::Stage::probing);
    return cases_of(sequence);
  }();
  if (shaped.empty()) {
    const bool is_inner = std::any_of(sequences_.begin(), sequences_.end(), [](const OpenSequence& other) {
      return other.stage == OpenSequence::Stage::probing;
    });
    if (is_inner) throw ShapeUnknown();
    throw Undecided("the prover finds no shape for the terms of " + sequence.definition.name);
  }
  const Matrix model = as_matrix(*shaped.front().second, arithmetic, "a term");
  if (model.height().parts().size() + model.width().parts().size() > 2)
    throw Undecided("the prover takes no sequence of block matrices");
  sequence.rule.rows = model.height();
  sequence.rule.cols = model.width();
  sequence.stage = OpenSequence::Stage::shaped;
  // A matrix such as a gain is written out where it is used, which shows the symmetry of the formula around
  // it.
  if (!sequence.definition.first_terms.empty() || !shaped.front().first.empty() ||
      stand_ins_used_ != stand_ins_before || model.height() == 1 || model.width() == 1)
    return;
  sequence.abbreviation = named(model, sequence.rule.name);
  arithmetic.release_name(sequence.rule.name);
  sequence.stage = OpenSequence::Stage::read;
}

void OpenSession::finish_sequences() {
  for (bool grew = true; std::exchange(grew, false);) {
    for (const auto& read : std::exchange(pending_conditions_, {})) {
      read();
      grew = true;
    }
    for (std::size_t next = 0; next < sequences_.size();) {  // Reading one may name more.
      OpenSequence& sequence = sequences_[next++];
      if (sequence.stage != OpenSequence::Stage::shaped) continue;
      sequence.stage = OpenSequence::Stage::read;
      grew = true;
      std::vector<Branch> branches;
      for (const auto& [guard, value] : cases_of(sequence)) {
        const Matrix formula =
            fitted(*value, arithmetic, sequence.rule.rows, sequence.rule.cols, "for a proof, each term")
                .formed();
        if (formula.height() != sequence.rule.rows || formula.width() != sequence.rule.cols)
          throw Undecided("the terms of " + sequence.definition.name + " differ in shape");
        branches.push_back({guard, formula});
      }
      sequence.rule.cases = std::move(branches);
    }
  }
}

}  // namespace parseval
