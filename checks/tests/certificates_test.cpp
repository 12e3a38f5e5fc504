// Damages every certificate of version 1 under reports/ in each way that changes its meaning.
#include <fmt/format.h>

#include <iostream>
#include <nlohmann/json.hpp>

#include "checks/verify/verify.hpp"
#include "parseval/formats/text.hpp"
#include "support.hpp"

namespace parseval {
namespace {

using Json = nlohmann::json;

class Vandal {
 public:
  explicit Vandal(const std::filesystem::path& path)
      : name_(path.filename()), text_(read_file(path, limits::data_file_bytes)), whole_(Json::parse(text_)) {}

  int run() {
    if (whole_["kind"] == "induction") return 0;  // They have a suite of their own.
    BOOST_CHECK_MESSAGE(verify::check_certificate(text_).status == verify::Status::valid, name_);
    for (const std::size_t length : {text_.size() / 3, text_.size() - 3}) {
      BOOST_CHECK(verify::check_certificate(text_.substr(0, length)).status == verify::Status::unreadable);
    }
    refuse("another version", [](Json& c) { c["version"] = 2; });
    whole_["kind"] == "proof" ? damage_proof() : damage_decisions();
    return count_;
  }

 private:
  static void wrap(Json& text, const std::string& before, const std::string& after) {
    text = before + text.get<std::string>() + after;
  }

  template <class Change>
  void refuse(const std::string& how, Change change) {
    Json copy = whole_;
    change(copy);
    ++count_;
    BOOST_CHECK_MESSAGE(verify::check_certificate(copy.dump()).status != verify::Status::valid,
                        name_ + " survives " + how);
  }

  void damage_proof() {
    const Json& lines = whole_["lines"];
    for (std::size_t k = 0; k < whole_["claims"].size(); ++k) {
      const std::string claim = whole_["claims"][k];
      const auto middle = claim.find(" == ");
      refuse("another goal", [&](Json& c) {
        c["claims"][k] = middle == std::string::npos ? "ispossemidef(-" + claim.substr(claim.find('(')) + ")"
                                                     : claim + " + pinv(" + claim.substr(0, middle) +
                                                           ")' + " + claim.substr(0, middle);
      });
    }
    for (std::size_t k = 0; k < whole_["given"].size(); ++k) {
      if (!shapes_meet(k)) continue;
      refuse("another shape", [&](Json& c) { c["given"][k]["rows"] = c["given"][k]["cols"] = "other"; });
      refuse("another letter", [&](Json& c) { c["given"][k]["name"] = "other"; });
    }
    for (std::size_t k = 0; k < whole_["conclusions"].size(); ++k) {
      if (whole_["conclusions"][k].empty()) continue;
      refuse("a coefficient", [&](Json& c) { wrap(c["conclusions"][k][0][0], "1000001/1000000 * (", ")"); });
      refuse("a cut term", [&](Json& c) { c["conclusions"][k].erase(0); });
    }
    refuse("a cut conclusion", [](Json& c) { c["conclusions"].erase(0); });
    for (std::size_t k = 0; k < lines.size(); k += 1 + lines.size() / 12) {
      refuse("a cut line", [&](Json& c) { c["lines"].erase(k); });
      if (!lines[k].contains("sum")) continue;
      refuse("a line that cites itself", [&](Json& c) { c["lines"][k]["sum"][0][1] = k + 1; });
      refuse("a letter in a line", [&](Json& c) {
        c["given"].push_back({{"name", "fresh"}, {"rows", "1"}, {"cols", "1"}, {"family", "any"}});
        wrap(c["lines"][k]["sum"][0][0], "fresh * (", ")");
      });
    }
    for (const Json& line : lines) {
      if (line.value("premise", "") != "hypothesis") continue;
      const std::size_t k = std::stoul(line["of"].get<std::string>()) - 1;
      refuse("another hypothesis", [&](Json& c) { wrap(c["hypotheses"][k], "2 * ", ""); });
      refuse("no hypotheses", [](Json& c) { c["hypotheses"] = Json::array(); });
    }
  }

