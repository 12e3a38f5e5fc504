// Calcium's own headers. Before it became a part of FLINT, they were C that is not C++: they assign what
// flint_malloc returns with no cast.
#pragma once

#include "parseval/numbers/ball.hpp"

#include <flint/fmpq_mat.h>
#include <flint/fmpq_poly.h>
#include <flint/fmpz_mpoly.h>
#include <flint/fmpz_poly.h>
#include <flint/fmpz_poly_factor.h>

#if __FLINT_VERSION >= 3
#include <flint/ca.h>
#include <flint/qqbar.h>
#else
#include <acb.h>
#include <antic/nf_elem.h>

namespace parseval {
struct AnyPointer {
  void* address;
  template <class T>
  operator T*() const {
    return static_cast<T*>(address);
  }
};
}  // namespace parseval

#define flint_malloc(...) (parseval::AnyPointer{flint_malloc(__VA_ARGS__)})
#define flint_realloc(...) (parseval::AnyPointer{flint_realloc(__VA_ARGS__)})
#include <calcium/ca.h>
#undef flint_malloc
#undef flint_realloc
#endif
