#include "parseval/proof/induction/invariants.hpp"

#include <numeric>

#include "parseval/runtime/budget.hpp"

namespace parseval {
namespace {

using At = Phrases::At;
using Factor = Phrases::Factor;
using Phrase = Phrases::Phrase;
using Sum = Phrases::Sum;

constexpr Index far_j = 9;
constexpr Index far_i = 4;
constexpr Index lowest_level = -2;

bool mentions(const Phrase& phrase, At at) {
  return std::any_of(phrase.begin(), phrase.end(), [&](const Factor& factor) { return factor.at == at; });
}

int length_of(const Sum& sum) {
  return std::accumulate(sum.begin(), sum.end(), 0, [](int total, const auto& part) {
    return total + static_cast<int>(part.second.size());
  });
}

/// The least pivot of a symmetric matrix, beside its largest entry; −1 for any other.
double least_pivot(Dense x) {
  const double scale = x.size();
  if (x.rows != x.cols) return -1;
  const Dense mirrored = x.transposed();
  if (!std::equal(x.entries.begin(), x.entries.end(), mirrored.entries.begin(),
                  [](Precise a, Precise b) { return is_near(a, b); }))
    return -1;
  double least = 1;
  for (Index k = 0; k < x.rows; ++k) {
    const Precise pivot = x.entries[k * x.cols + k];
    least = std::min(least, pivot.high / scale);
    for (Index i = k + 1; i < x.rows && pivot.high > 1e-14 * scale; ++i) {
      for (Index j = k + 1; j < x.cols; ++j)
        x.entries[i * x.cols + j] =
            x.entries[i * x.cols + j] - x.entries[i * x.cols + k] * x.entries[k * x.cols + j] / pivot;
    }
  }
  return least;
}

/// The phrases of one shape that no simpler ones give.
struct Group {
  std::pair<Extent, Extent> shape;
  std::vector<Phrase> phrases{};
  std::multimap<double, std::pair<Precise, std::size_t>> by_size{};

  void add(const Phrase& phrase, Precise print) {
    by_size.emplace(print.size(), std::pair(print, phrases.size()));
    phrases.push_back(phrase);
  }
  /// The sign and the phrase that cancel this value.
  std::optional<Sum::value_type> opposite(Precise print) const {
    charge(60);
    for (auto entry = by_size.lower_bound(print.size() * (1 - 1e-13));
         entry != by_size.end() && entry->first <= print.size() * (1 + 1e-13); ++entry) {
      for (const int sign : {-1, 1}) {
        if (is_zero(print + entry->second.first * sign))
          return std::pair(sign, phrases[entry->second.second]);
      }
    }
    return std::nullopt;
  }
};

class Guesser {
 public:
  explicit Guesser(Phrases& phrases) : phrases_(phrases) {}

  std::vector<Guess> run(Signed signs) {
    const auto fixed_matrices = factors(phrases_.fixed_matrices, At::none);
    const auto fixed_columns = factors(phrases_.fixed_columns, At::none);
    const auto matrices = with_transposes(factors(phrases_.matrices, At::j));
    const auto earlier_matrices = factors(phrases_.matrices, At::before_j);
    const auto columns = factors(phrases_.columns, At::j);
    const auto earlier_columns = factors(phrases_.columns, At::before_j);
    const auto middles = joined({{{}}, fixed_matrices});

    for (const auto& simple :
         {factors(phrases_.identities, At::none), fixed_matrices, earlier_matrices, matrices,
          products({matrices, earlier_matrices}), products({earlier_matrices, matrices}),
          products({fixed_matrices, matrices}), products({matrices, middles, matrices}),
          products({middles, fixed_columns}), earlier_columns, columns,
          products({fixed_matrices, joined({earlier_columns, columns})}),
          products({matrices, middles, joined({fixed_columns, columns})})})
      sift(simple);
    const auto all_columns = joined({fixed_columns, columns, earlier_columns});
    sift(factors(phrases_.fixed_scalars, At::none));
    sift({{{phrases_.add(phrases_.arithmetic().index({phrases_.levels.j})), At::j}}});
    sift(products({transposes(fixed_columns), middles, fixed_columns}));
    sift(factors(phrases_.scalars, At::before_j));
    sift(factors(phrases_.scalars, At::j));
    relate_products();
    sift(products({transposes(joined({fixed_columns, columns})), middles, all_columns}));

    const auto lower_columns = factors(phrases_.columns, At::i);
    const auto lower_matrices = with_transposes(factors(phrases_.matrices, At::i));
    for (const auto& pairs :
         {products({matrices, middles, lower_columns}), products({lower_matrices, middles, columns}),
          products({transposes(lower_columns), middles, columns})}) {
      for (const Phrase& phrase : pairs) relate_levels(phrase);
    }
    for (const Phrase& phrase : signs != Signed::nothing ? joined({factors(phrases_.matrices, At::j),
                                                                   factors(phrases_.scalars, At::j)})
                                                         : std::vector<Phrase>())
      guess_sign(phrase);
    for (const Phrase& phrase : signs == Signed::products ? group_of({{0}}).phrases : std::vector<Phrase>()) {
      if (phrase.size() > 1 && mentions(phrase, At::j) &&
          (phrase[0].atom != phrase.back().atom || phrase[0].at != phrase.back().at))
        guess_sign(phrase);
    }
    return std::move(guesses_);
  }

