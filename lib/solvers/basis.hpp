// What the Lanczos and Arnoldi processes share. Their states have the latest vector v and the next one, w.
#pragma once

#include "parseval/solvers/method.hpp"

namespace parseval {

template <class Named>
class BasisProcess : public Recurrence<Named> {
 public:
  using Recurrence<Named>::Recurrence;

  /// In its unit: the length of w says nothing of how near the end is.
  std::pair<Matrix, Index> residual(const State& state) const final { return {this->named(state).w, 0}; }
  std::string_view end_reason() const final { return "its vectors span an invariant subspace"; }

 protected:
  /// Sets w and d = w'w.
  static void set_next(Named& now, const Matrix& w, Step& step) {
    now.w = w;
    step.keep_in_range(now.w);
    now.d = dot(now.w, now.w);
    step.keep_in_range(now.d);
  }
};

/// q = v / |v|
template <class Named>
constexpr Part<Named> normalized_part{nullptr,
                                      {.name = "q", .form = Form::column, .first = 1, .reads_vectors = true},
                                      [](const Named& now) { return now.v / frobenius(now.v); }};

}  // namespace parseval
