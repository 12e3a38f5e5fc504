#include "parseval/proof/prover.hpp"

#include <array>

#include "parseval/matrix/algebra.hpp"
#include "parseval/numbers/outcome.hpp"
#include "parseval/proof/certificate_json.hpp"
#include "parseval/proof/completion.hpp"
#include "parseval/proof/expansion.hpp"
#include "parseval/proof/squares.hpp"
#include "parseval/runtime/budget.hpp"

namespace parseval {
namespace {

using Json = CertificateJson;

std::vector<Matrix> formulas_of(const Theorem& theorem) {
  std::vector<Matrix> formulas = theorem.semidefinite;
  for (const auto* equations : {&theorem.hypotheses, &theorem.equations}) {
    for (const Equation& equation : *equations)
      formulas.insert(formulas.end(), {equation.left, equation.right});
  }
  return formulas;
}

/// One search, under one order of the letters.
class Attempt {
 public:
  Attempt(const Theorem& theorem, const std::vector<Squares>& squares, Strategy strategy)
      : theorem_(theorem),
        squares_(squares),
        notation_(theorem.letters, formulas_of(theorem)),
        expansion_(theorem.letters, notation_, strategy) {}

  /// `with_all_inverses` adds the inverse of each letter whose family has one.
  std::optional<Proof> run(bool with_all_inverses) {
    Json certificate = state_theorem();
    for (std::size_t k = 0; k < theorem_.hypotheses.size(); ++k) {
      expansion_.assume("hypothesis", std::to_string(k + 1),
                        expansion_.difference(theorem_.hypotheses[k].left, theorem_.hypotheses[k].right));
    }
    for (const Equation& equation : theorem_.equations) add_goal(equation.left, equation.right);
    Json witnesses = Json::array();
    for (std::size_t k = 0; k < squares_.size(); ++k) {
      witnesses.push_back(witness(squares_[k]));
      add_goal(theorem_.semidefinite[k], squares_[k].value);
    }
    Proof proof;
    for (const Term* term : expansion_.inverted()) proof.inverted.push_back(notation_.text(*term));
    std::vector<Matrix> extra;
    for (const Matrix& letter : theorem_.letters) {
      const Property property = term_of(letter).property;
      if (with_all_inverses && (property == Property::definite || property == Property::invertible))
        expansion_.of(term_of(extra.emplace_back(inverse(letter))));
    }

    std::vector<Polynomial> premises;
    for (const Premise& premise : expansion_.premises()) premises.push_back(premise.value);
    Completion completion(expansion_.alphabet(), premises);
    const auto derivations = completion.derive(goals_);
    if (!derivations) return std::nullopt;

    for (const Notation::Abbreviation& definition : notation_.definitions())
      certificate["definitions"].push_back({{"name", definition.name}, {"is", definition.formula}});
    certificate["squares"] = std::move(witnesses);
    write_steps(completion.lines(), *derivations, certificate);
    proof.premises = premises_cited(certificate);
    proof.certificate = certificate_text(certificate);
    return proof;
  }

 private:
  Json state_theorem() {
    Json certificate = new_certificate("proof", theorem_.label);
    for (const char* list : {"given", "definitions", "hypotheses", "claims"})
      certificate[list] = Json::array();
    certificate["given"] = givens_json(theorem_.letters);
    const auto equation_text = [&](const Equation& equation) {
      const std::string left = notation_.text(term_of(equation.left));
      return left + " == " + notation_.text(term_of(equation.right));
    };
    for (const Equation& equation : theorem_.hypotheses)
      certificate["hypotheses"].push_back(equation_text(equation));
    for (const Equation& equation : theorem_.equations)
      certificate["claims"].push_back(equation_text(equation));
    for (const Matrix& x : theorem_.semidefinite)
      certificate["claims"].push_back("ispossemidef(" + notation_.text(term_of(x)) + ")");
    return certificate;
  }

  static std::vector<std::string> premises_cited(const Json& certificate) {
    std::vector<std::string> cited;
    for (const Json& line : certificate.at("lines")) {
      if (!line.contains("premise")) continue;
      const std::string rule = line.at("premise");
      const std::string of = line.at("of");
      std::string text = rule + " for X = " + of;
      if (rule == "hypothesis") text = certificate.at("hypotheses").at(std::stoul(of) - 1);
      if (cited.empty() || cited.back() != text) cited.push_back(std::move(text));  // Blocks are adjacent.
    }
    return cited;
  }

  void add_goal(const Matrix& left, const Matrix& right) {
    for (Polynomial& block : expansion_.difference(left, right).entries) goals_.push_back(std::move(block));
  }

  Json witness(const Squares& squares) {
    constexpr std::array kinds{"plain", "sum", "congruence", "scaled", "inv", "pinv"};
    Json result{{"form", kinds.at(static_cast<std::size_t>(squares.kind))}};
    if (squares.kind == Squares::Kind::plain || squares.outer)
      result["matrix"] = notation_.text(term_of(squares.outer ? squares.outer : squares.value));
    for (const Squares& part : squares.parts) result["of"].push_back(witness(part));
    if (squares.kind >= Squares::Kind::inverse) add_goal(squares.outer, squares.parts.front().value);
    return result;
  }

