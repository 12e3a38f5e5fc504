#include "parseval/formats/text.hpp"

#include <fmt/format.h>

#include <cstring>
#include <fstream>

#include "parseval/numbers/outcome.hpp"

namespace parseval {

void require_size_within(std::uintmax_t bytes, Index most_bytes) {
  if (bytes > static_cast<std::uintmax_t>(most_bytes))
    throw Invalid(fmt::format("it is larger than the limit of {} MiB", most_bytes >> 20));
}

std::string read_file(const std::filesystem::path& path, Index most_bytes) {
  std::error_code error;
  const auto size = std::filesystem::file_size(path, error);
  if (error) throw Invalid(error == std::errc::not_supported ? "it is not a regular file" : error.message());
  require_size_within(size, most_bytes);
  std::string bytes(size, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(bytes.data(), static_cast<std::streamsize>(size))) throw Invalid(std::strerror(errno));
  return bytes;
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && (text.front() == ' ' || text.front() == '\t')) text.remove_prefix(1);
  while (!text.empty() && (text.back() == ' ' || text.back() == '\t')) text.remove_suffix(1);
  return text;
}

std::string_view first_line_end(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    if (byte > '\r' && byte < 0x80) continue;
    const std::string_view rest = text.substr(at);
    if (byte >= '\n' && byte <= '\r') return rest.substr(0, rest.starts_with("\r\n") ? 2 : 1);
    for (const std::string_view ending : {"\u0085", "\u2028", "\u2029"}) {
      if (rest.starts_with(ending)) return rest.substr(0, ending.size());
    }
  }
  return text.substr(text.size());
}

Lines::Lines(std::string_view text) : rest_(text) {
  if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
  if (rest_.find('\0') != std::string_view::npos)
    throw Invalid("it holds zero bytes, so it is not UTF-8 text; if it is UTF-16, save it as UTF-8");
}

std::optional<std::string_view> Lines::next() {
  if (rest_.empty()) return std::nullopt;
  ending_ = first_line_end(rest_);
  const std::string_view line(rest_.data(), ending_.data() - rest_.data());
  rest_.remove_prefix(line.size() + ending_.size());
  ++number_;
  return line;
}

void Lines::refuse(std::string_view cause) const { refuse_line(std::max<Index>(number_, 1), cause); }

void refuse_line(Index line, std::string_view cause) {
  throw Invalid(fmt::format("line {}: {}", line, cause));
}

std::optional<Decimal> decimal_in(std::string_view field, Index line) {
  try {
    if (auto value = parse_decimal(field)) return value;
    constexpr std::string_view minus = "−";
    std::string plain(field);
    for (int sign = 0; sign < 2; ++sign) {
      if (const auto at = plain.find(minus); at != std::string::npos) plain.replace(at, minus.size(), 1, '-');
    }
    return parse_decimal(plain);
  } catch (const Invalid& error) {
    refuse_line(line, error.what());
  }
}

bool is_non_finite(std::string_view field) {
  const std::string word =
      lowercase(field.substr(field.starts_with('-') || field.starts_with('+') ? 1 : 0, 40));
  return word == "nan" || word == "nan(ind)" || word == "inf" || word == "infinity";
}

std::string no_number_text(std::string_view field) {
  return fmt::format("\"{}\" is not a {}number", field.substr(0, 40), is_non_finite(field) ? "finite " : "");
}

Integer DecimalScale::integer(Decimal value) {
  const Index places = value.exponent - lowest_;
  if (places == 0 || is_zero(value.mantissa)) return std::move(value.mantissa);
  if (static_cast<Index>(powers_.size()) <= places) powers_.resize(places + 1);
  if (is_zero(powers_[places])) powers_[places] = power(10, places);
  return value.mantissa * powers_[places];
}

}  // namespace parseval
