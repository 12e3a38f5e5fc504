#include "checks/decide/prove/separation.hpp"

namespace parseval {

std::optional<Separation> separated(const Matrix&, Variable, const SymbolicArithmetic&) {
  return std::nullopt;
}

}  // namespace parseval