  /// Keeps the lines that the conclusions rest on, and numbers them from 1.
  void write_steps(const std::deque<Line>& lines, const std::vector<std::vector<Rewrite>>& derivations,
                   Json& certificate) {
    std::vector<std::size_t> numbers(lines.size());
    const auto mark = [&](const std::vector<Rewrite>& steps) {
      for (const Rewrite& step : steps) numbers[step.line] = 1;
    };
    std::for_each(derivations.begin(), derivations.end(), mark);
    for (std::size_t k = lines.size(); k-- > 0;) {
      if (numbers[k] == 0) continue;
      mark(lines[k].steps);
      if (lines[k].reason == Line::Reason::transpose) numbers[lines[k].source] = 1;
    }

    Json& written = certificate["lines"] = Json::array();
    for (std::size_t k = 0; k < lines.size(); ++k) {
      if (std::exchange(numbers[k], 0) == 0) continue;
      const Line& line = lines[k];
      Json entry{{"line", written.size() + 1}};
      if (line.reason == Line::Reason::premise) {
        const Premise& premise = expansion_.premises()[line.source];
        entry.update({{"premise", premise.rule}, {"of", premise.of}, {"block", premise.block + 1}});
      } else if (line.reason == Line::Reason::transpose && numbers[line.source] != 0) {
        entry["transpose"] = numbers[line.source];
      } else if (Json sum = sum_of(line.steps, numbers);
                 sum.size() == 1 && sum[0][0] == "1" && sum[0][2] == "1") {
        numbers[k] = sum[0][1];
        continue;
      } else if (!sum.empty()) {
        entry["sum"] = std::move(sum);
      } else {
        continue;  // It rests on loops alone, so it is zero to the checker as it stands.
      }
      written.push_back(std::move(entry));
      numbers[k] = written.size();
    }
    certificate["conclusions"] = Json::array();
    for (const auto& steps : derivations) certificate["conclusions"].push_back(sum_of(steps, numbers));
  }

  Json sum_of(const std::vector<Rewrite>& steps, const std::vector<std::size_t>& numbers) {
    const Alphabet& alphabet = expansion_.alphabet();
    Json sum = Json::array();
    for (const Rewrite& step : steps) {
      if (numbers[step.line] == 0) continue;
      const std::string letters = alphabet.text(step.multiplier.scalars + step.multiplier.left);
      const std::string left = letters.empty()             ? step.coefficient.str()
                               : step.coefficient.is_one() ? letters
                                                           : step.coefficient.str() + " * " + letters;
      const std::string right =
          step.identity ? "eye(" + step.identity->text() + ")" : alphabet.text(step.multiplier.right);
      sum.push_back(Json::array({left, numbers[step.line], right.empty() ? "1" : right}));
    }
    return sum;
  }

  const Theorem& theorem_;
  const std::vector<Squares>& squares_;
  Notation notation_;
  Expansion expansion_;
  std::vector<Polynomial> goals_;
};

std::vector<Squares> squares_of(const Theorem& theorem) {
  std::vector<Squares> all;
  for (const Matrix& x : theorem.semidefinite) {
    std::optional<Squares> squares;
    try {
      const WorkBudget budget(1e7);
      squares = guess_squares(x);
    } catch (const OverBudget&) {  // Refused below, as any other outline is.
    }
    if (!squares)
      throw Undecided("ispossemidef is proved only for a sum of terms M * P * M' with P semidefinite");
    all.push_back(std::move(*squares));
  }
  return all;
}

}  // namespace

Proof find_proof(const Theorem& theorem, bool is_brief) {
  const std::vector<Squares> squares = squares_of(theorem);
  constexpr std::array<Strategy, 4> strategies{{{false, false}, {true, false}, {false, true}, {true, true}}};
  std::array<bool, 2 * strategies.size()> exhausted{};
  for (const double budget : {5e6, 5e7, 3e8}) {
    if (is_brief && budget > 5e7) break;
    for (std::size_t k = 0; k < exhausted.size(); ++k) {
      if (exhausted.at(k)) continue;
      try {
        const WorkBudget limit(budget);
        if (auto proof =
                Attempt(theorem, squares, strategies.at(k % strategies.size())).run(k >= strategies.size()))
          return std::move(*proof);
        exhausted.at(k) = true;
      } catch (const OverBudget&) {  // Another order, or a larger budget, may do.
      }
    }
  }
  const bool complete = std::all_of(exhausted.begin(), exhausted.end(), [](bool done) { return done; });
  throw Undecided(complete
                      ? "a remainder does not vanish under the rules of matrix algebra that the prover knows"
                      : "the search for a proof used up its budget of work");
}

}  // namespace parseval