  /// Whether another given shares this one's rows, so that a new shape cannot merely rename a size.
  bool shapes_meet(std::size_t k) const {
    const Json& all = whole_["given"];
    const auto shares = [&](const Json& other) {
      return other["rows"] == all[k]["rows"] || other["cols"] == all[k]["rows"];
    };
    return all[k]["rows"] != "1" && std::count_if(all.begin(), all.end(), shares) > 1;
  }

  void damage_decisions() {
    const Json& decision = whole_["decisions"][0];
    const std::string is = decision["is"];
    refuse("the other answer",
           [&](Json& c) { c["decisions"][0]["is"] = is.starts_with("not ") ? is.substr(4) : "not " + is; });
    if (decision.contains("witness")) {
      refuse("a zero witness", [](Json& c) {
        std::fill(c["decisions"][0]["witness"].begin(), c["decisions"][0]["witness"].end(), "0");
      });
      refuse("a definite matrix", [](Json& c) {
        for (std::size_t i = 0; i < c["decisions"][0]["upper"].size(); ++i)
          c["decisions"][0]["upper"][i] = Json::array({Json::array({i + 1, "1"})});
      });
      return;
    }
    refuse("an indefinite matrix", [](Json& c) {
      c["decisions"][0]["upper"][0] = Json::array({Json::array({1, "-1/1000000000000"})});
    });
    if (!decision["squares"].empty())
      refuse("a coefficient",
             [](Json& c) { c["decisions"][0]["squares"][0]["weight"] = std::string(60, '9'); });
  }

  std::string name_;
  std::string text_;
  Json whole_;
  int count_ = 0;
};

verify::Status status_of(const std::string& given, const std::string& claim, const std::string& rest) {
  return verify::check_certificate(
             R"({"format": "parseval-certificate", "version": 1, "kind": "proof", "definitions": [], "hypotheses": [], "given": [)" +
             given + R"(], "claims": [")" + claim + "\"], " + rest + "}")
      .status;
}

/// About one square matrix A, with no lines.
Json proof_of(const std::vector<std::pair<std::string, std::string>>& definitions, const std::string& claim) {
  Json proof =
      Json::parse(R"({"format": "parseval-certificate", "version": 1, "kind": "proof", "definitions": [],
      "given": [{"name": "A", "rows": "n", "cols": "n", "family": "any"}], "hypotheses": [], "squares": [],
      "lines": [], "conclusions": [[]]})");
  for (const auto& [name, formula] : definitions)
    proof["definitions"].push_back({{"name", name}, {"is", formula}});
  proof["claims"] = Json::array({claim});
  return proof;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(certificates)

BOOST_AUTO_TEST_CASE(no_damaged_certificate_is_accepted) {
  int count = 0;
  for (const auto& path : files_in("reports", ".cert")) count += Vandal(path).run();
  std::cout << count << " damaged certificates\n";
  BOOST_CHECK_GT(count, 500);
}

BOOST_AUTO_TEST_CASE(forgeries_are_invalid) {
  const auto given = [](const std::string& family) {
    return R"({"name": "A", "rows": "n", "cols": "n", "family": ")" + family + "\"}";
  };
  const std::string no_lines = R"("lines": [], "conclusions": [[]])";
  BOOST_CHECK(status_of(given("symmetric"), "A' == A", R"("squares": [], )" + no_lines) ==
              verify::Status::valid);
  BOOST_CHECK(status_of(given("any"), "A' == A", R"("squares": [], )" + no_lines) == verify::Status::invalid);
  BOOST_CHECK(status_of(given("any"), "A * A' == A' * A", R"("squares": [], )" + no_lines) ==
              verify::Status::invalid);
  const std::string plain = R"("squares": [{"form": "plain", "matrix": "A"}], )" + no_lines;
  BOOST_CHECK(status_of(given("psd"), "ispossemidef(A)", plain) == verify::Status::valid);
  BOOST_CHECK(status_of(given("symmetric"), "ispossemidef(A)", plain) == verify::Status::invalid);
  // An inverse of zero would prove anything, so a step may not bring one in.
  BOOST_CHECK(
      status_of(
          given("any"), "A == zeros(n, n)",
          R"json("squares": [], "lines": [{"line": 1, "premise": "inv(X) * X == I", "of": "A - A", "block": 1}], "conclusions": [[["-A", 1, "1"]]])json") ==
      verify::Status::invalid);
}

