#include "checks/report/json.hpp"

#include <nlohmann/json.hpp>

#include "checks/report/trouble.hpp"

namespace parseval {
namespace {

using Json = nlohmann::ordered_json;

// Each struct lists its fields once, for both directions.
#define PARSEVAL_FIELD(name) visit(#name, x.name);
#define PARSEVAL_FIELDS(Type, ...)                                         \
  void fields(std::same_as<Type> auto& x, auto visit) {                    \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(PARSEVAL_FIELD, __VA_ARGS__)) \
  }
PARSEVAL_FIELDS(Problem, position, cause, excerpt)
PARSEVAL_FIELDS(Mismatch, instance, entry, left, right)
PARSEVAL_FIELDS(Residual, worst, at, tolerance, absolute, scale, scale_of)
PARSEVAL_FIELDS(NamedValue, name, value, shown)
PARSEVAL_FIELDS(Search, trials, counted, undefined, conditions, least_slack)
PARSEVAL_FIELDS(AuditedSteps, step, checked_through)
PARSEVAL_FIELDS(ProofOutline, provisos, statement, invariants, premises)
PARSEVAL_FIELDS(Layer, kind, name, x, y, upper)
PARSEVAL_FIELDS(Frame, setting, layers)
PARSEVAL_FIELDS(Figure, x_label, y_label, logarithmic, equal_scales, controls, frames)
PARSEVAL_FIELDS(Finding, arithmetic, verdict, strength, summary, details, problem, mismatch, residual,
                diagnosis, confirmation, search, audit, proof, counterexample, figure, certificate_covers,
                counterexample_case, certificate, pending)
PARSEVAL_FIELDS(ItemResult, label, kind, verdict, statement, position, headline, findings, values,
                definitions)

template <class T>
concept HasFields = requires(T& x) {
  fields(x, [](const char*, auto&) {});
};

/// Empty texts and lists, and absent values, are left out.
template <class T>
Json written(T& x) {
  if constexpr (std::is_same_v<T, Verdict>) {
    return name_of(x);
  } else if constexpr (HasFields<T>) {
    Json object = Json::object();
    fields(x, [&](const char* name, auto& field) {
      Json value = written(field);
      const bool blank = value.is_string() ? value.get_ref<std::string&>().empty() : value.empty();
      if (!blank || std::string_view(name) == "label") object[name] = std::move(value);
    });
    return object;
  } else if constexpr (requires { x.has_value(); }) {
    return x ? written(*x) : Json();
  } else if constexpr (requires { x.emplace_back(); }) {
    Json list = Json::array();
    for (auto& item : x) list.push_back(written(item));
    return list;
  } else {
    return x;
  }
}

template <class T>
void read(const Json& json, T& x) {
  if constexpr (std::is_same_v<T, Verdict>) {
    for (const Verdict known : {Verdict::pass, Verdict::undecided, Verdict::fail, Verdict::error}) {
      if (json.get<std::string>() == name_of(known)) x = known;
    }
  } else if constexpr (HasFields<T>) {
    fields(x, [&](const char* name, auto& field) {
      if (json.contains(name)) read(json.at(name), field);
    });
  } else if constexpr (requires { x.has_value(); }) {
    read(json, x.emplace());
  } else if constexpr (requires { x.emplace_back(); }) {
    for (const Json& item : json) read(item, x.emplace_back());
  } else {
    json.get_to(x);
  }
}

std::string text_of(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace

std::string json_report(const std::vector<CaseResult>& cases) {
  const Tally tally(cases);
  Json report{{"format", 1},
              {"summary",
               {{"pass", tally.passed},
                {"fail", tally.failed},
                {"undecided", tally.undecided},
                {"error", tally.errors}}},
              {"cases", Json::array()}};
  for (CaseResult result : cases) {
    Json entry{{"path", result.path},
               {"title", result.title},
               {"notes", result.notes},
               {"verdict", name_of(result.verdict())},
               {"problems", written(result.problems)},
               {"claims", Json::array()},
               {"displays", Json::array()}};
    for (ItemResult& item : result.items) {
      for (Finding& finding : item.findings) {  // These have files of their own.
        finding.figure.reset();
        finding.certificate.clear();
        finding.counterexample_case.clear();
      }
      entry[item.is_claim() ? "claims" : "displays"].push_back(written(item));
    }
    report["cases"].push_back(std::move(entry));
  }
  return text_of(report, 1);
}

bool is_json_report(const std::string& content) {
  if (!content.starts_with("{\n \"format\": 1,\n \"summary\": {\n  \"pass\": ")) return false;
  const Json report = Json::parse(content, nullptr, false);
  return report.is_object() && report.size() == 3 && report.contains("cases") &&
         text_of(report, 1) == content;
}

std::string json_claims(const std::vector<CaseResult>& cases) {
  Json claims = Json::array();
  for (const CaseResult& result : cases) {
    for (const ItemResult& item : result.items) {
      const SourceLine where(item.position, result.path);
      if (item.is_claim())
        claims.push_back({{"label", item.label}, {"file", where.file}, {"line", std::stoll(where.line)}});
    }
  }
  return text_of(claims, -1);
}

std::string json_audit(const Audit& audit, Verdict verdict) {
  Json report{{"audit", 1},
              {"verdict", name_of(verdict)},
              {"step", audit.step ? Json(*audit.step) : Json()},
              {"checked_through", audit.checked_through},
              {"steps", audit.steps},
              {"reason", audit.reason()},
              {"misses", Json::array()},
              {"allowances", Json::array()}};
  for (const auto [miss, allowance] : audit.measures) {
    report["misses"].push_back(miss);
    report["allowances"].push_back(allowance);
  }
  return text_of(report, -1);
}

bool is_json_audit(const std::string& content) {
  return content.starts_with("{\"audit\":1,\"verdict\":") &&
         text_of(Json::parse(content, nullptr, false), -1) == content;
}

std::string encode(const ItemResult& item) {
  ItemResult copy = item;
  return text_of(written(copy), -1);
}

ItemResult decode(std::string_view line) {
  ItemResult item;
  read(Json::parse(line), item);
  return item;
}

std::string json_list(const std::vector<std::string>& texts) {
  return Json(texts).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string json_values(const std::vector<std::pair<std::string, Table>>& values) {
  Json all = Json::array();
  for (const auto& [instance, table] : values) {
    const Json value = table.size() == 1 && table[0].size() == 1
                           ? Json(table[0][0])
                           : Json(Json::array_t(table.begin(), table.end()));
    if (instance.empty()) return text_of(value, -1);
    all.push_back({{"instance", instance}, {"value", value}});
  }
  return text_of(all, -1);
}

}  // namespace parseval
