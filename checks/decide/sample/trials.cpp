#include "checks/decide/sample/trials.hpp"

#include <set>

#include "checks/decide/sample/members.hpp"

namespace parseval {
namespace {

constexpr Index period = 16;
constexpr Index systematic_in_period = 8;
constexpr Index largest_box = 20'000;
constexpr std::size_t most_sizes = 48;

/// How many systematic trials come before this systematic one.
Index systematic_rank(Index trial) {
  if (trial < Trials::opening) return trial / 4;
  const Index later = trial - Trials::opening;
  return Trials::opening / 4 + later / period * systematic_in_period + later % period;
}

/// 0, 1, 2, 3, 4, … become 0, 1, −1, 2, −2, …
Index alternating(Index digit) { return digit % 2 == 1 ? (digit + 1) / 2 : -digit / 2; }

std::function<std::optional<Index>(Range, std::size_t)> at_offsets(const Offsets& offsets) {
  return [&offsets, next = std::size_t{0}](Range range, std::size_t) mutable -> std::optional<Index> {
    const Index value = range.first + offsets[next++];
    return value <= range.last ? std::optional(value) : std::nullopt;
  };
}

}  // namespace

bool assign_givens(const Claim& claim, Session& session, const Chooser& chooser) {
  session.forget();
  const Context exact = session.root(exact_arithmetic());
  for (const std::size_t slot : claim.dependencies.givens) session.givens[slot].reset();
  for (const std::size_t slot : claim.dependencies.givens) {
    const Family& family = *session.program.definitions()[slot].family;
    if (family.kind == Family::Kind::range) {
      const Range range = std::get<Range>(evaluate(*family.statement->body, exact));
      const auto value = range.first <= range.last ? chooser.from_range(range, slot) : std::nullopt;
      if (!value) return false;
      session.givens[slot] = Integer(*value);
    } else {
      const SizedFamily members = sized(family, exact);
      const Matrix member = located(family.statement->where, [&] {
        return members.is_empty() ? Matrix() : chooser.from_family(members, slot);
      });
      if (!member) return false;
      session.givens[slot] = member;
    }
  }
  return true;
}

Trials::Style Trials::style_of(Index trial) {
  if (trial < opening) return static_cast<Style>(trial % 4);
  const Index phase = (trial - opening) % period;
  return phase < systematic_in_period ? Style::systematic
         : phase < 11                 ? Style::small
         : phase < 15                 ? Style::structured
                                      : Style::generic;
}

double Trials::later_share(Style style) {
  Index count = 0;
  for (Index trial = opening; trial < opening + period; ++trial) count += style_of(trial) == style ? 1 : 0;
  return static_cast<double>(count) / period;
}

Trials::Trials(const Claim& claim, Session& session) : claim_(claim) { survey(session); }

/// Finds the smallest sizes, breadth first, and how many numbers choose the members at each.
void Trials::survey(Session& session) {
  const auto& givens = claim_.dependencies.givens;
  const auto ranges = std::count_if(givens.begin(), givens.end(), [&](std::size_t slot) {
    return session.program.definitions()[slot].family->kind == Family::Kind::range;
  });
  std::vector<Offsets> open{Offsets(ranges)};
  std::set<Offsets> seen;
  for (std::size_t next = 0;
       next < open.size() && next < 8 * most_sizes && smallest_sizes_.size() < most_sizes; ++next) {
    const Offsets offsets = open[next];
    for (std::size_t k = 0; k < offsets.size(); ++k) {
      Offsets larger = offsets;
      ++larger[k];
      if (seen.insert(larger).second) open.push_back(std::move(larger));
    }
    Index numbers = 0;
    const auto count = [&](const SizedFamily& family, std::size_t) {
      return small_member(family, [&] { return ++numbers * 0; });
    };
    try {
      if (!assign_givens(claim_, session, {at_offsets(offsets), count})) continue;
    } catch (const Fault&) {  // A trial will meet it again, and report it.
      continue;
    }
    for (Index radius = 1; radius <= (numbers == 0 ? 1 : 12); ++radius) {
      const Integer volume = power(2 * radius + 1, std::min<Index>(numbers, 20));
      if (volume <= largest_box) boxes_.push_back({smallest_sizes_.size(), radius, *volume.small()});
    }
    smallest_sizes_.push_back(offsets);
  }
  // However many numbers there are, the members that zeros choose are tried.
  if (boxes_.empty() && !smallest_sizes_.empty()) boxes_.push_back({0, 0, 1});
  std::stable_sort(boxes_.begin(), boxes_.end(),
                   [](const Box& a, const Box& b) { return a.volume < b.volume; });
}

bool Trials::assign(Index trial, Session& session, const Offsets* sizes) const {
  const Style style = style_of(trial);
  if (style == Style::systematic && sizes == nullptr) {
    Index rank = systematic_rank(trial);
    for (const Box& box : boxes_) {
      if ((rank -= box.volume) >= 0) continue;
      rank += box.volume;
      const Index base = 2 * box.radius + 1;
      const auto next_digit = [&] { return alternating(std::exchange(rank, rank / base) % base); };
      return assign_givens(
          claim_, session,
          {at_offsets(smallest_sizes_[box.sizes]),
           [&](const SizedFamily& family, std::size_t) { return small_member(family, next_digit); }});
    }
  }

  // A systematic trial that finds no box left is a small one at small sizes, where thin sets are thickest.
  Random random(claim_.seed, trial);
  const bool all_largest = style == Style::generic ? trial % 8 == 3 || random.one_in(4)
                                                   : style != Style::systematic && random.one_in(12);
  const bool spread = style == Style::generic || (style != Style::systematic && random.one_in(2));
  const Index radius = random.between(1, style == Style::systematic ? 2 : 4);
  StructuredMembers structured(random);
  const auto from_range = [&](Range range, std::size_t) {
    if (all_largest) return range.last;
    if (spread) return random.one_in(4) ? range.last : random.between(range.first, range.last);
    Index value = range.first;
    while (value < range.last && random.one_in(4)) ++value;
    return value;
  };
  const auto from_family = [&](const SizedFamily& family, std::size_t) {
    // One special given among generic ones reaches sets that are thin in it alone.
    if (style == Style::generic || (style == Style::structured && random.one_in(16)))
      return generic_member(family, random);
    if (style == Style::structured) return structured.next(family);
    return small_member(family, [&] { return random.between(-radius, radius); });
  };
  if (sizes != nullptr) return assign_givens(claim_, session, {at_offsets(*sizes), from_family});
  return assign_givens(claim_, session, {from_range, from_family});
}

}  // namespace parseval
