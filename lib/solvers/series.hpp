// The terms of a run, for C++ callers.
#pragma once

#include <boost/iterator/counting_iterator.hpp>
#include <boost/iterator/transform_iterator.hpp>

#include "parseval/solvers/run.hpp"

namespace parseval {

/// It reads like a constant std::vector, but fetches each term from the run when it is asked for.
template <class Term>
class Series {
 public:
  /// Constant, so that `auto&` binds to it.
  using Read = const Term;

  Series() = default;
  Series(Index size, std::function<Read(Index)> term) : size_(size), term_(std::move(term)) {}

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Read at(Index k) const {
    if (k < 0 || k >= size_) throw std::out_of_range("the run has no such term");
    return term_(k);
  }
  Read operator[](Index k) const { return at(k); }
  Read front() const { return at(0); }
  Read back() const { return at(size_ - 1); }
  auto begin() const { return boost::make_transform_iterator(boost::counting_iterator<Index>(0), term_); }
  auto end() const { return begin() + size_; }
  auto rbegin() const { return std::make_reverse_iterator(end()); }
  auto rend() const { return std::make_reverse_iterator(begin()); }
  operator std::vector<Term>() const { return {begin(), end()}; }

 private:
  Index size_ = 0;
  std::function<Read(Index)> term_;
};

/// Element 0 is the first term that the field has.
inline Series<Matrix> series_of(const std::shared_ptr<const Run>& run, std::string_view name) {
  const std::size_t field = run->method().field(name);
  const Index first = run->method().fields()[field].first;
  return {run->steps() + 1 - first, [=](Index k) { return run->term_if_any(field, first + k); }};
}

}  // namespace parseval
