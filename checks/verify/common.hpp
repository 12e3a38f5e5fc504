#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <nlohmann/json.hpp>

namespace verify {

using Json = nlohmann::json;
using Whole =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;
using Fraction =
    boost::multiprecision::number<boost::multiprecision::cpp_rational_backend, boost::multiprecision::et_off>;

/// It can be read, and proves nothing.
struct Invalid : std::runtime_error {
  using std::runtime_error::runtime_error;
};
struct Unreadable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline void require(bool condition, const std::string& otherwise) {
  if (!condition) throw Invalid(otherwise);
}

inline const Json& list(const Json& value) {
  if (!value.is_array()) throw Unreadable("a list is expected");
  return value;
}

/// From a number in 1..count to a position.
inline std::size_t position(const Json& number, std::size_t count, const std::string& what) {
  if (!number.is_number_integer()) throw Unreadable(what + " must be a whole number");
  require(number >= 1 && number <= count, what + " is out of range");
  return number.get<std::size_t>() - 1;
}

/// A certificate's own text, fit to print: on one line, with no sign that could pass for an operator, and
/// with none of the checker's words standing free. The rest appears as \u escapes.
std::string shown(const std::string& text);
/// The same for the pieces of one formula, between marks that plain() removes and latex() reads.
template <class... Pieces>
std::string math(const Pieces&... pieces) {
  return ('\x01' + ... + shown(pieces)) + '\x02';
}
std::string plain(std::string marked);
std::string latex(const std::string& marked);
/// The same in quotes, and cut short, for a complaint.
std::string in_quotes(const std::string& text);

/// Each returns what it has established, or throws.
std::string check_proof(const Json& certificate);
std::string check_induction(const Json& certificate);
std::string check_definiteness(const Json& certificate);

}  // namespace verify
