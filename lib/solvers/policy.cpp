#include "parseval/solvers/policy.hpp"

#include <map>

#include "parseval/matrix/generators.hpp"

namespace parseval {

Policy greedy_policy() {
  return {[](Index, const Matrix& residual) { return residual; }, std::nullopt, true};
}

Policy coordinate_policy(const Arithmetic& arithmetic, Index size) {
  return {
      [&arithmetic, size](Index k, const Matrix&) { return convert(unit_vector(size, k - 1), arithmetic); },
      size, true};
}

Policy random_policy(const Arithmetic& arithmetic, Index size, std::uint64_t seed) {
  const auto action = [&arithmetic, size, seed](Index k, const Matrix&) {
    Random random(seed, k);
    return convert(Rational(2) * random_integers(size, 1, -4, 4, random) + unit_vector(size, k - 1),
                   arithmetic);
  };
  return {action, size, true};
}

Policy fixed_policy(const Matrix& actions) {
  return {[actions](Index k, const Matrix&) {
            return block(actions, {0, actions.rows()}, {k - 1, 1});
          },
          actions.cols(), true};
}

Policy made_repeatable(Policy policy) {
  if (policy.is_repeatable) return policy;
  const auto action = [choose = std::move(policy.action),
                       known = std::make_shared<std::map<Index, Matrix>>()](Index k, const Matrix& residual) {
    Matrix& chosen = (*known)[k];
    if (!chosen) chosen = choose(k, residual);
    return chosen;
  };
  return {action, policy.count, true};
}

}  // namespace parseval
