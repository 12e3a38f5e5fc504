// Takes a claim apart into single assertions, each with the indices and the conditions under which it is
// made.
#pragma once

#include "checks/decide/prove/open_session.hpp"

namespace parseval {

class AssertionReader {
 public:
  /// With `drops_ends`, a claim's index goes on past an end that is a number or a size.
  AssertionReader(OpenSession& session, bool drops_ends);

  /// The cases in which the condition holds, with what it says. A part that is beyond the prover is left out,
  /// which only asks more of the proof. The claims of these conjectures mean nothing.
  std::vector<Conjecture> assuming(const Expr& condition, const Context& context, const Conjecture& where);
  /// Together they give the claim. Throws Fault for one that is beyond the prover.
  std::vector<Conjecture> claims(const Expr& claim, const Context& context, const Conjecture& where);

  /// Set for lemmas, whose indices are never printed and so leave their names to others.
  bool hides_indices = false;
  bool has_dropped_an_end = false;
  bool has_ranges = false;
  /// The loops of the claim that stop at a number, as they are written.
  std::vector<std::string> short_loops;

 private:
  /// A piece with no claim says that its case is false.
  using Pieces = std::vector<Conjecture>;
  struct Reading {
    bool negated = false;
    bool is_assumed = false;
    int depth = 0;
  };

  Pieces read(const Expr& expr, const Context& context, const Conjecture& where, Reading how);
  Pieces read_part(const Expr& expr, const Context& context, const Conjecture& where, Reading how);
  Pieces read_alternatives(const Expr& expr, std::size_t from, const Context& context,
                           const Conjecture& where, Reading how);
  Pieces read_loops(const Expr& generator, std::size_t level, const Context& context, const Conjecture& where,
                    Reading how);
  Pieces read_comparison(const Expr& expr, std::size_t k, const Context& context, const Conjecture& where,
                         Reading how);
  Pieces read_predicate(const Expr& call, const Context& context, const Conjecture& where, Reading how);
  bool is_a_number_or_a_size(Place end, const Conjecture& where) const;
  /// With `exactly`, it throws where it would leave something out.
  std::vector<Conjecture> under(const Expr& condition, const Context& context, const Conjecture& where,
                                Reading how, bool exactly);

  OpenSession& session_;
  const SymbolicArithmetic& arithmetic_;
  bool drops_ends_;
};

}  // namespace parseval