 private:
  static std::vector<Phrase> factors(const std::vector<std::size_t>& atoms, At at) {
    std::vector<Phrase> all;
    all.reserve(atoms.size());
    for (const std::size_t atom : atoms) all.push_back({{atom, at}});
    return all;
  }
  static std::vector<Phrase> joined(std::initializer_list<std::vector<Phrase>> lists) {
    std::vector<Phrase> all;
    for (const auto& list : lists) all.insert(all.end(), list.begin(), list.end());
    return all;
  }
  static std::vector<Phrase> transposes(std::vector<Phrase> singles) {
    for (Phrase& single : singles) single[0].transposed = true;
    return singles;
  }
  std::vector<Phrase> with_transposes(const std::vector<Phrase>& singles) const {
    return joined({singles, transposes(singles)});
  }

  /// Those that fit, shortest first.
  std::vector<Phrase> products(std::initializer_list<std::vector<Phrase>> lists) const {
    std::vector<Phrase> all{{}};
    for (const auto& list : lists) {
      std::vector<Phrase> longer;
      for (const Phrase& start : all) {
        for (const Phrase& next : list) {
          Phrase both = start;
          both.insert(both.end(), next.begin(), next.end());
          if (phrases_.shape(both)) longer.push_back(std::move(both));
        }
      }
      all = std::move(longer);
    }
    std::stable_sort(all.begin(), all.end(),
                     [](const Phrase& a, const Phrase& b) { return a.size() < b.size(); });
    return all;
  }

  Group& group_of(const Phrase& phrase) {
    const auto shape = *phrases_.shape(phrase);
    const auto found = std::find_if(groups_.begin(), groups_.end(),
                                    [&](const Group& group) { return group.shape == shape; });
    return found != groups_.end() ? *found : groups_.emplace_back(Group{shape});
  }

  /// Whether a part of it is known to be something simpler. A lone column may be spared, since it may belong
  /// to another run than the one that it equals.
  bool is_reducible(const Phrase& phrase, bool spares_columns) const {
    for (auto start = phrase.begin(); start != phrase.end(); ++start) {
      for (auto end = start + 1; end <= phrase.end(); ++end) {
        Phrase part(start, end);
        if (mentions(part, At::i) && mentions(part, At::j)) {
          if (reducible_.contains(part)) return true;
          continue;
        }
        if (phrases_.shape(part.front()).first == 1) {
          std::reverse(part.begin(), part.end());
          for (Factor& factor : part)
            factor.transposed =
                factor.at != At::none || phrases_.shape(factor).first == 1 ? !factor.transposed : false;
        }
        for (Factor& factor : part) factor.at = factor.at == At::i ? At::j : factor.at;
        if (reducible_.contains(part) &&
            !(spares_columns && part.size() == 1 && phrases_.shape(part.front()).second == 1))
          return true;
      }
    }
    return false;
  }

