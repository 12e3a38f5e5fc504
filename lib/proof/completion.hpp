// Noncommutative Gröbner completion that remembers how it got each equation.
#pragma once

#include <deque>
#include <queue>
#include <tuple>

#include "parseval/proof/polynomial.hpp"

namespace parseval {

/// coefficient · multiplier applied to an earlier line.
struct Rewrite {
  Rational coefficient;
  Multiplier multiplier;
  std::size_t line;
  std::optional<Extent> identity;  ///< A scalar line stands for that multiple of this identity.
};

/// A polynomial known to be zero, and why.
struct Line {
  enum class Reason {
    premise,
    loop,  ///< A loop minus its letter: zero as soon as the letter is read as the loop.
    transpose,
    sum,
  };
  Reason reason;
  std::size_t source = 0;  ///< The number of the premise, or of the line that is transposed.
  std::vector<Rewrite> steps{};
  Polynomial value{};
};

class Completion {
 public:
  Completion(Alphabet& alphabet, const std::vector<Polynomial>& premises);

  /// Writes each goal as a sum of multiples of lines. Overlaps are taken lightest first, so none waits
  /// forever, and the goals are tried again after each new rule. Nothing comes back if the overlaps run
  /// out, which refutes nothing; the caller's WorkBudget ends an endless search.
  std::optional<std::vector<std::vector<Rewrite>>> derive(std::vector<Polynomial> goals);

  const std::deque<Line>& lines() const { return lines_; }

 private:
  /// Two rules whose leading words meet: the second starts `shift` letters after the first.
  struct Overlap {
    int weight;
    std::size_t first, second;
    std::ptrdiff_t shift;
    bool operator>(const Overlap& other) const {
      return std::tie(weight, first, second, shift) >
             std::tie(other.weight, other.first, other.second, other.shift);
    }
  };
  struct Node {
    std::map<char16_t, std::size_t> next;
    std::vector<std::size_t> rules;
  };
  struct Match {
    std::size_t rule;
    std::size_t position;
  };

  const Monomial& leading(std::size_t rule) const { return lines_[rule].value.terms.begin()->first; }
  std::optional<std::size_t> place_of_identity(std::size_t rule, const Word& word, Extent rows) const;
  std::optional<Match> find_match(const Monomial& monomial, Extent rows) const;
  void subtract(Polynomial& x, const Rational& coefficient, const Monomial& at, Match match,
                std::vector<Rewrite>& steps) const;
  void reduce(Polynomial& x, std::vector<Rewrite>& steps);
  void adopt_loops();
  bool consider(Polynomial x, std::vector<Rewrite> steps);
  void add_rule(std::size_t rule);
  std::optional<Monomial> meeting(std::size_t first, std::size_t second, std::ptrdiff_t shift) const;
  void queue_overlaps(std::size_t first, std::size_t second);
  bool resolve(const Overlap& overlap);

  Alphabet& alphabet_;
  std::deque<Line> lines_;
  std::deque<std::size_t> waiting_;  ///< Lines that are not rules, or no longer, and must be reduced.
  std::vector<std::size_t> rules_;
  std::vector<bool> retired_;
  std::vector<Node> index_{1};  ///< A trie of the rules' leading words.
  std::priority_queue<Overlap, std::vector<Overlap>, std::greater<>> overlaps_;
  std::size_t loops_adopted_ = 0;
};

}  // namespace parseval
