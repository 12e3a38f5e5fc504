// What an expression evaluates to.
#pragma once

#include <functional>
#include <variant>

#include "checks/language/source.hpp"
#include "parseval/matrix/matrix.hpp"

namespace parseval {

/// What one comparison found.
struct Evidence : Contrast {
  Location where;
  std::string remark{};  ///< For what two numbers cannot say.
  /// It is of an equation between matrices or of a predicate, and not of an order or of whole numbers.
  bool of_equation = false;
  std::string instance{};  ///< "k = 3"
  /// Where floating point found the sides close: the arithmetic that then told them apart.
  std::string refuted{};
  std::string_view scale_of{};  ///< What the scale of its residual is the size of.
  /// Of a false `or` or `any`: why its later parts are false too, as far as they are listed, and how many are
  /// not.
  std::vector<std::shared_ptr<const Evidence>> alternatives{};
  Index unlisted_alternatives = 0;
};

/// It has no `!` and no conversion to bool: see negation_of() and as_condition().
struct Truth {
  bool holds = false;
  Basis basis = Basis::certain;
  Index comparisons = 0;
  std::shared_ptr<const Evidence> failure{};  ///< The first.
  std::shared_ptr<const Evidence> worst{};    ///< The residual that is largest beside its tolerance.
};

struct Range {
  Index first;
  Index last;
};

/// factor · I, of the size that its neighbour needs.
struct Identity {
  /// A 1×1 matrix is a scalar, so as a factor it leaves the size open. Yet it may have been the neighbour.
  enum class Alone {
    refused,  ///< Without a neighbour it is a mistake.
    number,   ///< It serves where nothing but a number can stand.
    matrix,   ///< It serves as a 1×1 matrix.
  };

  Matrix factor;
  Alone alone = Alone::refused;
};

/// An empty sum. What its term did not show of its shape, it takes from its neighbour.
struct Zero {
  std::optional<Extent> rows{};
  std::optional<Extent> cols{};

  bool has_shape() const { return rows && cols; }
  bool may_be_scalar() const { return rows.value_or(1) == 1 && cols.value_or(1) == 1; }
};

/// A size that a proof leaves open.
struct OpenSize {
  Extent extent;
};

struct Record;
struct Sequence;

/// Whole numbers stay Integer in every arithmetic, so that they can serve as indices and sizes.
using Value = std::variant<Zero, Integer, Matrix, Truth, Range, std::string, Identity, OpenSize,
                           std::shared_ptr<const Record>, std::shared_ptr<const Sequence>>;

struct Record {
  std::vector<std::string_view> names;
  /// By position in `names`.
  std::function<Value(std::size_t)> field;
};

struct Sequence {
  std::function<Value(Index)> term;
  Zero shape{};  ///< Of every term, where that is known without one.
};

/// Whether it has so many rows that a pass over memory is what an operation costs. Exact numbers never have.
inline bool is_long(const Matrix& x) {
  constexpr Index fewest_rows = 4096;
  return !x.height().is_open() && x.rows() >= fewest_rows && recomputable_bytes(x) > 0;
}

/// "a 3×2 matrix", "a range"
std::string kind_of(const Value& value);

// These throw Invalid, naming `role`, for a value of another kind.
Matrix as_matrix(const Value& value, const Arithmetic& arithmetic, std::string_view role);
/// For a question with one answer for the zeros of all shapes.
Matrix as_matrix_or_zero(const Value& value, const Arithmetic& arithmetic, std::string_view role);
Matrix as_scalar(const Value& value, const Arithmetic& arithmetic, std::string_view role);
Integer as_integer(const Value& value, std::string_view role);
Index as_index(const Value& value, std::string_view role);
/// Not negative, or an open size.
Extent as_size(const Value& value);
const Truth& as_truth(const Value& value);

/// `I` and an empty sum take what they lack of this shape; any other value keeps its own.
Matrix fitted(const Value& value, const Arithmetic& arithmetic, Extent rows, Extent cols,
              std::string_view role);

/// Records and sequences are converted as they are read.
Value converted(const Value& value, const Arithmetic& arithmetic);

/// A number of rows or columns.
Value size_value(Extent extent);

}  // namespace parseval
