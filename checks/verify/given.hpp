// A letter that a theorem ranges over.
#pragma once

#include "algebra.hpp"

namespace verify {

struct Given {
  std::string name;
  Dimension rows, cols;
  std::string family;

  Given(std::string name, Dimension rows)
      : name(std::move(name)), rows(std::move(rows)), cols("1"), family("any") {}
  explicit Given(const Json& entry)
      : name(entry.at("name")), rows(entry.at("rows")), cols(entry.at("cols")), family(entry.at("family")) {
    require(family == "any" || ((is_symmetric() || family == "invertible") && rows == cols),
            in_quotes(name) + " has no such family");
  }

  bool is_symmetric() const { return family == "symmetric" || family == "psd" || family == "spd"; }
  bool is_invertible() const { return family == "spd" || family == "invertible"; }
  std::string printed() const {
    return "  for every " + (family == "any" ? "" : family + " ") + math(rows) + "×" + math(cols) +
           " real matrix " + math(name) + "\n";
  }
};

}  // namespace verify
