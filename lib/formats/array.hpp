// Binary arrays of numbers, as NumPy's and MATLAB's files hold them.
#pragma once

#include "parseval/formats/contents.hpp"

namespace parseval {

/// It views bytes that somebody else owns.
struct BinaryArray {
  enum class Kind { floating, signed_whole, unsigned_whole, boolean };

  Kind kind = Kind::floating;
  Index element_bytes = 0;
  bool big_endian = false;
  bool by_columns = false;
  std::vector<Index> shape{};
  std::string_view bytes{};

  Index size() const { return static_cast<Index>(bytes.size()) / element_bytes; }
  /// An element as a size or a place. Throws Invalid unless it is there, is whole and lies in the range.
  Index index_at(Index at, Index least, Index most) const;
  /// Where an element lies, given its index along each axis.
  Index place_of(std::initializer_list<Index> indices) const;
};

/// One axis makes a column.
Contents dense_contents(const BinaryArray& array);

/// Entry (row, col) is the element `at` of an array of values.
struct Placement {
  Index row;
  Index col;
  Index at;
};
/// Values at one place are added.
Contents sparse_contents(Index rows, Index cols, const BinaryArray& values, std::vector<Placement> places);

/// Of compressed rows: row i has the elements from starts[i] to before starts[i+1], in the columns `indices`.
std::vector<Placement> compressed_places(Index rows, Index cols, const BinaryArray& starts,
                                         const BinaryArray& indices);
std::vector<Placement> mirrored(std::vector<Placement> places);

/// Of the matrices in a file: the one that is wanted or, if none is, the only one.
std::size_t choose_name(const std::vector<std::string>& names, const std::string& wanted);

}  // namespace parseval
