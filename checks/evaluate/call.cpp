#include "checks/evaluate/call.hpp"

#include <fmt/format.h>

#include "checks/evaluate/logic.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {

Value Call::value(std::size_t k) const { return evaluate(argument(k), context); }

Matrix Call::matrix(std::size_t k) const {
  return located(argument(k).where, [&] { return as_matrix(value(k), arithmetic, "this argument"); });
}

Matrix Call::matrix(std::size_t k, Extent rows, Extent cols) const {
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
                  expr.name,
                  expr.name == "sqrt"  ? ", sqrtm(X) for the root of the matrix, or chol(X).L for a factor"
                  : expr.name == "log" ? ", or logm(X)"
                                       : ""));
}

std::string Call::text(std::size_t k) const {
  Value given = value(k);
  if (auto* const text = std::get_if<std::string>(&given)) return std::move(*text);
  throw Fault(argument(k).where, "this argument must be a text in double quotes, not " + kind_of(given));
}

Index Call::index(std::size_t k) const {
  return located(argument(k).where, [&] { return as_index(value(k), "this argument"); });
}

Extent Call::extent(std::size_t k) const {
  return located(argument(k).where, [&] { return as_size(value(k)); });
}

std::optional<std::size_t> Call::find(std::string_view keyword) const {
  const auto found = std::find(expr.keywords.begin(), expr.keywords.end(), keyword);
  return found == expr.keywords.end() ? std::nullopt
                                      : std::optional<std::size_t>(found - expr.keywords.begin());
}

Matrix Call::optional_matrix(std::string_view keyword, Extent rows, Extent cols) const {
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

Value make_record(std::vector<std::string_view> names, std::function<Value(std::size_t)> field) {
  return std::make_shared<const Record>(Record{std::move(names), std::move(field)});
}

}  // namespace parseval
