#include "checks/evaluate/definiteness_log.hpp"

namespace parseval {
namespace {

/// A rough floor on a decision's text; it bounds how many matrices are kept alive.
double least_bytes(const DefinitenessDecision& decision) {
  const auto size = static_cast<double>(decision.matrix.rows());
  return 50 + size * size;
}

}  // namespace

void DefinitenessLog::add(DefinitenessDecision decision) {
  ++count;
  kept_bytes_ += least_bytes(decision);
  latest.push_front(std::move(decision));
  while (latest.size() > 1 && kept_bytes_ > static_cast<double>(most_bytes)) {
    kept_bytes_ -= least_bytes(latest.back());
    latest.pop_back();
  }
}

}  // namespace parseval
