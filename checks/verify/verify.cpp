#include <cmath>

#include "verify.hpp"
#include "work.hpp"

namespace verify {
namespace {

/// With no recursion, and before anything that has some.
void require_shallow(const Json& certificate) {
  for (std::vector<std::pair<const Json*, int>> open{{&certificate, 0}}; !open.empty();) {
    const auto [value, depth] = open.back();
    open.pop_back();
    if (depth > 1000) throw Unreadable("it is nested past the limit of 1,000 levels");
    for (auto part = value->begin(); value->is_structured() && part != value->end(); ++part) {
      if (part->is_structured()) open.emplace_back(&*part, depth + 1);
    }
  }
}

}  // namespace

Result check_certificate(const std::string& content, bool unlimited) {
  try {
    const Json certificate = Json::parse(content);
    require_shallow(certificate);
    if (certificate.at("format") != "parseval-certificate") throw Unreadable("it is no Parseval certificate");
    const Json& kind = certificate.at("kind");
    if (certificate.at("version") != (kind == "induction" ? 2 : 1)) {
      throw Unreadable("it has version " + shown(certificate.at("version").dump().substr(0, 20)) +
                       ", and this checker knows version 1, and version 2 for the kind induction");
    }
    // A matrix of n² entries takes n³ operations to check.
    const auto bytes = static_cast<double>(content.size());
    const bool of_numbers = kind == "definiteness";
    work_left = (unlimited ? INFINITY : 6e9) + (of_numbers ? 100 * bytes * std::sqrt(bytes) : 1e4 * bytes);
    if (!of_numbers && kind != "proof" && kind != "induction")
      throw Unreadable("its kind is none of proof, induction and definiteness");
    const std::string marked = (of_numbers        ? check_definiteness
                                : kind == "proof" ? check_proof
                                                  : check_induction)(certificate);
    return {Status::valid, plain(marked), latex(marked)};
  } catch (const Invalid& error) {
    return {Status::invalid, std::string("  ") + error.what() + "\n"};
  } catch (const Unreadable& error) {
    return {Status::unreadable, std::string("  ") + error.what() + "\n"};
  } catch (const std::exception& error) {  // The JSON reader's messages quote the text.
    return {Status::unreadable, "  " + shown(std::string(error.what()).substr(0, 300)) + "\n"};
  }
}

}  // namespace verify
