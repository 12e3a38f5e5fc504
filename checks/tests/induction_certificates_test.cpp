// Certificates of version 2: damaged ones, and for each rule a forgery beside its honest twin.
#include <fmt/format.h>

#include <iostream>
#include <nlohmann/json.hpp>

#include "checks/verify/verify.hpp"
#include "parseval/formats/text.hpp"
#include "support.hpp"

namespace parseval {
namespace {

using Json = nlohmann::json;
using Pointer = Json::json_pointer;

bool is_valid(const Json& certificate) {
  return verify::check_certificate(certificate.dump()).status == verify::Status::valid;
}

/// The objects below `at` that have this key.
void find_objects(const Json& whole, const Pointer& at, const std::string& key, std::vector<Pointer>& found) {
  const Json& value = whole[at];
  if (value.is_object() && value.contains(key)) found.push_back(at);
  if (!value.is_structured()) return;
  for (const auto& part : value.items()) find_objects(whole, at / part.key(), key, found);
}

class InductionVandal {
 public:
  InductionVandal(std::string name, Json whole, std::map<std::string, int>& counts)
      : name_(std::move(name)), whole_(std::move(whole)), counts_(counts) {}

  void run() {
    BOOST_CHECK_MESSAGE(is_valid(whole_), name_);
    damage("a lost case", "split",
           [](Json& split) { return !std::exchange(split["else"], nullptr).is_null(); });
    damage("a case that is too wide", "split", [](Json& split) {
      const bool is_needed = split["then"].contains("lines") && !split["else"].is_null();
      split = Json(split["then"]);
      return is_needed && split["lines"].size() > 3;
    });
    damage("a narrower guard", "rank", [](Json& fact) {
      if (!fact["for"].empty()) fact["if"].push_back("1000 <= " + fact["for"][0].get<std::string>());
      return !fact["for"].empty();
    });
    damage("no order", "facts", [](Json& group) {
      for (Json& fact : group["facts"]) fact["rank"] = {"0"};
      return std::any_of(group["facts"].begin(), group["facts"].end(), [](const Json& fact) {
        return fact["proof"].dump().find("\"fact\":" + fact["number"].dump() + "}") != std::string::npos;
      });
    });
    damage("a unit taken on trust", "lines", [](Json& leaf) {
      Json& lines = leaf["lines"];
      if (lines.empty() || !lines.back().contains("times") || lines.back()["times"][1].size() != 1)
        return false;
      const Json unit = lines[lines.back()["times"][1][0].get<std::size_t>() - 1];
      lines.back()["times"] = {
          fmt::format("({}) * ({})", lines.back()["times"][0].get<std::string>(), unit.value("is", "1")),
          Json::array()};
      return true;
    });
    damage("a coefficient", "lines", [](Json& leaf) {
      if (leaf["lines"].empty() || leaf["lines"].back().value("sum", Json::array()).empty()) return false;
      Json& coefficient = leaf["lines"].back()["sum"][0][0];
      coefficient = "1000001/1000000 * (" + coefficient.get<std::string>() + ")";
      return true;
    });
    damage("another claim", "assuming", [](Json& theorem) {
      Json& says = theorem["says"];
      if (says.size() == 3 && says[1] == "==" && says[2] != "0")
        says[2] = "2 * (" + says[2].get<std::string>() + ")";
      return says.size() == 3 && says[1] == "==" && says[2] != "0";
    });
  }

 private:
  /// The first and the last of the objects with this key, where `change` says that it has done harm.
  template <class Change>
  void damage(const std::string& how, const std::string& key, Change change) {
    std::vector<Pointer> places;
    find_objects(whole_, Pointer("/theorems/0"), key, places);
    if (places.size() > 2) places = {places.front(), places.back()};
    for (const Pointer& place : places) {
      Json copy = whole_;
      if (!change(copy[place])) continue;
      ++counts_[how];
      BOOST_CHECK_MESSAGE(!is_valid(copy), name_ + " survives " + how + " at " + place.to_string());
    }
  }

