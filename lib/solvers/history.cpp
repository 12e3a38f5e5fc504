#include "parseval/solvers/history.hpp"

namespace parseval {

Index History::heavy_bytes(const State& state, std::size_t field) const {
  const Matrix& part = state.parts[field];
  return part && !fields_[field].is_held ? recomputable_bytes(part) : 0;
}

void History::lighten(Kept& kept) const {
  if (kept.bytes == 0) return;
  for (std::size_t field = 0; field < fields_.size(); ++field) {
    if (heavy_bytes(kept.state, field) > 0) kept.state.parts[field] = {};
  }
  kept.is_whole = false;
}

void History::add(State state) {
  Kept& newest = kept_.emplace_back(Kept{state, 0});
  for (std::size_t field = 0; field < fields_.size(); ++field) newest.bytes += heavy_bytes(state, field);
  last_ = std::move(state);
  retention_.count_new(newest.bytes);
  if (steps() % retention_.spacing() != 0) return lighten(newest);
  kept_bytes_ += newest.bytes;
  if (retention_.allows(kept_bytes_) || steps() == 0) return;
  const Index spacing = retention_.spacing();
  retention_.double_spacing();
  for (Index k = spacing; k <= steps(); k += 2 * spacing) {
    kept_bytes_ -= kept_[k].bytes;
    lighten(kept_[k]);
  }
}

State History::release_last() { return last_ ? *std::exchange(last_, std::nullopt) : whole(steps()); }

State History::light(Index k) const {
  const std::lock_guard lock(guard_);
  return kept_[k].state;
}

State History::whole(Index k) const {
  const std::lock_guard lock(guard_);
  if (k == steps() && last_) return *last_;
  Index from = k;
  while (!kept_[from].is_whole && !recent_.contains(from)) --from;
  State state = kept_[from].is_whole ? kept_[from].state : recent_[from];
  while (state.k < k) {
    state = retake_(std::move(state));
    // The light parts that exist already stand in for their copies, which would hold memory of their own.
    Kept& kept = kept_[state.k];
    for (std::size_t field = 0; field < fields_.size(); ++field) {
      if (kept.state.parts[field]) state.parts[field] = kept.state.parts[field];
    }
    retention_.count_again(kept.bytes);
    if (state.k % retention_.spacing() == 0) {
      kept = {state, kept.bytes};
    } else if (state.k + 2 >= k) {
      remember(state);
    }
  }
  return state;
}

void History::remember(State state) const {
  constexpr std::size_t most_recent = 3;
  const auto newest = recent_.insert_or_assign(state.k, std::move(state)).first;
  if (recent_.size() > most_recent)
    recent_.erase(newest == recent_.begin() ? std::prev(recent_.end()) : recent_.begin());
}

}  // namespace parseval
