#include "checks/evaluate/instances.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "checks/evaluate/logic.hpp"
#include "checks/evaluate/operators.hpp"
#include "checks/evaluate/zero.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

using Kind = Expr::Kind;

/// What one index runs through: a range, or a list that is written out.
class Domain {
 public:
  Domain(const Loop& loop, const Context& context) : context_(context) {
    if (loop.values->kind == Kind::matrix && loop.values->operands.size() == 1) {
      items_ = &loop.values->operands.front()->operands;
      range_ = {0, static_cast<Index>(items_->size()) - 1};
      return;
    }
    const Value values = evaluate(*loop.values, context);
    if (!std::holds_alternative<Range>(values))
      throw Fault(loop.values->where,
                  "an index runs over a range such as 1..n, or a list written out such as [1, 2, 5]");
    range_ = std::get<Range>(values);
  }

  Index size() const { return std::max<Index>(range_.last - range_.first + 1, 0); }

  /// The context with the index bound to its k-th value, from 0.
  Context at(Index k) const {
    if (items_ == nullptr) return context_.with(Integer(range_.first + k));
    const Expr& item = *items_->at(k);
    return {context_.scope,
            std::make_shared<const Local>(Local{evaluate(item, context_), &item, context_, context_.locals})};
  }

 private:
  const Context& context_;
  const std::vector<ExprPtr>* items_ = nullptr;
  Range range_{};
};

struct Loops {
  const Expr& generator;
  const std::function<bool(const Context&)>& visit;
  const std::function<void(const Fault&)>& postpone;

  bool run(std::size_t level, const Context& context) const {
    if (level == generator.loops.size()) return visit(context);
    const Loop& loop = generator.loops[level];
    std::optional<Domain> domain;
    guarded([&] { domain.emplace(loop, context); });
    for (Index k = 0; domain && k < domain->size(); ++k) {
      std::optional<Context> chosen;
      guarded([&] {
        Context inner = domain->at(k);
        if (!loop.filter || holds_as_condition(*loop.filter, inner)) chosen = std::move(inner);
      });
      if (chosen && !run(level + 1, *chosen)) return false;
    }
    return true;
  }

  template <class Step>
  void guarded(Step step) const {
    if (!postpone) return step();
    try {
      step();
    } catch (const Fault& fault) {
      postpone(fault);
    }
  }
};

bool mentions(const Expr& expr, const std::string& name) {
  const auto in_part = [&](const ExprPtr& part) { return part && mentions(*part, name); };
  return (expr.kind == Kind::name && expr.name == name) ||
         std::any_of(expr.operands.begin(), expr.operands.end(), in_part) ||
         std::any_of(expr.loops.begin(), expr.loops.end(),
                     [&](const Loop& loop) { return in_part(loop.values) || in_part(loop.filter); });
}

Value entry_of(const Expr& comprehension, const Context& instance) {
  const Expr& entry = *comprehension.operands.front();
  return located(entry.where, [&] {
    return as_scalar(evaluate(entry, instance), instance.arithmetic(),
                     "an entry here (hcat and vcat join larger blocks)");
  });
}

Value table(const Expr& expr, const Context& context) {
  const Loop& down = expr.loops[0];
  const Loop& across = expr.loops[1];
  if (down.filter || across.filter)
    throw Invalid("a matrix with two indices takes no if; write ifelse(c, x, 0)");
  const Arithmetic& arithmetic = context.arithmetic();
  const Domain rows(down, context);
  if (rows.size() == 0)
    return zeros(arithmetic, 0,
                 mentions(*across.values, down.variable) ? 0 : Domain(across, rows.at(0)).size());
  std::vector<std::vector<Value>> entries;
  for (Index i = 0; i < rows.size(); ++i) {
    const Context row = rows.at(i);
    const Domain columns(across, row);
    std::vector<Value>& line = entries.emplace_back();
    for (Index j = 0; j < columns.size(); ++j) line.push_back(entry_of(expr, columns.at(j)));
    if (line.empty()) line.emplace_back(zeros(arithmetic, 1, 0));
  }
  return assembled(entries, arithmetic);
}

std::optional<Value> value_if_any(const Expr& expr, const Context& context) {
  try {
    return evaluate(expr, context);
  } catch (const Fault&) {
    return std::nullopt;
  }
}