  std::string name_;
  Json whole_;
  std::map<std::string, int>& counts_;
};

/// About a symmetric P, a semidefinite Q, a column x, a scalar t, and these sequences:
/// s is 0, 0, 0, …; late is the same but for 1 at index 7; and u[k] = 1 / (k − 3).
Json certificate_with(const std::string& theorem) {
  Json certificate = Json::parse(R"json({"format": "parseval-certificate", "version": 2, "kind": "induction",
    "sizes": ["n"], "indices": ["m"],
    "given": [{"name": "P", "rows": "n", "cols": "n", "family": "symmetric"}, {"name": "Q", "rows": "n", "cols": "n", "family": "psd"},
              {"name": "x", "rows": "n", "cols": "1", "family": "any"}, {"name": "t", "rows": "1", "cols": "1", "family": "any"}],
    "definitions": [
      {"name": "s", "index": "k", "rows": "1", "cols": "1", "cases": [{"if": ["k == 0"], "is": "0"}, {"if": [], "is": "s[k-1]"}]},
      {"name": "late", "index": "k", "rows": "1", "cols": "1",
       "cases": [{"if": ["k == 0"], "is": "0"}, {"if": ["k == 7"], "is": "1"}, {"if": [], "is": "late[k-1]"}]},
      {"name": "u", "index": "k", "rows": "1", "cols": "1", "cases": [{"if": [], "is": "1 / (k - 3)"}]},
      {"name": "V", "index": "k", "rows": "n", "cols": "n", "column": "k * x"}]})json");
  Json whole = Json::parse(theorem);
  whole.emplace("if", Json::array({"0 <= m", "1 <= n"}));
  whole.emplace("assuming", Json::array());
  certificate["theorems"] = Json::array({whole});
  return certificate;
}

/// `theorem` is valid, and is invalid for this reason once each `honest` in it is `forged`.
void refuse(const std::string& theorem, const std::string& honest, const std::string& forged,
            const std::string& reason) {
  const verify::Result good = verify::check_certificate(certificate_with(theorem).dump());
  BOOST_CHECK_MESSAGE(good.status == verify::Status::valid, theorem + good.text);
  std::string changed = theorem;
  for (std::size_t at = 0; (at = changed.find(honest, at)) != std::string::npos; at += forged.size())
    changed.replace(at, honest.size(), forged);
  const verify::Result bad = verify::check_certificate(certificate_with(changed).dump());
  BOOST_CHECK_MESSAGE(bad.status == verify::Status::invalid && bad.text.find(reason) != std::string::npos,
                      forged + " gave " + bad.text);
}

const char* const induction = R"({"says": ["s[m]", "==", "0"], "proof": {
  "facts": [{"number": 1, "for": ["j"], "if": ["0 <= j", "j <= m"], "says": ["s[j]", "==", "0"], "rank": ["j"], "proof": {
    "split": "1 <= j",
    "then": {"lines": [{"definition": "s", "at": "j"}, {"fact": 1, "at": ["j-1"]}, {"is": "s[j]", "sum": [["1", [1]], ["1", [2]]]}]},
    "else": {"lines": [{"definition": "s", "at": "0"}]}}}],
  "then": {"lines": [{"fact": 1, "at": ["m"]}]}}})";

}  // namespace

BOOST_AUTO_TEST_SUITE(induction_certificates)

BOOST_AUTO_TEST_CASE(no_damaged_one_is_accepted) {
  std::map<std::string, int> counts;
  for (const auto& path : files_in("reports", ".cert")) {
    Json whole = Json::parse(read_file(path, limits::data_file_bytes));
    if (whole["kind"] == "induction") InductionVandal(path.filename(), std::move(whole), counts).run();
  }
  BOOST_CHECK_EQUAL(counts.size(), 7);
  for (const auto& [how, count] : counts) {
    std::cout << count << " certificates with " << how << "\n";
    BOOST_CHECK_GT(count, 10);
  }
}

BOOST_AUTO_TEST_CASE(an_induction_needs_its_cases_its_guards_and_its_order) {
  refuse(induction, R"("split": "1 <= j")", R"("split": "0 <= j")", "not settled");
  refuse(induction, R"("split": "1 <= j")", R"("split": "2 <= j")", "is not its goal");
  refuse(induction, R"(["j-1"])", R"(["j"])", "before it is proved");
  refuse(induction, R"("rank": ["j"])", R"("rank": ["m"])", "before it is proved");
  refuse(induction, R"("0 <= j", )", "", "no lower bound");
  refuse(induction, R"("0 <= j")", R"("1 <= j")", "outside its bounds");
  refuse(induction, R"("at": ["m"])", R"("at": ["m+1"])", "outside its bounds");
  std::string late = induction;
  for (const std::string use : {"s[", "s\", \"at"}) {
    for (std::size_t at = 0; (at = late.find("\"" + use, at)) != std::string::npos;)
      late.replace(++at, 1, "late");
  }
  late.insert(1, R"("if": ["0 <= m", "m <= 6"],
      "assuming": [{"number": 2, "for": ["k"], "if": ["0 <= k", "k <= m"], "says": ["isdefined", "late[k]"]}], )");
  refuse(late, "m <= 6", "m <= 7", "not settled");
}

