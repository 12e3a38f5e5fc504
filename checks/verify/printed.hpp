// The statement of a certificate of version 2, once it has been checked.
#pragma once

#include "given.hpp"

namespace verify {

/// "1 <= j" and "j <= n" become one chain.
inline std::string listed(const Json& texts) {
  std::vector<std::string> chains;
  for (const std::string text : texts) {
    const std::size_t sign = text.find(" <= ");
    const bool goes_on =
        !chains.empty() && sign != std::string::npos && chains.back().ends_with("= " + text.substr(0, sign));
    (goes_on ? chains.back() : chains.emplace_back()) += goes_on ? text.substr(sign) : text;
  }
  std::string all;
  for (const std::string& chain : chains) all += (all.empty() ? "" : ", ") + math(chain);
  return all;
}

inline std::string printed_statement(const Json& says) {
  if (says.size() == 2) return math(says[0], "(", says[1], ")");
  if (says[1] == "chol") return math(says[0], " == chol(", says[2], ").R");
  return math(says[0], " ", says[1], " ", says[2]);
}

inline std::string printed_definition(const Json& definition) {
  const std::string name = definition.at("name");
  const std::string index = definition.value("index", "");
  if (definition.contains("column")) {
    return "  with " + math(name) + " of the columns " + math(definition.at("column")) + " for " +
           math(index, " = 1..", definition.at("cols")) + "\n";
  }
  const std::string term = index.empty() ? name : name + "[" + index + "]";
  if (definition.contains("is")) return "  with " + math(term, " = ", definition.at("is")) + "\n";
  std::string text;
  for (const Json& one : definition.at("cases")) {
    text += (text.empty() ? "  with " : "    else ") + math(term, " = ", one.at("is")) +
            (one.at("if").empty() ? "" : " if " + listed(one.at("if"))) + "\n";
  }
  return text;
}

inline std::string printed_vocabulary(const Json& certificate) {
  std::string text =
      certificate.at("sizes").empty() ? "" : "  for all sizes " + listed(certificate.at("sizes")) + "\n";
  for (const Json& given : certificate.at("given")) text += Given(given).printed();
  for (const Json& definition : certificate.at("definitions")) text += printed_definition(definition);
  return text;
}

inline std::string printed_theorem(const Json& theorem, bool is_defined) {
  std::string text = "  for all whole numbers" +
                     (theorem.at("if").empty() ? "" : " with " + listed(theorem.at("if"))) + "\n";
  for (const Json& hypothesis : theorem.at("assuming")) {
    text += "    assuming " + printed_statement(hypothesis.at("says")) +
            (hypothesis.at("for").empty() ? "" : " for all " + listed(hypothesis.at("for"))) +
            (hypothesis.at("if").empty()
                 ? ""
                 : (hypothesis.at("for").empty() ? " if " : " with ") + listed(hypothesis.at("if"))) +
            "\n";
  }
  return text + "    proved " + printed_statement(theorem.at("says")) +
         (is_defined ? "\n" : " wherever its terms are defined\n");
}

}  // namespace verify
