// Products of dense matrices, in tiles that stay in registers.
#pragma once

#include <algorithm>
#include <cstring>
#include <vector>

#include "parseval/kernels/grid.hpp"
#include "parseval/kernels/simd/vector_unit.hpp"

namespace parseval {

/// A rectangle inside a dense grid.
template <class T>
struct Window {
  T* first;
  Index rows;
  Index cols;
  Index stride;

  T* row(Index i) const { return first + i * stride; }
  Window part(Span down, Span across) const {
    return {row(down.first) + across.first, down.count, across.count, stride};
  }
  operator Window<const T>() const { return {first, rows, cols, stride}; }
};

template <class Dense>
auto window_on(Dense& grid) {
  return Window<std::remove_pointer_t<decltype(grid.values.data())>>{grid.values.data(), grid.rows, grid.cols,
                                                                     grid.cols};
}

enum class Accumulate { add, subtract };

template <class T, Index register_bytes>
class TiledProduct {
 public:
  static void run(Window<T> sum, Accumulate how, Window<const T> x, Window<const T> y) {
    std::vector<T> packed(std::min(depth, y.rows) * (std::min(breadth, y.cols) + width));
    for (Index left = 0; left < y.cols; left += breadth) {
      const Span across{left, std::min(breadth, y.cols - left)};
      for (Index top = 0; top < y.rows; top += depth) {
        const Span inner{top, std::min(depth, y.rows - top)};
        pack(y.part(inner, across), how == Accumulate::add ? 1 : -1, packed.data());
        Index i = 0;
        for (; i + height <= x.rows; i += height)
          strip<height>(sum.part({i, height}, across), x.part({i, height}, inner), packed.data());
        for (; i < x.rows; ++i) strip<1>(sum.part({i, 1}, across), x.part({i, 1}, inner), packed.data());
      }
    }
  }

 private:
  using Register [[gnu::vector_size(register_bytes), gnu::aligned(sizeof(T)), gnu::may_alias]] = T;
  static constexpr Index lanes = register_bytes / sizeof(T);
  /// A tile takes twelve of the sixteen registers that AVX2 has.
  static constexpr Index height = 6;
  static constexpr Index width = 2 * lanes;
  /// So much of y fits the second cache.
  static constexpr Index depth = 192;
  static constexpr Index breadth = 192;

  /// Into bands that are as wide as a tile.
  static void pack(Window<const T> y, T sign, T* packed) {
    for (Index left = 0; left < y.cols; left += width) {
      for (Index k = 0; k < y.rows; ++k, packed += width) {
        const T* const from = y.row(k) + left;
        if (left + width <= y.cols) {
          for (Index j = 0; j < width; ++j) packed[j] = sign * from[j];
        } else {
          for (Index j = 0; j < width; ++j) packed[j] = left + j < y.cols ? sign * from[j] : 0;
        }
      }
    }
  }

  template <Index rows>
  static void strip(Window<T> sum, Window<const T> x, const T* packed) {
    Index left = 0;
    for (; left + width <= sum.cols; left += width)
      tile<rows>(sum.first + left, sum.stride, x, packed + left * x.cols);
    if (left == sum.cols) return;
    T edge[rows * width] = {};
    for (Index i = 0; i < rows; ++i) std::copy(sum.row(i) + left, sum.row(i) + sum.cols, edge + i * width);
    tile<rows>(edge, width, x, packed + left * x.cols);
    for (Index i = 0; i < rows; ++i) std::copy_n(edge + i * width, sum.cols - left, sum.row(i) + left);
  }

  template <Index rows>
  static void tile(T* sum, Index stride, Window<const T> x, const T* band) {
    Register held[rows][2];
#pragma GCC unroll 12
    for (Index at = 0; at < 2 * rows; ++at)
      held[at / 2][at % 2] = reinterpret_cast<const Register*>(sum + at / 2 * stride)[at % 2];
    for (Index k = 0; k < x.cols; ++k, band += width) {
#pragma GCC unroll 12
      for (Index at = 0; at < 2 * rows; ++at)
        held[at / 2][at % 2] += x.row(at / 2)[k] * reinterpret_cast<const Register*>(band)[at % 2];
    }
#pragma GCC unroll 12
    for (Index at = 0; at < 2 * rows; ++at)
      reinterpret_cast<Register*>(sum + at / 2 * stride)[at % 2] = held[at / 2][at % 2];
  }
};

/// sum ± x·y. Each entry takes its terms one by one, from the left, so the tiles change no bit.
template <class T>
void accumulate_product(Window<T> sum, Accumulate how, std::type_identity_t<Window<const T>> x,
                        std::type_identity_t<Window<const T>> y) {
  if constexpr (std::floating_point<T>) {
    on_lanes([&]<Index count>(Lanes<count>) { TiledProduct<T, 8 * count>::run(sum, how, x, y); });
  } else {
    for (Index i = 0; i < x.rows; ++i) {
      for (Index k = 0; k < x.cols; ++k) {
        const T factor = how == Accumulate::add ? x.row(i)[k] : -x.row(i)[k];
        for (Index j = 0; j < y.cols && !is_blank(factor); ++j)
          add_product(sum.row(i)[j], factor, y.row(k)[j]);
      }
    }
  }
}

}  // namespace parseval