/// X[:, j] is a column even where X has none, and so is c.p[j] where the run has no step.
Zero shape_of_part(const Expr& index, const Context& context) {
  const std::optional<Value> whole = value_if_any(*index.operands.front(), context);
  if (!whole) return {};
  if (const auto* sequence = std::get_if<std::shared_ptr<const Sequence>>(&*whole)) return (*sequence)->shape;
  if (!std::holds_alternative<Matrix>(*whole)) return {};
  const auto& x = std::get<Matrix>(*whole);
  const auto extent = [&](const Expr& written, Extent all) -> std::optional<Extent> {
    if (written.kind == Kind::everything) return all;
    const std::optional<Value> at = value_if_any(written, context);
    return at && std::holds_alternative<Integer>(*at) ? std::optional<Extent>(1) : std::nullopt;
  };
  const Expr& last = *index.operands.back();
  if (index.operands.size() == 3) return {extent(*index.operands[1], x.height()), extent(last, x.width())};
  return x.width() == 1 ? Zero{extent(last, x.height()), 1} : Zero{1, extent(last, x.width())};
}

/// Sums, products and powers are not carried out, so a zero divisor or a missing step hides nothing else.
Zero shape_shown_by(const Expr& expr, const Context& context) {
  const auto part = [&](std::size_t k) { return shape_shown_by(*expr.operands[k], context); };
  if (expr.kind == Kind::negative || expr.kind == Kind::power) return part(0);
  if (expr.kind == Kind::transpose) return shape_of(transposed_value(part(0), context.arithmetic()));
  if (expr.kind == Kind::sum || expr.kind == Kind::product) {
    Zero shape = part(0);
    for (std::size_t k = 0; k < expr.operators.size(); ++k) {
      if (expr.operators[k] != Operator::over)
        shape = (expr.kind == Kind::sum ? shape_of_sum : shape_of_product)(shape, part(k + 1));
    }
    return shape;
  }
  const std::optional<Value> value = value_if_any(expr, context);
  return value ? shape_of(*value) : expr.kind == Kind::index ? shape_of_part(expr, context) : Zero();
}

}  // namespace

void for_each_instance(const Expr& generator, const Context& context,
                       const std::function<bool(const Context&)>& visit,
                       const std::function<void(const Fault&)>& postpone) {
  Loops{generator, visit, postpone}.run(0, context);
}

std::vector<std::string> instance_values(const Expr& generator, const Context& instance) {
  std::vector<std::string> values;
  for (std::size_t newer = generator.loops.size(); newer-- > 0;) {
    const Local& index = instance.local(newer);
    values.push_back(index.origin != nullptr ? printable(compact_text(index.origin->where))
                                             : std::get<Integer>(index.get()).str());
  }
  return values;
}

std::string instance_text(const Expr& generator, const Context& instance) {
  std::vector<std::string> parts = instance_values(generator, instance);
  for (std::size_t k = 0; k < parts.size(); ++k) parts[k].insert(0, generator.loops[k].variable + " = ");
  return fmt::format("{}", fmt::join(parts, ", "));
}

void for_each_value(const Expr& expr, const Context& context,
                    const std::function<void(std::string, Value)>& visit) {
  located(expr.where, [&] {
    if (expr.kind != Kind::generator) return visit("", evaluate(expr, context));
    for_each_instance(expr, context, [&](const Context& instance) {
      visit(instance_text(expr, instance), evaluate(*expr.operands.front(), instance));
      return true;
    });
  });
}

Value comprehension(const Expr& expr, const Context& context) {
  if (expr.loops.size() > 2) throw Invalid("a matrix has two indices");
  if (expr.loops.size() == 2) return table(expr, context);
  std::vector<std::vector<Value>> rows;
  for_each_instance(expr, context, [&](const Context& instance) {
    rows.push_back({entry_of(expr, instance)});
    return true;
  });
  return rows.empty() ? zeros(context.arithmetic(), 0, 1) : assembled(rows, context.arithmetic());
}

Zero shape_of_term(const Expr& generator, const Context& context) {
  // The term of a recursion holds the same empty sum again, one index further out.
  auto& probed = context.session().probed;
  if (std::count(probed.begin(), probed.end(), &generator) != 0) return {};
  const Restore outer(probed, probed);
  probed.push_back(&generator);
  try {
    Context instance = context;
    for (const Loop& loop : generator.loops) instance = Domain(loop, instance).at(0);
    return shape_shown_by(*generator.operands.front(), instance);
  } catch (const Fault&) {  // This is no instance, so what goes wrong here is no mistake of the claim's.
  } catch (const Invalid&) {
  }
  return {};
}

}  // namespace parseval