  std::optional<Sum> simpler_form(const Phrase& phrase, Precise print) {
    if (is_zero(print)) return Sum{{1, phrase}};
    const Group& group = group_of(phrase);
    if (const auto other = group.opposite(print)) return Sum{{1, phrase}, *other};
    if (!mentions(phrase, At::j)) return std::nullopt;
    for (const auto& [size, entry] : group.by_size) {
      for (const int sign : {-1, 1}) {
        const bool is_alike = size > 1e-9 * print.size() && size < 1e9 * print.size();
        if (const auto other = is_alike ? group.opposite(print + entry.first * sign) : std::nullopt)
          return Sum{{1, phrase}, {sign, group.phrases[entry.second]}, *other};
      }
    }
    return std::nullopt;
  }

  /// A column that is a multiple of a simpler one, or that one of it.
  void relate_multiple(const Phrase& phrase, Precise print) {
    for (const Phrase& scalar :
         joined({factors(phrases_.scalars, At::j), factors(phrases_.scalars, At::before_j),
                 factors(phrases_.fixed_scalars, At::none)})) {
      const auto factor = phrases_.fingerprint(scalar, far_j);
      if (!factor || is_zero(*factor)) continue;
      if (auto other = group_of(phrase).opposite(print / *factor)) {
        other->second.insert(other->second.begin(), scalar[0]);
        return record({{1, phrase}, *other}, false);
      }
      if (const auto other = group_of(phrase).opposite(print * *factor))
        return record({{1, {scalar[0], phrase[0]}}, *other}, false);
    }
    // With a factor that has no name: (u'u) v = (u'v) u.
    for (const Phrase& other :
         phrases_.shape(phrase)->second == 1 ? group_of(phrase).phrases : std::vector<Phrase>()) {
      const Factor v = phrase[0];
      const Factor u = other[0];
      const Factor row{u.atom, u.at, true};
      const Sum parallel{{1, {row, u, v}}, {-1, {row, v, u}}};
      if (other.size() == 1 && u.at != At::none && phrases_.holds(parallel, far_j))
        return record(parallel, true);
    }
  }

  void sift(const std::vector<Phrase>& simplest_first) {
    for (const Phrase& phrase : simplest_first) {
      const auto print = is_reducible(phrase, false) ? std::nullopt : phrases_.fingerprint(phrase, far_j);
      if (!print) continue;
      const auto sum = simpler_form(phrase, *print);
      if (!sum) {
        if (phrase.size() == 1 && phrase[0].at == At::j && phrases_.shape(phrase[0]).first != 1)
          relate_multiple(phrase, *print);
        group_of(phrase).add(phrase, *print);
        continue;
      }
      // A term that is a sum of two others is no simpler for that, and may equal a later one.
      if (phrase.size() == 1 && sum->size() == 3) group_of(phrase).add(phrase, *print);
      if (phrase.size() > 1 || sum->size() < 3) reducible_.insert(phrase);
      const bool has_loops_only =
          std::all_of(sum->begin(), sum->end(), [&](const auto& part) { return part.second.size() > 1; });
      const bool is_a_step = sum->size() == 3 && std::any_of(sum->begin(), sum->end(), [](const auto& part) {
                               return mentions(part.second, At::before_j);
                             });
      if (mentions(phrase, At::j))
        record(*sum,
               is_a_step || (phrases_.shape(phrase)->first == 1 && (has_loops_only || sum->size() > 2)));
    }
  }

  /// a·b = c and a·b = c·d, among the scalars that have a name.
  void relate_products() {
    Group products = group_of({{0}});
    const std::vector<Phrase> singles = products.phrases;
    for (auto a = singles.begin() + 1; a != singles.end(); ++a) {
      for (auto b = singles.begin() + 1; b <= a; ++b) {
        if (a->size() > 1 || b->size() > 1) continue;
        const Phrase both{a->front(), b->front()};
        const Precise print = *phrases_.fingerprint(both, far_j);
        const auto other = products.opposite(print);
        if (!other) products.add(both, print);
        if (other && mentions(both, At::j)) record({{1, both}, *other}, other->second.size() > 1);
      }
    }
  }

  void record(const Sum& sum, bool is_minor) {
    if (!phrases_.holds(sum, far_j + 1)) return;
    Index first = far_j;
    while (first > lowest_level && phrases_.holds(sum, first - 1)) --first;
    record(phrases_.equation(sum), first, is_minor, length_of(sum));
  }