BOOST_AUTO_TEST_CASE(a_term_or_an_inverse_must_be_known_to_exist) {
  // u[m] says nothing of u[m−1], and 0 · inv(0) = 1 would prove anything.
  const std::string unit =
      R"({"says": ["u[m] - u[m] + (m - 3) * u[m]", "==", "1"], "proof": {"lines": [{"definition": "u", "at": "m"},
      {"premise": "inv(X) * X == I", "of": "m - 3"}, {"is": "(m - 3) * u[m] - 1", "sum": [["m - 3", [1]], ["1", [2]]]}]}})";
  refuse(unit, R"("at": "m")", R"("at": "m-1")", "may be undefined");
  refuse(unit, R"("of": "m - 3")", R"("of": "m - 4")", "may not exist");
  const std::string root =
      R"json({"says": ["isdefined", "sqrt(t * t)"], "proof": {"lines": [{"squares": [{"v": "t"}]},
      {"premise": "sqrt(X) >= 0", "of": "t * t", "since": 1}]}})json";
  refuse(root, "t * t", "t", "does not show");
  refuse(root, R"(, "since": 1)", "", "may not exist");
}

BOOST_AUTO_TEST_CASE(only_a_unit_cancels_and_only_a_square_has_a_sign) {
  const std::string cancelling =
      R"({"assuming": [{"number": 1, "for": [], "if": [], "says": ["t", "!=", "0"]},
      {"number": 2, "for": [], "if": [], "says": ["t * m", "==", "0"]}], "says": ["m", "==", "0"],
      "proof": {"lines": [{"fact": 1, "at": []}, {"fact": 2, "at": []}, {"is": "m", "times": ["1", [1]], "sum": [["1", [2]]]}]}})";
  refuse(cancelling, "!=", ">=", "is not its goal");
  refuse(cancelling, R"(["1", [1]])", R"(["t", []])", "is not its goal");
  const std::string form =
      R"({"says": ["x' * Q * x", ">=", "0"], "proof": {"lines": [{"family": "Q"}, {"squares": [{"v": "x", "P": 1}]}]}})";
  refuse(form, "Q", "P", "not given as semidefinite");
  refuse(form, ">=", ">", "is not its goal");
  const std::string traced =
      R"json({"assuming": [{"number": 1, "for": [], "if": [], "says": ["ispossemidef", "P"]}], "says": ["trace(Q * P)", ">=", "0"],
      "proof": {"lines": [{"family": "Q"}, {"fact": 1, "at": []}, {"traced": [1, 2]}]}})json";
  refuse(traced, "ispossemidef", "isdefined", "not known to be semidefinite");
  const std::string schwarz =
      R"json({"says": ["(x' * Q * x) * (x' * P * Q * P * x)", ">=", "(x' * Q * P * x)^2"],
      "proof": {"lines": [{"family": "Q"}, {"schwarz": ["x", "P * x"], "P": 1}]}})json";
  refuse(schwarz, ">=", "<=", "is not its goal");
  const std::string null =
      R"({"assuming": [{"number": 1, "for": [], "if": [], "says": ["x' * Q * x", "==", "0"]}], "says": ["Q * x", "==", "0"],
      "proof": {"lines": [{"family": "Q"}, {"fact": 1, "at": []}, {"null": "x", "P": 1, "since": 2}]}})";
  refuse(null, R"(["Q * x")", R"(["x")", "is not its goal");
  const std::string definite =
      R"json({"says": ["isposdef", "Q + eye(n)"], "proof": {"probe": "z", "number": 1, "symmetric": {"lines": []}, "then": {
      "lines": [{"family": "Q"}, {"fact": 1, "at": []}, {"squares": [{"v": "z", "P": 1}, {"v": "z", "w": "z"}], "since": 2}]}}})json";
  refuse(definite, R"("P": 1}, {"v": "z", "w": "z"})", R"("P": 1, "w": "z"}, {"v": "z"})", "may be zero");
  refuse(definite, "isposdef", "ispossemidef", "not known there");
  refuse(definite, R"("z")", R"("x")", "declared twice");
  const std::string roots = R"({"assuming": [{"number": 1, "for": [], "if": [], "says": ["t", ">=", "0"]},
      {"number": 2, "for": [], "if": [], "says": ["t * t", "==", "m * m"]}], "says": ["t", "==", "m"],
      "proof": {"lines": [{"fact": 1, "at": []}, {"bound": "0 <= m"}, {"fact": 2, "at": []}, {"roots": [1, 2], "since": 3}]}})";
  refuse(roots, ">=", "!=", "not negative");
  refuse(roots, "0 <= m", "1 <= m", "does not follow");
}

