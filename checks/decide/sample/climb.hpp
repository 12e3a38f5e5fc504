// An inequality may be false in a region too thin for random trials. So the search goes on from the trials
// with the least slack, and moves their givens towards less of it.
#pragma once

#include "checks/decide/sample/slack.hpp"
#include "checks/decide/sample/trials.hpp"

namespace parseval {

/// The trials to climb from.
class Footholds {
 public:
  struct Start {
    Target target;
    double slack;
    Givens givens;
  };

  /// For a trial that held, whose givens are in the session.
  void enter(Index trial, const Slacks& slacks, const Session& session);
  void append(const Footholds& later);
  std::vector<Start> starts() const;

 private:
  /// The least slack is often at a degenerate corner where the bound is merely attained. So each target keeps
  /// one start for each style of trial and each choice of sizes.
  using Niche = std::tuple<Target, Trials::Style, std::vector<Index>>;
  bool improves(const Niche& niche, double slack) const;

  std::map<Niche, Start> best_;
};

struct Summit {
  Tightness tightness;
  /// Givens on which the claim is false or a mistake, if any were found, and its attempt there.
  std::optional<Givens> decisive;
  Attempt result;
};

/// Takes about `steps` attempts, each of which costs about `cost`. The result depends on the claim's seed,
/// and not on the number of threads.
Summit climb(const Claim& claim, const ArithmeticChoice& choice, const Session& session,
             const Footholds& footholds, Index steps, double cost);

}  // namespace parseval
