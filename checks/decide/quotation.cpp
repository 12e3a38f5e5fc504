#include "checks/decide/quotation.hpp"

#include <fmt/format.h>

#include <set>

#include "parseval/formats/text.hpp"

namespace parseval {
namespace {

// A generated case may hold a matrix of megabytes, or a chain of thousands of definitions.
constexpr std::size_t most_quoted_bytes = 1000;
constexpr std::size_t most_quoted_statements = 40;
constexpr Index most_quoted_lines = 5000;

std::string quoted_text(std::string_view text) {
  if (text.size() <= most_quoted_bytes) return printable(text);
  std::size_t end = 0;
  while (end < most_quoted_bytes) end += first_character(text.substr(end)).bytes;
  return printable(text.substr(0, end)) + (end < text.size() ? " …" : "");
}

/// The definitions that an item depends on. Where not all fit, those that are nearest to it.
class Nearest {
 public:
  Nearest(const Program& program, const Statement& item) : program_(program) {
    take_in(program.references(item));
    const bool has_givens = std::any_of(slots_.begin(), slots_.end(), [&](std::size_t slot) {
      return program.definitions()[slot].closure.family;
    });
    for (const Statement* assumption : program.statements_of(Statement::Kind::assume)) {
      if (!has_givens || !has_room()) break;
      assumptions_.push_back(assumption);
      take_in(program.references(*assumption));
    }
  }

  std::vector<std::string> texts() const {
    std::vector<std::string> all;
    for (const std::size_t slot : slots_) {
      for (const Statement* statement : program_.definitions()[slot].statements())
        all.push_back(quoted_text(statement->where.text()));
    }
    for (const Statement* assumption : assumptions_) all.push_back(quoted_text(assumption->where.text()));
    if (is_cut_short_) all.emplace_back("# and more, which are in the source");
    return all;
  }

 private:
  bool has_room(std::size_t statements = 1) {
    is_cut_short_ = is_cut_short_ || taken_ + statements > most_quoted_statements;
    taken_ += statements;
    return !is_cut_short_;
  }

  void take_in(const References& start) {
    for (std::deque open{&start}; !open.empty(); open.pop_front()) {
      for (const std::size_t slot : open.front()->definitions) {
        if (slots_.contains(slot)) continue;
        const Definition& definition = program_.definitions()[slot];
        if (!has_room(definition.first_terms.size() + (definition.main != nullptr ? 1 : 0))) return;
        slots_.insert(slot);
        open.push_back(&definition.references);
      }
    }
  }

  const Program& program_;
  std::set<std::size_t> slots_;  ///< Their order is that of the file.
  std::vector<const Statement*> assumptions_;
  std::size_t taken_ = 0;
  bool is_cut_short_ = false;
};

void add_lines(Listing& listing, const Source& source) {
  for (Lines lines(source.text); const auto line = lines.next();) {
    if (lines.number() > most_quoted_lines) {
      listing.lines.push_back(fmt::format("# and so on, to line {}", source.line_starts.size()));
      break;
    }
    listing.lines.push_back(quoted_text(*line));
  }
  while (!listing.lines.empty() && trimmed(listing.lines.back()).empty()) listing.lines.pop_back();
}

}  // namespace

void quote_definitions(const Program& program, const std::vector<const Statement*>& items,
                       CaseResult& result) {
  for (std::size_t k = 0; k < result.items.size(); ++k) {
    if (result.items[k].verdict != Verdict::pass || items[k]->kind == Statement::Kind::refute)
      result.items[k].definitions = Nearest(program, *items[k]).texts();
  }
}

void quote_sources(const Program& program, CaseResult& result) {
  if (program.fault()) return;
  std::set<std::string_view> listed;
  for (const Source& source : program.sources()) {
    // A file may be included twice. Each setting is a source of its own, and they come last.
    const bool is_new = listed.insert(source.name).second;
    if (is_new) result.listings.push_back({printable(source.name), {}});
    if (is_new || source.name == setting_source_name) add_lines(result.listings.back(), source);
  }
}

}  // namespace parseval
