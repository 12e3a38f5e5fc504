// A proof is a list of lines, each a polynomial that is zero whenever the hypotheses hold. The checker
// computes every line itself, and then requires each claim's two sides to differ by a sum of multiples of
// lines.
#include <optional>

#include "formula.hpp"
#include "given.hpp"
#include "rules/inverse_equations.hpp"

namespace verify {
namespace {

class ProofChecker final : public Meanings {
 public:
  explicit ProofChecker(const Json& certificate) : certificate_(certificate) {}

  std::string check() {
    const std::string givens = read_givens();
    for (const Json& definition : list(certificate_.at("definitions")))
      declare(definition.at("name"), {"", definition.at("is"), std::nullopt});
    std::string report;
    std::vector<Matrix> hypotheses;
    for (const Json& text : list(certificate_.at("hypotheses"))) {
      hypotheses.push_back(formula(text).difference());
      report += "  assuming " + math(text) + "\n";
    }

    // Expanding the statement fixes which inverses are assumed.
    std::vector<Matrix> semidefinite;
    std::string proved;
    require(!list(certificate_.at("claims")).empty(), "it claims nothing");
    for (const std::string text : certificate_.at("claims")) {
      const std::string predicate = "ispossemidef(";
      if (text.starts_with(predicate) && text.ends_with(")")) {
        semidefinite.push_back(
            formula(text.substr(predicate.size(), text.size() - predicate.size() - 1)).value());
      } else {
        add_goals(formula(text).difference());
      }
      proved += "  proved " + math(text) + "\n";
    }
    statement_read_ = true;
    report = givens + definitions_used_ + report + inverses_assumed_ + proved;
    const Json& squares = list(certificate_.at("squares"));
    require(squares.size() == semidefinite.size(),
            "each claim of semidefiniteness needs one entry in squares");
    for (std::size_t k = 0; k < squares.size(); ++k)
      add_goals(algebra_.sum(semidefinite[k], semidefinite_form(squares[k]), -1));

    for (const Json& line : list(certificate_.at("lines"))) {
      require(line.at("line") == lines_.size() + 1, "the lines are not numbered 1, 2, 3, …");
      lines_.push_back(derive(line, hypotheses));
    }
    const Json& conclusions = list(certificate_.at("conclusions"));
    require(conclusions.size() == goals_.size(), "each block of each claim needs one conclusion");
    for (std::size_t k = 0; k < goals_.size(); ++k) {
      const Matrix derived = combination(conclusions[k]).value_or(Matrix(goals_[k].rows, goals_[k].cols));
      require(derived == goals_[k],
              "conclusion " + std::to_string(k + 1) + " is not the difference of its claim's sides");
    }
    return report;
  }

 private:
  struct Name {
    std::string family;   ///< Of a given.
    std::string formula;  ///< Of a definition; it is expanded when it is first used.
    std::optional<Matrix> value;
  };
  struct Inverse {
    Matrix of;
    bool pseudo;
    Matrix letters;
  };

  Formula formula(const std::string& text) { return {text, algebra_, *this, depth_}; }

  Matrix name(const std::string& name, const std::optional<std::string>& index) override {
    if (index) throw Unreadable("an index needs a certificate of version 2");
    return value_of(name);
  }
  Matrix function(const std::string& name, const Matrix& x, const std::string& text) override {
    if (!name.ends_with("inv")) throw Unreadable(name + " needs a certificate of version 2");
    return inverse_of(x, name == "pinv", text);
  }
  Matrix coordinates(const std::string& name, const Dimension& /*size*/,
                     const std::string& /*index*/) override {
    throw Unreadable(name + " needs a certificate of version 2");
  }

  void declare(const std::string& name, Name meaning) {
    require(formula(name).dimension() == name && names_.emplace(name, std::move(meaning)).second,
            in_quotes(name) + " is no name, or is declared twice");
  }

  std::string read_givens() {
    std::string report;
    for (const Json& entry : list(certificate_.at("given"))) {
      const Given given(entry);
      for (const Dimension& size : {given.rows, given.cols})
        require(formula(size).dimension() == size, in_quotes(size) + " is no size");
      declare(given.name,
              {given.family, "", algebra_.unknown({given.rows}, {given.cols}, given.is_symmetric())});
      report += given.printed();
    }
    return report;
  }

  Matrix value_of(const std::string& name) {
    const auto found = names_.find(name);
    if (found == names_.end()) throw Invalid(in_quotes(name) + " is not declared");
    if (!found->second.value) {  // A circle among the definitions ends at the limit of nesting.
      found->second.value = formula(found->second.formula).value();
      definitions_used_ += "  with " + math(name, " = ", found->second.formula) + "\n";
    }
    return *found->second.value;
  }

