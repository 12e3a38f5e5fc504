#include "checks/evaluate/builtins.hpp"

#include <fmt/format.h>

#include "checks/evaluate/evaluate.hpp"
#include "checks/evaluate/logic.hpp"
#include "parseval/formats/text.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

constexpr std::string_view any_more = "…";

std::vector<std::string_view> split_list(std::string_view list) {
  std::vector<std::string_view> items;
  while (!list.empty()) {
    const std::size_t comma = std::min(list.find(','), list.size());
    items.push_back(trimmed(list.substr(0, comma)));
    list.remove_prefix(std::min(comma + 1, list.size()));
  }
  return items;
}

std::string_view without_mark(std::string_view keyword) { return keyword.substr(0, keyword.find('?')); }

}  // namespace

Value Call::value(std::size_t k) const { return evaluate(argument(k), context); }

Matrix Call::matrix(std::size_t k) const {
  return located(argument(k).where, [&] { return as_matrix(value(k), arithmetic, "this argument"); });
}

Matrix Call::matrix(std::size_t k, Index rows, Index cols) const {
  return located(argument(k).where,
                 [&] { return fitted(value(k), arithmetic, rows, cols, "this argument"); });
}

Matrix Call::matrix_or_zero(std::size_t k) const {
  return located(argument(k).where, [&] { return as_matrix_or_zero(value(k), arithmetic, "this argument"); });
}

Matrix Call::vector(std::size_t k) const {
  return located(argument(k).where, [&] {
    const Value x = value(k);
    return std::holds_alternative<Identity>(x) ? as_scalar(x, arithmetic, "this argument")
                                               : fitted(x, arithmetic, 1, 1, "this argument");
  });
}

Matrix Call::scalar(std::size_t k) const {
  Matrix x = vector(k);
  if (x.is_scalar()) return x;
  throw Invalid(
      fmt::format("languages read {0}(X) differently for a matrix; write [{0}(X[i, j]) for i in 1..m, j in "
                  "1..n] for each entry{1}",
                  expr.name, expr.name == "sqrt" ? ", or chol(X).L for a factor" : ""));
}

Index Call::index(std::size_t k) const {
  return located(argument(k).where, [&] { return as_index(value(k), "this argument"); });
}

Index Call::size(std::size_t k) const {
  return located(argument(k).where, [&] { return as_size(value(k)); });
}

std::optional<std::size_t> Call::find(std::string_view keyword) const {
  const auto found = std::find(expr.keywords.begin(), expr.keywords.end(), keyword);
  return found == expr.keywords.end() ? std::nullopt
                                      : std::optional<std::size_t>(found - expr.keywords.begin());
}

Matrix Call::optional_matrix(std::string_view keyword, Index rows, Index cols) const {
  const auto k = find(keyword);
  return k ? matrix(*k, rows, cols) : Matrix();
}

std::optional<Index> Call::optional_index(std::string_view keyword) const {
  const auto k = find(keyword);
  return k ? std::optional(index(*k)) : std::nullopt;
}

std::optional<bool> Call::optional_flag(std::string_view keyword) const {
  const auto k = find(keyword);
  return k ? std::optional(holds_as_condition(argument(*k), context)) : std::nullopt;
}

Builtin::Builtin(std::string_view signature, std::string_view summary, std::string_view example,
                 Value (*compute)(const Call&))
    : name(signature.substr(0, signature.find('('))),
      summary(summary),
      example(example),
      compute(compute),
      constant_(name == signature) {
  if (constant_) return;
  const std::string_view inside = signature.substr(name.size() + 1, signature.size() - name.size() - 2);
  const std::size_t semicolon = inside.find(';');
  positional_ = split_list(inside.substr(0, semicolon));
  if (semicolon != std::string_view::npos) keywords_ = split_list(inside.substr(semicolon + 1));
}

