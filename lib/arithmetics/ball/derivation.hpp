// How a matrix of balls came about. It holds no ball, and gives the exact matrix where the balls leave a
// doubt.
#pragma once

#include <array>

#include "parseval/matrix/arithmetic.hpp"

namespace parseval {

/// An operation on matrices of any one arithmetic, as data, so that two can be compared.
struct Operation {
  enum class Kind {
    given,  ///< None: the matrix was exact from the start.
    sum,
    negation,
    multiple,      ///< scalar, x
    quotient,      ///< x, scalar
    add_multiple,  ///< x, scalar, y
    product,
    dot,
    kron,
    rearrangement,  ///< With a Layout.
    block,          ///< With two Spans.
    restriction,    ///< With a Region.
    join,           ///< With a Direction.
    absolute,
    greatest_magnitude,
    root,
    function,  ///< With a RealFunction.
    determinant,
    solution,
    inverse,
    ldl,  ///< L and the pivots, side by side.
  };

  Kind kind = Kind::given;
  std::array<Index, 4> with{};

  Matrix operator()(const std::vector<Matrix>& operands) const;
  friend bool operator==(const Operation&, const Operation&) = default;
};

class Derivation;
/// Null where the chain of operations has grown too long to keep.
using DerivationPtr = std::shared_ptr<const Derivation>;

class Derivation {
 public:
  static DerivationPtr given(const Matrix& exact);
  static DerivationPtr of(Operation operation, std::vector<DerivationPtr> operands, Index rows, Index cols);

  Operation operation;
  std::vector<DerivationPtr> operands;
  Index rows = 0;
  Index cols = 0;
  Index depth = 0;
  mutable Matrix exact;  ///< Once it is known.
  mutable std::optional<bool> symmetric_by_form;

  bool is_given() const { return operation.kind == Operation::Kind::given; }
};

/// A sufficient test of equality: the same operations on equal givens.
bool are_alike(const DerivationPtr& x, const DerivationPtr& y);

/// The work that this thread may put into exact matrices for the sake of balls, while the object lives.
/// Without one there is none.
class ExactAllowance {
 public:
  explicit ExactAllowance(double operations);
  ExactAllowance(const ExactAllowance&) = delete;
  ExactAllowance& operator=(const ExactAllowance&) = delete;
  ~ExactAllowance();

 private:
  double outer_;
};

/// Calls `use` with the exact matrices. Throws Undecided if the two together need more than is allowed.
void with_exact(const std::vector<DerivationPtr>& derivations,
                const std::function<void(const std::vector<Matrix>&)>& use);

}  // namespace parseval
