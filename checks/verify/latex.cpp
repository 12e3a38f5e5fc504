// A statement that has been checked, as LaTeX with amsmath. No character of a certificate reaches it as a
// command.
#include <map>
#include <sstream>

#include "formula.hpp"

namespace verify {
namespace {

std::string escaped(const std::string& text) {
  static const std::map<char, std::string> commands{
      {'\\', "\\textbackslash{}"}, {'^', "\\^{}"}, {'~', "\\~{}"}};
  std::string result;
  for (const char c : text) {
    const bool special = std::string_view("#$%&_{}").find(c) != std::string_view::npos;
    result += commands.contains(c) ? commands.at(c) : special ? std::string{'\\', c} : std::string{c};
  }
  return result;
}

/// Greek letters, also where a solver's field spells one out, and subscript digits.
std::string symbol(const std::string& name) {
  static const std::map<std::string, std::string> greek = [] {
    std::map<std::string, std::string> all;
    std::istringstream pairs(
        "α alpha β beta γ gamma δ delta ε epsilon ζ zeta η eta θ theta ι iota κ kappa λ lambda μ mu ν nu ξ "
        "xi "
        "π pi ρ rho σ sigma τ tau υ upsilon φ phi χ chi ψ psi ω omega Γ Gamma Δ Delta Θ Theta Λ Lambda Ξ Xi "
        "Π Pi Σ Sigma Φ Phi Ψ Psi Ω Omega");
    for (std::string letter, word; pairs >> letter >> word;) all[letter] = all[word] = "{\\" + word + "}";
    return all;
  }();
  if (greek.contains(name)) return greek.at(name);
  if (name.size() == 1 && name != "_") return name;
  if (const std::size_t dot = name.rfind('.'); dot != std::string::npos && dot > 0 && dot + 1 < name.size())
    return "{" + symbol(name.substr(dot + 1)) + "^{\\text{" + escaped(name.substr(0, dot)) + "}}}";
  const std::string subscript = "\xE2\x82";  // ₀ to ₉ are this and a byte from 0x80 to 0x89.
  const int digit = static_cast<unsigned char>(name.back()) - 0x80;
  if (name.size() > 3 && name.substr(name.size() - 3, 2) == subscript && digit <= 9)
    return "{" + symbol(name.substr(0, name.size() - 3)) + "_" + std::to_string(digit) + "}";
  return "\\text{" + escaped(name) + "}";
}

std::string typeset(const std::string& text) {
  static const std::vector<std::pair<std::string, std::string>> signs{
      {"==", "="},    {"!=", "\\ne "},    {"<=", "\\le "}, {">=", "\\ge "},
      {" * ", "\\,"}, {"..", ",\\dots,"}, {"^2", "{}^2"},  {"'", "{}^\\top "}};
  std::string result;
  std::vector<std::string> closers;
  const auto open = [&](const std::string& opener, const std::string& closer) {
    result += opener;
    closers.push_back(closer);
  };
  for (std::size_t at = 0; at < text.size();) {
    const auto sign = std::find_if(signs.begin(), signs.end(), [&](const auto& known) {
      return text.compare(at, known.first.size(), known.first) == 0;
    });
    const char c = text[at];
    if (sign != signs.end()) {
      result += sign->second;
      at += sign->first.size();
    } else if (c == '`') {
      const std::size_t end = std::min(text.find('`', at + 1), text.size());
      result += "\\text{" + escaped(text.substr(at + 1, end - at - 1)) + "}";
      at = end + 1;
    } else if (is_name({c}) && c != '.') {
      const std::size_t start = at;
      while (at < text.size() && is_in_name(text[at])) ++at;
      const std::string name = text.substr(start, at - start);
      const char next = at < text.size() && (text[at] == '(' || text[at] == '[') ? text[at++] : ' ';
      if (next == ' ') result += symbol(name);
      if (next == '[') open("{" + symbol(name) + "}_{", "}");
      if (next != '(') continue;
      name == "sqrt"   ? open("\\sqrt{", "}")
      : name == "inv"  ? open("(", ")^{-1}")
      : name == "pinv" ? open("(", ")^{+}")
                       : open("\\operatorname{" + escaped(name) + "}(", ")");
    } else if (++at; c == '(' || c == '[') {
      open({c}, c == '(' ? ")" : "]");
    } else if ((c == ')' || c == ']') && !closers.empty()) {
      result += closers.back();
      closers.pop_back();
    } else {
      result += escaped({c}).size() == 1 ? std::string{c} : "\\text{" + escaped({c}) + "}";
    }
  }
  for (; !closers.empty(); closers.pop_back()) result += closers.back();
  return result;
}

}  // namespace

std::string latex(const std::string& marked) {
  std::string result = "\\begin{flushleft}\n";
  std::istringstream lines(marked);
  for (std::string line; std::getline(lines, line);) {
    result += line.starts_with("    ") ? "\\quad " : "";
    std::istringstream pieces(line.substr(std::min(line.find_first_not_of(' '), line.size())));
    for (std::string words, formula; std::getline(pieces, words, '\x01');) {
      result += words == "×" ? "${}\\times{}$" : escaped(words);
      if (std::getline(pieces, formula, '\x02')) result += "\\(" + typeset(formula) + "\\)";
    }
    result += "\\par\n";
  }
  return result + "\\end{flushleft}\n";
}

}  // namespace verify
