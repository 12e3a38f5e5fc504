#include "parseval/kernels/integer/scaled.hpp"

#include "parseval/kernels/integer/loops.hpp"
#include "parseval/kernels/rearrange.hpp"

namespace parseval {
namespace {

/// A handle that owns nothing, so that threads do not contend for its count.
std::shared_ptr<const Grid<Integer>> single_entry(bool one) {
  static const Grid<Integer> zero_grid{1, 1, {Integer(0)}, {}, {}};
  static const Grid<Integer> one_grid{1, 1, {Integer(1)}, {}, {}};
  return {std::shared_ptr<void>(), one ? &one_grid : &zero_grid};
}

/// roots[i] = factor · multiples[i]
struct CommonFactor {
  Root factor;
  std::vector<Integer> multiples;
};

std::optional<CommonFactor> common_factor(const std::vector<Root>& roots) {
  const auto first =
      std::find_if(roots.begin(), roots.end(), [](const Root& root) { return !is_zero(root); });
  if (first == roots.end()) return CommonFactor{{1}, std::vector<Integer>(roots.size())};
  const Root unit{1, first->radicand};
  std::vector<Rational> ratios;
  ratios.reserve(roots.size());
  Rational divisor;
  for (const Root& root : roots) {
    auto ratio = rational_ratio(root, unit);
    if (!ratio) return std::nullopt;
    divisor = gcd(divisor, *ratio);
    ratios.push_back(std::move(*ratio));
  }
  CommonFactor result{{divisor, unit.radicand}, {}};
  result.multiples.reserve(roots.size());
  for (const Rational& ratio : ratios) result.multiples.push_back(integer_quotient(ratio, divisor));
  return result;
}

/// Moves the entries' common divisor into the scale.
Scaled primitive(const Root& scale, Grid<Integer> integers) {
  const Integer content = remove_content(integers);
  return {scale * Root{content}, std::move(integers)};
}

/// Each row with a scale of its own.
std::optional<Scaled> by_rows(const Grid<Surd>& entries) {
  GridBuilder<Integer> integers(entries.rows, entries.cols, entries.stored());
  std::vector<Root> scales;
  for (Index i = 0; i < entries.rows; ++i) {
    std::vector<Root> roots;
    entries.for_row(i, [&](Index, const Surd& value) { roots.push_back(*value.single_root()); });
    auto common = common_factor(roots);
    if (!common) return std::nullopt;
    auto multiple = common->multiples.begin();
    entries.for_row(i, [&](Index j, const Surd&) { integers.put(i, j, std::move(*multiple++)); });
    scales.push_back(std::move(common->factor));
  }
  Scaled result({1}, integers.finish());
  result.row_scales = std::move(scales);
  return result;
}

/// Takes one scale for all, unless that makes the numbers much longer.
Scaled simplest(Scaled x) {
  Index longest = 0;
  for (const auto* scales : {&x.row_scales, &x.col_scales}) {
    for (const Root& scale : *scales) longest = std::max(longest, scale.coefficient.bits());
  }
  Integer denominator = 1;
  for (const auto* scales : {&x.row_scales, &x.col_scales}) {
    for (const Root& scale : *scales) {
      denominator = lcm(denominator, scale.coefficient.denominator());
      if (denominator.bits() > longest + longest / 4 + 192) return x;
    }
  }
  auto flat = with_one_scale(x);
  return flat ? std::move(*flat) : std::move(x);
}

std::vector<Root> slice(const std::vector<Root>& scales, Span span) {
  if (scales.empty()) return {};
  return {scales.begin() + span.first, scales.begin() + span.first + span.count};
}

/// (m/d)·X + (n/e)·Y = gcd(m/d, n/e) · (a·X + b·Y). As in a sum of two fractions, what then cancels is
/// mostly the gcd of the denominators.
std::optional<Scaled> sum_with_one_scale(const Scaled& x, const Scaled& y) {
  const Rational& first = x.scale.coefficient;
  const auto second = rational_ratio(y.scale, Root{1, x.scale.radicand});
  if (!second) return std::nullopt;
  const Rational common = gcd(first, *second);
  const Integer shared = gcd(first.denominator(), second->denominator());
  const auto multiple = [&](const Rational& own, const Rational& other) {
    return divide_exactly(own.numerator(), common.numerator()) * divide_exactly(other.denominator(), shared);
  };
  Factored total = factored_combination(multiple(first, *second), *x.integers, multiple(*second, first),
                                        *y.integers, shared);
  return Scaled({common * total.content, x.scale.radicand}, std::move(total.integers));
}

std::optional<Scaled> sum_by_columns(const Scaled& x, const Scaled& y) {
  const Span all_rows{0, x.integers->rows};
  std::vector<Scaled> columns;
  for (Index j = 0; j < x.integers->cols; ++j) {
    auto column = sum(block_of(x, all_rows, {j, 1}), block_of(y, all_rows, {j, 1}));
    if (!column) return std::nullopt;
    columns.push_back(std::move(*column));
  }
  std::vector<const Scaled*> parts;
  parts.reserve(columns.size());
  for (const Scaled& column : columns) parts.push_back(&column);
  return joined(parts, Direction::across);
}

/// x · y where y is diagonal and invertible: only the scales of the columns change.
std::optional<Scaled> times_diagonal(Scaled x, const Scaled& y) {
  const Grid<Integer>& pattern = *y.integers;
  if (pattern.rows != pattern.cols) return std::nullopt;
  Index on_diagonal = 0;
  Index nonzero = 0;
  pattern.for_each([&](Index i, Index j, const Integer&) {
    on_diagonal += i == j ? 1 : 0;
    ++nonzero;
  });
  if (on_diagonal != pattern.rows || nonzero != on_diagonal) return std::nullopt;
  x.col_scales.resize(pattern.rows, Root{1});
  for (Index j = 0; j < pattern.rows; ++j) x.col_scales[j] = x.col_scales[j] * y.at(j, j);
  return simplest(std::move(x));
}

}  // namespace

Scaled::Scaled(Root value) : scale(std::move(value)), integers(single_entry(!is_zero(scale))) {
  if (is_zero(scale)) scale = {1};
}

Root Scaled::scale_at(Index row, Index col) const {
  Root result = row_scales.empty() ? scale : scale * row_scales[row];
  return col_scales.empty() ? result : result * col_scales[col];
}

Root Scaled::at(Index row, Index col) const {
  Integer value = integers->at(row, col);
  return is_zero(value) ? Root{} : scale_at(row, col) * Root{std::move(value)};
}

bool is_zero(const Scaled& x) {
  const auto& values = x.integers->values;
  return std::all_of(values.begin(), values.end(), [](const Integer& value) { return is_zero(value); });
}

Scaled transposed(const Scaled& x) {
  Scaled result(x.scale, transposed(*x.integers));
  result.row_scales = x.col_scales;
  result.col_scales = x.row_scales;
  return result;
}

Scaled block_of(const Scaled& x, Span rows, Span cols) {
  Scaled result(x.scale, block_of(*x.integers, rows, cols));
  result.row_scales = slice(x.row_scales, rows);
  result.col_scales = slice(x.col_scales, cols);
  for (auto* scales : {&result.row_scales, &result.col_scales}) {
    if (scales->size() != 1) continue;
    result.scale = result.scale * scales->front();
    scales->clear();
  }
  return result;
}

std::optional<Scaled> from_entries(const Grid<Surd>& entries) {
  const auto& values = entries.values;
  if (std::any_of(values.begin(), values.end(), [](const Surd& value) {
        return value.plain() == nullptr || value.plain()->terms().size() > 1;
      }))
    return std::nullopt;
  // In a long list of unrelated fractions, such as the pivots of a chain, each keeps its own scale.
  constexpr Index long_column = 2000;
  if (entries.cols == 1 && entries.rows > long_column) return simplest(by_rows(entries).value());
  if (const auto mirror = by_rows(transposed(entries))) {
    return simplest(block_of(transposed(*mirror), {0, entries.rows}, {0, entries.cols}));
  }
  return by_rows(entries);
}

std::optional<Scaled> with_one_scale(const Scaled& x) {
  if (x.has_one_scale()) return x;
  const auto rows = common_factor(x.row_scales);
  const auto cols = common_factor(x.col_scales);
  if (!rows || !cols) return std::nullopt;
  return primitive(x.scale * rows->factor * cols->factor,
                   rescaled(*x.integers, rows->multiples, cols->multiples));
}

std::optional<Scaled> sum(const Scaled& x, const Scaled& y) {
  if (is_zero(x)) return y;
  if (is_zero(y)) return x;
  if (x.has_one_scale() && y.has_one_scale()) return sum_with_one_scale(x, y);
  if (x.integers->is_sparse() && y.integers->is_sparse()) return std::nullopt;
  if (x.row_scales.empty() && y.row_scales.empty()) return sum_by_columns(x, y);
  if (!x.col_scales.empty() || !y.col_scales.empty()) return std::nullopt;
  const auto mirror = sum_by_columns(transposed(x), transposed(y));
  return mirror ? std::optional(transposed(*mirror)) : std::nullopt;
}

std::optional<Scaled> product(const Scaled& x, const Scaled& y) {
  const Grid<Integer>& left = *x.integers;
  const Grid<Integer>& right = *y.integers;
  Root scale{1};
  Grid<Integer> integers;
  if (x.col_scales.empty() && y.row_scales.empty()) {
    integers = integer_product(left, right);
  } else {
    if (auto result = times_diagonal(x, y)) return result;
    if (auto mirror = left.rows == left.cols ? times_diagonal(transposed(y), x) : std::nullopt)
      return transposed(*mirror);
    // The scales between the factors go over a common denominator, but for those that meet only zeros.
    std::vector<Root> inner(left.cols);
    std::vector<bool> used(left.cols);
    left.for_each([&](Index, Index k, const Integer&) { used[k] = true; });
    right.for_each([&](Index k, Index, const Integer&) {
      if (!used[k] || !is_zero(inner[k])) return;
      inner[k] = (x.col_scales.empty() ? Root{1} : x.col_scales[k]) *
                 (y.row_scales.empty() ? Root{1} : y.row_scales[k]);
    });
    const auto common = common_factor(inner);
    if (!common) return std::nullopt;
    scale = common->factor;
    integers = left.stored() < right.stored() ? integer_product(rescaled(left, {}, common->multiples), right)
                                              : integer_product(left, rescaled(right, common->multiples, {}));
  }
  if (left.rows == 1 && right.cols == 1 && is_zero(integers.values.front())) return Scaled(Root{});

  // A short matrix times a long vector gains little in its content, and the gcd would cost more than the
  // product.
  const bool skip_content = (right.cols == 1 && (left.rows == 1 || longest_bits(left) < 256)) ||
                            (left.rows == 1 && longest_bits(right) < 256);
  scale = scale * x.scale * y.scale;
  Scaled result = skip_content ? Scaled(scale, std::move(integers)) : primitive(scale, std::move(integers));
  result.row_scales = x.row_scales;
  result.col_scales = y.col_scales;
  return result;
}

std::optional<Scaled> joined(const std::vector<const Scaled*>& parts, Direction direction) {
  const bool across = direction == Direction::across;
  std::vector<const Grid<Integer>*> grids;
  std::vector<Root> scales;
  for (const Scaled* part : parts) {
    if (!(across ? part->row_scales : part->col_scales).empty()) return std::nullopt;
    grids.push_back(part->integers.get());
    const Index count = across ? part->integers->cols : part->integers->rows;
    for (Index k = 0; k < count; ++k) scales.push_back(across ? part->scale_at(0, k) : part->scale_at(k, 0));
  }
  Scaled result({1}, joined(grids, direction));
  (across ? result.col_scales : result.row_scales) = std::move(scales);
  return simplest(std::move(result));
}

std::optional<Position> first_difference(const Scaled& x, const Scaled& y) {
  const bool uniform = x.has_one_scale() && y.has_one_scale();
  std::optional<Rational> ratio;
  return find_pair(
      *x.integers, *y.integers, [&](Index i, Index j, const Integer& left, const Integer& right) {
        if (is_zero(left) || is_zero(right)) return true;
        if (!ratio || !uniform) ratio = rational_ratio(x.scale_at(i, j), y.scale_at(i, j));
        if (!ratio) return true;
        return ratio->is_one() ? left != right : ratio->numerator() * left != ratio->denominator() * right;
      });
}

}  // namespace parseval