std::string Builtin::usage() const {
  if (constant_) return std::string(name);
  std::vector<std::string> parts(positional_.begin(), positional_.end());
  for (const std::string_view keyword : keywords_) {
    const std::string part = fmt::format("{} = …", keyword == any_more ? "name" : without_mark(keyword));
    parts.push_back(keyword.ends_with('?') || keyword == any_more ? "[" + part + "]" : part);
  }
  return fmt::format("{}({})", name, fmt::join(parts, ", "));
}

std::optional<std::string> Builtin::complaint_about(const Expr& use) const {
  if (constant_ != (use.kind == Expr::Kind::name)) {
    return constant_ ? fmt::format("{} is not a function{}", name, name == "I" ? "; write eye(n)" : "")
                     : "call it as " + usage();
  }
  const auto& given = use.keywords;
  const auto named =
      std::find_if(given.begin(), given.end(), [](const std::string& keyword) { return !keyword.empty(); });
  const auto count = static_cast<std::size_t>(named - given.begin());
  const bool open_ended = !positional_.empty() && positional_.back() == any_more;
  if (open_ended ? count + 1 < positional_.size() : count != positional_.size())
    return "call it as " + usage();

  std::vector<std::string_view> known;
  for (const std::string_view keyword : keywords_) known.push_back(without_mark(keyword));
  for (auto keyword = named; keyword != given.end(); ++keyword) {
    if (keyword->empty()) return "arguments without a name come first: " + usage();
    if (std::count(named, keyword, *keyword) != 0) return fmt::format("{} is given twice", *keyword);
    if (std::count(known.begin(), known.end(), *keyword) + std::count(known.begin(), known.end(), any_more) ==
        0) {
      return fmt::format("{} takes no {}{}", usage(), *keyword, did_you_mean(*keyword, known));
    }
  }
  for (const std::string_view keyword : keywords_) {
    if (!keyword.ends_with('?') && keyword != any_more && std::count(named, given.end(), keyword) == 0) {
      return fmt::format("{} is missing: {}", keyword, usage());
    }
  }
  return std::nullopt;
}

const std::vector<Builtin>& builtins() {
  static const std::vector<Builtin> table = [] {
    std::vector<Builtin> all;
    using Group = std::pair<std::string_view, std::vector<Builtin> (*)()>;
    for (const auto& [group, make] :
         {Group("Making matrices", making_builtins), Group("Algebra", algebra_builtins),
          Group("Predicates", predicate_builtins), Group("Over many values", loop_builtins),
          Group("Solvers", solver_builtins), Group("Across files and arithmetics", crossing_builtins),
          Group("Parts of a plot", plot_builtins)}) {
      for (Builtin& builtin : make()) {
        builtin.group = group;
        all.push_back(std::move(builtin));
      }
    }
    return all;
  }();
  return table;
}

std::optional<std::size_t> find_builtin(std::string_view name) {
  const auto& table = builtins();
  const auto found =
      std::find_if(table.begin(), table.end(), [&](const Builtin& builtin) { return builtin.name == name; });
  return found == table.end() ? std::nullopt : std::optional<std::size_t>(found - table.begin());
}

bool holds_at_every_size(std::string_view name) {
  const auto allowed = {"I",     "eye", "zeros",  "inv",  "pinv",  "trace", "rows", "cols",
                        "infer", "run", "ifelse", "true", "false", "sum",   "prod", "mean",
                        "min",   "max", "first",  "hcat", "vcat",  "all",   "any"};
  return std::find(allowed.begin(), allowed.end(), name) != allowed.end();
}

bool calls(const Expr& expr, std::string_view name) {
  return expr.kind == Expr::Kind::call && expr.binding.kind == Binding::Kind::builtin && expr.name == name;
}

Value make_record(std::vector<std::string_view> names, std::function<Value(std::size_t)> field) {
  return std::make_shared<const Record>(Record{std::move(names), std::move(field)});
}

}  // namespace parseval
