#include "checks/evaluate/term_history.hpp"

#include <algorithm>

namespace parseval {
namespace {

/// To drop less would save about as much as the bookkeeping takes.
constexpr Index least_worth_dropping = 1024;
constexpr Index widest_window = 16;
constexpr Index widest_spacing = Index{1} << 40;

}  // namespace

void TermHistory::note_read(Track& track, Entry& entry, Index index, const TermReader& reader) {
  const Index from = reader.index.value_or(index);
  entry.lowest = std::min({entry.lowest, index, from});
  entry.highest = std::max({entry.highest, index, from});
  if (entry.bytes == 0) return;
  track.window =
      std::max(track.window, std::min({track.clock - entry.used_at, std::abs(from - index), widest_window}));
  if (!entry.value) return;
  if (!entry.is_in_use) retired_bytes_ -= entry.bytes;
  use(track, entry, reader.request);
}

void TermHistory::use(Track& track, Entry& entry, Index request) {
  if (!std::exchange(entry.is_in_use, true)) track.in_use.push_back(&entry);
  entry.used_at = track.clock;
  entry.used_in = request;
}

void TermHistory::note_computed(Track& track, Entry& entry, Index request) {
  const auto* matrix = entry.value ? std::get_if<Matrix>(&*entry.value) : nullptr;
  const Index bytes = matrix != nullptr ? recomputable_bytes(*matrix) : 0;
  if (bytes < least_worth_dropping) return;
  if (std::exchange(request_, request) != request) again_in_request_ = 0;
  if (std::exchange(entry.bytes, bytes) == 0) {
    retention_.count_new(bytes);
  } else {
    retention_.count_again(bytes);
    // One term that takes so much shows a recurrence that needs more of its past than has been guessed.
    if ((again_in_request_ += bytes) > Retention::patience * retention_.whole()) retention_.keep_all();
  }

  ++track.clock;
  if (track.requests.back() != request) track.requests = {track.requests[1], track.requests[2], request};
  use(track, entry, request);
  std::erase_if(track.in_use, [&](Entry* other) {
    const bool is_stale = other->used_in == request ? track.clock - other->used_at > track.window
                                                    : other->used_in < track.requests.front();
    if (is_stale) retire(*other);
    return is_stale;
  });
  if (!retention_.allows(retired_bytes_) && retention_.spacing() < widest_spacing) thin();
}

bool TermHistory::belongs_to_checkpoint(const Entry& entry) const {
  // The spacing is a power of two, so this rounds down to a multiple of it.
  return retention_.spacing() == 1 || ((entry.highest - 1) & -retention_.spacing()) >= entry.lowest;
}

void TermHistory::retire(Entry& entry) {
  entry.is_in_use = false;
  if (!belongs_to_checkpoint(entry)) return entry.value.reset();
  retired_bytes_ += entry.bytes;
  if (!std::exchange(entry.is_listed, true)) retired_.push_back(&entry);
}

void TermHistory::thin() {
  retention_.double_spacing();
  retired_bytes_ = 0;
  for (Entry* entry : std::exchange(retired_, {})) {
    entry->is_listed = false;
    if (entry->value && !entry->is_in_use) retire(*entry);
  }
}

}  // namespace parseval
