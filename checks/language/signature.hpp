// What the language knows of a built-in before anything is computed.
#pragma once

#include "checks/language/syntax.hpp"

namespace parseval {

class Signature {
 public:
  /// `signature` reads "cg(A, b; prior, x0?)": keywords follow the semicolon, and ? marks an optional
  /// argument. A last "…" allows any further arguments of its sort. A constant has no parentheses.
  Signature(std::string_view signature, std::string_view summary, std::string_view example);

  /// As a user writes it: "cg(A, b, prior = …, [x0 = …])".
  std::string usage() const;
  /// What is wrong with the number or the keywords of a call's arguments.
  std::optional<std::string> complaint_about(const Expr& use) const;
  bool takes_a_file() const { return !positional_.empty() && positional_.front() == "\"file\""; }

  std::string_view name;
  std::string_view group;
  std::string_view summary;
  std::string_view example;  ///< A true claim; the tests run it.
  /// It only makes or measures a matrix, so claims that share it need not share a worker.
  bool is_light = false;
  /// No residue can stand for its result.
  bool needs_reals = false;
  /// A proof traces that method's step.
  bool runs_a_method = false;
  /// After this keyword, its name means it even where the file defines that name.
  std::string_view word_for;

 private:
  bool constant_;
  std::vector<std::string_view> positional_;
  std::vector<std::string_view> keywords_;
};

/// The built-ins that a program may use.
using Vocabulary = std::vector<const Signature*>;
std::optional<std::size_t> find_builtin(const Vocabulary& vocabulary, std::string_view name);

}  // namespace parseval
