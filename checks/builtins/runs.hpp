// A method's run, as a record.
#pragma once

#include "checks/evaluate/call.hpp"
#include "parseval/solvers/cg.hpp"

namespace parseval {

/// Nothing in a proof, which reads it as an open index.
std::optional<Index> steps_of(const Call& call);

/// A field that is made of all the steps.
struct Digest {
  std::string_view name;
  Matrix (*of)(const Run& run);
};

/// Runs a method. The record has the fields that it shows, steps, and the digests, which no proof sees.
Value run_of(const Call& call, std::shared_ptr<const Method> method, const std::vector<Digest>& digests = {});

/// The arguments A and b, and the options x0, precond and steps.
struct SolverCall {
  explicit SolverCall(const Call& call);
  Matrix a;
  Matrix b;
  DescentOptions options;
};

}  // namespace parseval