BOOST_AUTO_TEST_CASE(columns_and_bases_stay_inside_their_size) {
  const std::string column =
      R"json({"if": ["1 <= m", "m <= n"], "says": ["V * unit(n, m)", "==", "m * x"], "proof": {"lines": [{"column": "V", "at": "m"}]}})json";
  refuse(column, "m <= n", "m <= n+1", "outside its matrix");
  const std::string basis =
      R"json({"assuming": [{"number": 1, "for": ["k"], "if": ["1 <= k", "k <= n"], "says": ["unit(n, k)' * x", "==", "0"]}],
      "says": ["x", "==", "0"], "proof": {"basis": "unit(n, p)", "dual": "unit(n, q)", "indices": ["p", "q"],
      "triangle": {"lines": [{"coordinates": "orthogonal", "size": "n", "at": ["p", "q"]}]},
      "diagonal": {"lines": [{"coordinates": "length", "size": "n", "at": ["p", "q"]}, {"is": "unit(n, p)' * unit(n, q)", "sum": [["1", [1]], ["1", []]]}]},
      "then": {"lines": [{"fact": 1, "at": ["p"]}]}}})json";
  refuse(basis, "k <= n", "k <= n-1", "outside its bounds");
  refuse(basis, R"json("dual": "unit(n, q)")json", R"json("dual": "unit(n, p)")json", "is no index");
  refuse(basis, R"("length")", R"("orthogonal")", "outside its matrix");
}

BOOST_AUTO_TEST_CASE(a_factor_needs_its_triangle_its_diagonal_and_its_product) {
  const Json whole =
      Json::parse(read_file(project_path("checks/tests/stored/cholesky.cert"), limits::data_file_bytes));
  std::vector<Pointer> steps;
  find_objects(whole, Pointer(), "cholesky", steps);
  BOOST_REQUIRE_EQUAL(steps.size(), 1);
  for (const char* part : {"triangle", "diagonal", "product"}) {
    Json copy = whole;
    copy[steps[0]][part] = {{"lines", Json::array()}};
    BOOST_CHECK_MESSAGE(!is_valid(copy), part);
  }
}

BOOST_AUTO_TEST_CASE(a_sequence_is_symmetric_only_by_its_form) {
  Json certificate = certificate_with(R"({"says": ["M[m]'", "==", "M[m]"], "proof": {"lines": []}})");
  certificate["definitions"].push_back(
      Json::parse(R"({"name": "M", "index": "k", "rows": "n", "cols": "n", "symmetric": true,
      "cases": [{"if": ["k == 0"], "is": "P"}, {"if": [], "is": "Q * M[k-1] * Q"}]})"));
  BOOST_CHECK(is_valid(certificate));
  certificate["definitions"].back()["cases"][1]["is"] = "Q * M[k-1] * P";
  BOOST_CHECK(!is_valid(certificate));
}

BOOST_AUTO_TEST_CASE(latex_holds_no_command_of_the_certificate) {
  const std::string name = "`\\input{x}$%`";
  const Json proof = {{"format", "parseval-certificate"},
                      {"version", 1},
                      {"kind", "proof"},
                      {"given", {{{"name", "α₀"}, {"rows", "n"}, {"cols", "n"}, {"family", "any"}}}},
                      {"definitions", {{{"name", name}, {"is", "inv(α₀')"}}}},
                      {"hypotheses", Json::array()},
                      {"claims", {name + " == " + name}},
                      {"squares", Json::array()},
                      {"lines", Json::array()},
                      {"conclusions", {Json::array()}}};
  const std::string latex = verify::check_certificate(proof.dump()).latex;
  BOOST_CHECK_MESSAGE(latex.find(R"(\text{\textbackslash{}input\{x\}\$\%} = ({{\alpha}_0}{}^\top )^{-1})") !=
                          std::string::npos,
                      latex);
  BOOST_CHECK(latex.find("\\input") == std::string::npos);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
