// Which terms of a user's sequences stay in memory.
//
// A term stays while it is in use. After that it stays only if it belongs to a checkpoint c: that is, if it
// lies on one side of c, and a term on the other side has read it. Those are just the terms from which the
// recurrence can start again at c, however far back it looks. The others are computed again when they are
// read.
#pragma once

#include <array>

#include "checks/evaluate/value.hpp"
#include "parseval/runtime/retention.hpp"

namespace parseval {

/// What a definition or a term came to.
struct Memo {
  std::optional<Value> value;
  std::shared_ptr<const Fault> fault;
  Index dimension = 0;
  bool busy = false;
};

/// Who asks for a term.
struct TermReader {
  std::optional<Index> index{};  ///< Of the term that is being computed, if one is.
  Index request = 0;  ///< Counts the terms that were computed at the wish of something that is no term.
};

class TermHistory {
 public:
  struct Entry : Memo {
    /// Its index and those of its readers.
    Index lowest = std::numeric_limits<Index>::max();
    Index highest = std::numeric_limits<Index>::min();
    Index bytes = 0;  ///< Zero unless it may be dropped.
    Index used_at = 0;
    Index used_in = 0;
    bool is_in_use = false;
    bool is_listed = false;

    bool was_dropped() const { return bytes > 0 && !value; }
  };

  /// The terms of one sequence that are in use.
  struct Track {
    std::vector<Entry*> in_use{};
    Index clock = 0;   ///< Counts its computed terms.
    Index window = 1;  ///< For so many of them a term may lie unread, and be read again.
    /// The latest requests that computed one, from the oldest. A claim may walk along it at so many places at
    /// once.
    std::array<Index, 3> requests{};
  };

  void note_read(Track& track, Entry& entry, Index index, const TermReader& reader);
  /// This may drop other terms.
  void note_computed(Track& track, Entry& entry, Index request);

 private:
  bool belongs_to_checkpoint(const Entry& entry) const;
  void use(Track& track, Entry& entry, Index request);
  void retire(Entry& entry);
  void thin();

  Retention retention_;
  std::vector<Entry*> retired_;
  Index retired_bytes_ = 0;
  Index request_ = 0;
  Index again_in_request_ = 0;
};

}  // namespace parseval
