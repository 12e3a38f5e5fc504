// Whole numbers of the form variable + offset, and what bounds on their differences imply.
#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "work.hpp"

namespace verify {

/// Variable 0 is the number zero.
struct Place {
  std::size_t variable = 0;
  std::int64_t offset = 0;

  Place operator+(std::int64_t shift) const { return {variable, offset + shift}; }
  auto operator<=>(const Place&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

/// low ≤ high
struct Bound {
  Place low, high;

  Bound negated() const { return {high + 1, low}; }
};

/// The indices that a text may use.
using Names = std::map<std::string, Place>;

/// "k", "k-1" or "3"
inline Place place(std::string text, const Names& names) {
  charge(200 + static_cast<double>(text.size()));
  text.erase(0, text.find_first_not_of(' '));
  text.erase(text.find_last_not_of(' ') + 1);
  if (const auto whole = names.find(text); whole != names.end()) return whole->second;
  const std::size_t sign = text.find_last_of("+-");
  const std::string digits = sign == std::string::npos ? text : text.substr(sign + 1);
  const std::string name = sign == std::string::npos ? "" : text.substr(0, sign);
  require(!digits.empty() && digits.size() < 10 &&
              digits.find_first_not_of("0123456789") == std::string::npos &&
              (name.empty() || names.contains(name)),
          in_quotes(text) + " is no index");
  const bool negative = sign != std::string::npos && text[sign] == '-';
  return (name.empty() ? Place() : names.at(name)) + (negative ? -1 : 1) * std::stoll(digits);
}

/// From a list of texts such as "i <= j-1" and "k == 0".
inline std::vector<Bound> bounds(const Json& texts, const Names& names) {
  std::vector<Bound> all;
  for (const std::string text : list(texts)) {
    const std::size_t at = std::min(text.find("<="), text.find("=="));
    require(at != std::string::npos, in_quotes(text) + " is no bound");
    all.push_back({place(text.substr(0, at), names), place(text.substr(at + 2), names)});
    if (text[at] == '=') all.push_back({all.back().high, all.back().low});
  }
  return all;
}

/// The values that the indices may have. It holds the tightest bound on each difference of two of them.
class Region {
 public:
  static constexpr std::int64_t unbounded = std::int64_t{1} << 60;

  Place new_variable() {
    if (most_.size() > 100) throw Unreadable("it is past the limit of 100 indices at once");
    for (auto& row : most_) row.push_back(unbounded);
    most_.emplace_back(most_.size() + 1, unbounded).back() = 0;
    return {most_.size() - 1};
  }

  Region with(const std::vector<Bound>& more) const {
    Region result = *this;
    charge(10 * static_cast<double>(most_.size() * most_.size() * (more.size() + 1)));
    for (const Bound& bound : more) result.add(bound);
    return result;
  }

  bool is_empty() const { return is_empty_; }
  /// The greatest value of a − b.
  std::int64_t most(Place a, Place b = {}) const {
    const std::int64_t gap = most_[a.variable][b.variable];
    return gap == unbounded ? gap : gap + a.offset - b.offset;
  }
  bool entails(const Bound& bound) const { return is_empty_ || most(bound.low, bound.high) <= 0; }
  bool entails(const std::vector<Bound>& all) const {
    return std::all_of(all.begin(), all.end(), [&](const Bound& bound) { return entails(bound); });
  }
  /// The same number, in terms of the first variable that fixes it.
  Place normal(Place at) const {
    Place first;
    while (most(at, first) != -most(first, at)) ++first.variable;
    return first + most(at, first);
  }

 private:
  void add(const Bound& bound) {
    is_empty_ = entails(bound.negated());
    if (is_empty_) return;
    for (std::size_t a = 0; a < most_.size(); ++a) {
      for (std::size_t b = 0; b < most_.size(); ++b) {
        const std::int64_t before = most({a}, bound.low);
        const std::int64_t after = most(bound.high, {b});
        if (before != unbounded && after != unbounded) most_[a][b] = std::min(most_[a][b], before + after);
      }
    }
  }

  std::vector<std::vector<std::int64_t>> most_{{0}};
  bool is_empty_ = false;
};

}  // namespace verify