  void record(Assertion says, Index first, bool is_minor, int length) {
    says.variables = {phrases_.levels.j};
    says.guard = between({0, first}, {phrases_.levels.j}, phrases_.levels.horizon);
    for (const auto& [variable, value] : phrases_.levels.values) {
      if (first > 1 && first <= far_i && std::abs(first - value) <= 1)
        says.guard.push_back({{variable, first - value}, {phrases_.levels.j}});
    }
    if (says.guard.size() > 2) says.guard.front().low.offset = 0;
    if (first < far_j) guesses_.push_back({std::move(says), is_minor, length});
  }

  /// A phrase of two levels that is zero, or is one of either level alone.
  void relate_levels(const Phrase& phrase) {
    const auto print = is_reducible(phrase, true) ? std::nullopt : phrases_.fingerprint(phrase, far_j, far_i);
    if (!print) return;
    Sum sum{{1, phrase}};
    if (!is_zero(*print)) {
      auto other = group_of(phrase).opposite(*print);
      for (const Phrase& start :
           other ? std::vector<Phrase>()
                 : products({factors(phrases_.first_matrices, At::none), {{phrase.back()}}})) {
        const bool acts_as_at_first = phrases_.shape(start) == phrases_.shape(phrase) &&
                                      phrases_.holds({{1, phrase}, {-1, start}}, far_j, far_i);
        if (acts_as_at_first) other = std::pair(-1, start);
      }
      if (!other) other = lower_group(phrase).opposite(*print);
      if (!other) return;
      sum.push_back(*other);
    }
    reducible_.insert(phrase);
    Index gap = far_j - far_i;
    while (gap > 0 && phrases_.holds(sum, far_j, far_j - gap + 1)) --gap;
    Index first = far_i;
    while (first > lowest_level && phrases_.holds(sum, far_j, first - 1) &&
           phrases_.holds(sum, first - 1 + gap, first - 1))
      --first;
    Assertion says = phrases_.equation(sum);
    const Levels& levels = phrases_.levels;
    says.variables = {levels.j, levels.i};
    says.guard =
        parseval::joined(between({0, first}, {levels.i}, {levels.j, -gap}), {{{levels.j}, levels.horizon}});
    guesses_.push_back({std::move(says),
                        gap > 1 + static_cast<Index>(phrase.size() == 2) || length_of(sum) > 4,
                        length_of(sum)});
  }

  /// The phrases of this one's shape that have the level j alone, moved to the level i.
  const Group& lower_group(const Phrase& like) {
    const Group& upper = group_of(like);
    for (const Group& group : lower_groups_) {
      if (group.shape == upper.shape) return group;
    }
    Group& lower = lower_groups_.emplace_back(Group{upper.shape});
    const auto singles =
        joined({factors(phrases_.columns, At::j), factors(phrases_.scalars, At::j), upper.phrases});
    for (Phrase phrase : singles) {
      if (mentions(phrase, At::before_j) || phrases_.shape(phrase) != upper.shape) continue;
      for (Factor& factor : phrase) factor.at = factor.at == At::j ? At::i : factor.at;
      if (const auto print = phrases_.fingerprint(phrase, far_j, far_i)) lower.add(phrase, *print);
    }
    return lower;
  }

  void guess_sign(const Phrase& single) {
    const auto pivot_at = [&](Index level) {
      const auto value = phrases_.value(single, level);
      return !value ? -1 : value->size() == 0 ? 0 : least_pivot(*value);
    };
    const bool is_scalar = phrases_.shape(single)->first == 1;
    for (const bool definite : {false, true}) {
      Index first = far_j + 1;
      while (first > lowest_level && pivot_at(first - 1) > (definite ? 1e-12 : -1e-12)) --first;
      const Relation relation = is_scalar  ? (definite ? Relation::greater : Relation::at_least)
                                : definite ? Relation::definite
                                           : Relation::semidefinite;
      if (first <= 2)
        record({relation, phrases_.formula(single)}, first, is_scalar, static_cast<int>(single.size()));
    }
  }

  Phrases& phrases_;
  std::deque<Group> groups_;
  std::deque<Group> lower_groups_;
  std::set<Phrase> reducible_;
  std::vector<Guess> guesses_;
};

}  // namespace

std::vector<Guess> guess_invariants(Phrases& phrases, Signed signs) { return Guesser(phrases).run(signs); }

}  // namespace parseval
