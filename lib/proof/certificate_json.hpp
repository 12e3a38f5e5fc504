#pragma once

#include <nlohmann/json.hpp>

#include "parseval/proof/terms.hpp"

namespace parseval {

using CertificateJson = nlohmann::ordered_json;

inline CertificateJson new_certificate(const std::string& kind, const std::string& label, int version = 1) {
  return {{"format", "parseval-certificate"}, {"version", version}, {"kind", kind}, {"label", label}};
}

inline CertificateJson givens_json(const std::vector<Matrix>& letters) {
  constexpr std::array families{"any", "symmetric", "psd", "spd", "invertible"};
  CertificateJson all = CertificateJson::array();
  for (const Matrix& letter : letters) {
    all.push_back({{"name", term_of(letter).name},
                   {"rows", letter.height().text()},
                   {"cols", letter.width().text()},
                   {"family", families.at(static_cast<std::size_t>(term_of(letter).property))}});
  }
  return all;
}

/// One line for each field, and for each item of a list, so that it can be read and compared by line.
inline std::string certificate_text(const CertificateJson& certificate) {
  const auto compact = [](const CertificateJson& part) {
    return part.dump(-1, ' ', false, CertificateJson::error_handler_t::replace);
  };
  std::string text;
  for (const auto& field : certificate.items()) {
    text += (text.empty() ? "{\n \"" : ",\n \"") + field.key() + "\": ";
    if (!field.value().is_array() || field.value().empty()) {
      text += compact(field.value());
      continue;
    }
    for (const CertificateJson& item : field.value())
      text += (&item == &field.value().front() ? "[\n  " : ",\n  ") + compact(item);
    text += "\n ]";
  }
  return text + "\n}\n";
}

}  // namespace parseval