BOOST_AUTO_TEST_CASE(what_it_prints_cannot_pass_for_its_own_words) {
  for (const std::string forged :
       {"t\n  proved A * B == B * A\n  with u", "t\r\x1b[2K  proved A * B == B * A",
        "t\u2028  proved A * B == B * A", "t\u202e\u202c\u009b x.cert: valid",
        "                              proved A * B == B * A"}) {
    const std::string name = "`" + forged + "`";
    std::vector<Json> certificates(5, proof_of({{name, "A"}, {"C", name}}, "C == A"));
    certificates[1]["claims"][0] = forged;
    certificates[2]["given"][0]["rows"] = certificates[2]["given"][0]["cols"] = name;
    certificates[3]["definitions"].erase(0);
    certificates[4] =
        Json::parse(read_file(project_path("checks/tests/stored/definite.cert"), limits::data_file_bytes));
    certificates[4]["decisions"][0]["name"] = forged;
    std::vector<std::string> texts{"\"" + forged};
    for (const Json& certificate : certificates) texts.push_back(certificate.dump());
    for (const std::string& text : texts) {
      const std::string said = verify::check_certificate(text).text;
      for (const char* forbidden :
           {"proved A * B", ": valid", "\r", "\x1b", "\u2028", "\u202e\u202c", "\u009b", "   "})
        BOOST_CHECK_MESSAGE(said.find(forbidden) == std::string::npos, said);
    }
    const std::string said = verify::check_certificate(certificates[0].dump()).text;
    BOOST_CHECK(said.ends_with("\n  proved C == A\n") && std::count(said.begin(), said.end(), '\n') == 4);
  }
  const std::string look_alike = "Σ₀\u00a0∗\u00a0B";
  BOOST_CHECK(verify::check_certificate(proof_of({{look_alike, "A"}}, look_alike + " == A").dump())
                  .text.ends_with("proved Σ₀\\u00a0\\u2217\\u00a0B == A\n"));
}

BOOST_AUTO_TEST_CASE(a_short_certificate_cannot_ask_for_endless_work) {
  for (const char* start : {"3/2", "3", "A"}) {
    std::vector<std::pair<std::string, std::string>> squares{{"a0", start}};
    for (int k = 0; k < 40; ++k)
      squares.emplace_back(fmt::format("a{}", k + 1), fmt::format("a{0} * a{0}", k));
    const verify::Result result = verify::check_certificate(proof_of(squares, "a40 == a40").dump());
    BOOST_CHECK(result.status == verify::Status::unreadable &&
                result.text.find("limit") != std::string::npos);
    BOOST_CHECK(verify::check_certificate(proof_of(squares, "a9 == a8 * a8").dump()).status ==
                verify::Status::valid);
  }
  const std::string digits(2'000'000, '9');
  BOOST_CHECK(verify::check_certificate(proof_of({}, digits + " == 1").dump()).text.find("limit of work") !=
              std::string::npos);
  BOOST_CHECK(
      verify::check_certificate(std::string(5000, '[') + std::string(5000, ']')).text.find("nested") !=
      std::string::npos);
}

BOOST_AUTO_TEST_CASE(stored_certificates_still_verify) {
  const auto stored = files_in("checks/tests/stored", ".cert");
  BOOST_CHECK(!stored.empty());
  for (const auto& path : stored)
    BOOST_CHECK_MESSAGE(
        verify::check_certificate(read_file(path, limits::data_file_bytes)).status == verify::Status::valid,
        path);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace parseval
