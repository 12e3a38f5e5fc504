// An inequality may be false in a region too thin for random trials. So the search goes on from the trials
// with the least slack, and moves their givens towards less of it.
#pragma once

#include "checks/decide/slack.hpp"
#include "checks/decide/trials.hpp"

namespace parseval {

/// The trials to climb from.
class Footholds {
 public:
  struct Start {
    Target target;
    double slack;
    Index trial;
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
  Index steps = 0;
  Tightness tightness;
  /// If the claim was found false, or a mistake: the trial that was climbed from, and the givens.
  std::optional<Footholds::Start> decisive;
  Attempt result;
};

/// Takes about `steps` attempts, each of which costs about `cost`. The result depends on the claim's seed,
/// and not on the number of threads.
Summit climb(const Claim& claim, const ArithmeticChoice& choice, const Session& session,
             const Footholds& footholds, Index steps, double cost);

}  // namespace parseval
