#include "checks/decide/attempt/certify.hpp"

#include <fmt/format.h>

#include "checks/language/tokens.hpp"
#include "parseval/proof/definiteness_certificate.hpp"

namespace parseval {
namespace {

constexpr Index most_for_one_decision = Index{64} << 20;

}  // namespace

void certify(const DefinitenessLog& log, const std::string& label, Finding& finding) {
  DefinitenessCertificate certificate(label);
  Index certified = 0;
  for (const DefinitenessDecision& decision : log.latest) {
    const std::string name =
        compact_text(decision.where) +
        (log.count == 1 ? "" : fmt::format(", decision {} of {}", log.count - certified, log.count));
    if (!certificate.add(name, convert(decision.matrix, exact_arithmetic()), decision.wanted,
                         certified == 0 ? most_for_one_decision : log.most_bytes))
      break;
    ++certified;
  }
  if (certified > 0) finding.certificate = certificate.text();
  if (log.count > 0)
    finding.certificate_covers = fmt::format("{} of {} decisions of definiteness", certified, log.count);
}

}  // namespace parseval
