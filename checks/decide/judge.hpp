// Decides the claims of one case.
#pragma once

#include "checks/decide/attempt/attempt.hpp"
#include "checks/decide/sample/search.hpp"

namespace parseval {

struct JudgeOptions {
  std::vector<ArithmeticChoice> arithmetics{};  ///< If not empty, in place of the file's own.
  std::uint64_t seed = 1;
  SearchOptions search{};
};

/// The label, statement and position of an item, with no verdict yet.
ItemResult describe_item(const Statement& item);

/// The title, the notes and the problems of a case, with no items yet.
CaseResult describe_case(const Program& program);

/// The file's own, or those of the options. Throws Fault.
std::vector<ArithmeticChoice> arithmetics_of(const Program& program, const JudgeOptions& options);

class Judge {
 public:
  Judge(const Program& program, JudgeOptions options);

  /// Is told what is known of an item while there is work to come, with the findings that are pending.
  using Progress = std::function<void(const ItemResult&)>;
  /// Items without givens share what has been computed.
  ItemResult decide(const Statement& item, const Progress& progress = {});

 private:
  Claim claim_of(const Statement& item);
  void decide_claim(Claim claim, ItemResult& result, const Progress& progress);
  Finding decide_in(const Claim& claim, const ArithmeticChoice& choice);
  Finding decide_concrete(const Claim& claim, const ArithmeticChoice& choice);
  void display(const Statement& item, ItemResult& result);
  const std::vector<std::uint64_t>& primes();

  const Program& program_;
  JudgeOptions options_;
  Files files_;
  Session session_;
  std::once_flag primes_drawn_;
  std::vector<std::uint64_t> primes_;
};

}  // namespace parseval