  bool is_given_in(const Matrix& x, const std::string& family) const {
    charge(20 * static_cast<double>(names_.size()));
    return std::any_of(names_.begin(), names_.end(), [&](const auto& entry) {
      return entry.second.family == family && entry.second.value == x;
    });
  }

  Matrix inverse_of(const Matrix& x, bool pseudo, const std::string& text = "") {
    charge(static_cast<double>(inverses_.size()));
    for (const Inverse& known : inverses_) {
      if (known.pseudo == pseudo && known.of == x) return known.letters;
    }
    require(pseudo || x.rows == x.cols, "a matrix that is not square is inverted");
    require(pseudo || !statement_read_ || is_given_in(x, "spd") || is_given_in(x, "invertible"),
            "a step uses an inverse that the statement does not assume");
    if (!pseudo) inverses_assumed_ += "  wherever " + math(text) + " is invertible\n";
    inverses_.push_back({x, pseudo, algebra_.unknown(x.cols, x.rows, false)});
    return inverses_.back().letters;
  }

  void add_goals(const Matrix& zero) {
    for (std::size_t k = 0; k < zero.blocks.size(); ++k) goals_.push_back(zero.block(k));
  }

  /// The value of a formula that is symmetric and semidefinite by its form.
  Matrix semidefinite_form(const Json& node) {
    const std::string form = node.at("form");
    if (form == "plain") {
      Matrix x = formula(node.at("matrix")).value();
      const auto constant = x.blocks[0].find({});
      const Fraction factor = constant == x.blocks[0].end() ? Fraction(0) : constant->second;
      require((factor >= 0 && x == algebra_.identity(x.rows, factor)) || is_given_in(x, "spd") ||
                  is_given_in(x, "psd"),
              "a plain term is not known to be semidefinite");
      return x;
    }
    const Matrix first = semidefinite_form(node.at("of").at(0));
    if (form == "sum") return algebra_.sum(first, semidefinite_form(node.at("of").at(1)));
    if (form == "scaled") {
      require(first.is_scalar(), "a factor of a semidefinite term is not a scalar");
      return algebra_.product(first, semidefinite_form(node.at("of").at(1)));
    }
    const Matrix outer = formula(node.at("matrix")).value();
    if (form == "congruence")
      return algebra_.product(algebra_.product(outer, first), algebra_.transpose(outer));
    require(form == "inv" || form == "pinv", in_quotes(form) + " is no semidefinite form");
    add_goals(algebra_.sum(outer, first, -1));
    return inverse_of(outer, form == "pinv");
  }

  Matrix premise(const std::string& rule, const std::string& of, const std::vector<Matrix>& hypotheses) {
    if (rule == "hypothesis") return hypotheses[position(Json::parse(of), hypotheses.size(), "a hypothesis")];
    const Matrix x = formula(of).value();
    return inverse_equation(algebra_, rule, x, inverse_of(x, is_about_pinv(rule)));
  }

  const Matrix& earlier(const Json& number) const {
    return lines_[position(number, lines_.size(), "a cited line")];
  }

  /// Σ left · line · right; nothing for an empty sum.
  std::optional<Matrix> combination(const Json& terms) {
    std::optional<Matrix> total;
    for (const Json& term : list(terms)) {
      const Matrix left = algebra_.product(formula(term.at(0)).value(), earlier(term.at(1)));
      Matrix value = algebra_.product(left, formula(term.at(2)).value());
      total = total ? algebra_.sum(std::move(*total), value) : std::move(value);
    }
    return total;
  }

  Matrix derive(const Json& line, const std::vector<Matrix>& hypotheses) {
    if (line.contains("transpose")) return algebra_.transpose(earlier(line.at("transpose")));
    if (line.contains("premise")) {
      const Matrix zero = premise(line.at("premise"), line.at("of"), hypotheses);
      return zero.block(position(line.at("block"), zero.blocks.size(), "a block"));
    }
    auto total = combination(line.at("sum"));
    require(total.has_value(), "a line is an empty sum");
    return std::move(*total);
  }

  const Json& certificate_;
  Algebra algebra_;
  int depth_ = 0;
  std::map<std::string, Name> names_;
  std::vector<Inverse> inverses_;
  std::string definitions_used_;
  std::string inverses_assumed_;
  bool statement_read_ = false;
  std::vector<Matrix> goals_;
  std::vector<Matrix> lines_;
};

}  // namespace

std::string check_proof(const Json& certificate) { return ProofChecker(certificate).check(); }

}  // namespace verify
