// NumPy's .npy format, versions 1 to 3 (numpy.lib.format).
#include <fmt/format.h>

#include <bit>
#include <charconv>

#include "parseval/formats/binary.hpp"
#include "parseval/formats/text.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

using Kind = BinaryArray::Kind;

std::string_view take(std::string_view& bytes, std::size_t count) {
  if (bytes.size() < count) throw Invalid("the file ends inside its header");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

/// A Python dictionary. It leaves the data in `bytes`.
std::string_view take_header(std::string_view& bytes) {
  if (!bytes.starts_with("\x93NUMPY")) throw Invalid("it does not start as a .npy file does");
  const int version = static_cast<unsigned char>(take(bytes, 8)[6]);
  if (version < 1 || version > 3)
    throw Invalid(fmt::format("it has format version {}, and versions 1 to 3 are known", version));
  const Index width = version == 1 ? 2 : 4;
  const BinaryArray size{.kind = Kind::unsigned_whole, .element_bytes = width, .bytes = take(bytes, width)};
  return take(bytes, size.index_at(0, 0, Arithmetic::unlimited));
}

/// The header from the value of `key` on.
std::string_view value_of_key(std::string_view header, std::string_view key) {
  const auto colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) throw Invalid(fmt::format("its header has no '{}'", key));
  return trimmed(header.substr(colon + 1));
}

std::vector<Index> shape_of(std::string_view text) {
  const auto close = text.find(')');
  if (!text.starts_with('(') || close == std::string_view::npos)
    throw Invalid("its header has no readable shape");
  std::vector<Index> shape;
  for (text = trimmed(text.substr(1, close - 1)); !text.empty(); text = trimmed(text)) {
    Index size = 0;
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), size);
    if (parsed.ec != std::errc() || size < 0 || size > limits::dimension) {
      throw Invalid(fmt::format("its shape must be whole numbers up to the limit of {}", limits::dimension));
    }
    shape.push_back(size);
    text.remove_prefix(parsed.ptr - text.data());
    if (text.starts_with('L')) text.remove_prefix(1);  // As Python 2 wrote long integers.
    if (text = trimmed(text); text.starts_with(',')) text.remove_prefix(1);
  }
  return shape;
}

/// From a code such as '<f8'.
BinaryArray array_of_type(std::string_view text) {
  const std::string_view code = text.substr(0, text.find_first_of("'\"", 1) + 1);
  if (code.size() > 2 && code[2] == 'c')
    throw Invalid("the entries are complex, and Parseval has real numbers only");
  constexpr std::string_view kinds = "fiub";  // In the order of Kind.
  if (code.size() == 5 && std::string_view("<>|").find(code[1]) != std::string_view::npos &&
      kinds.find(code[2]) != std::string_view::npos) {
    const auto kind = static_cast<Kind>(kinds.find(code[2]));
    const std::string_view widths = kind == Kind::floating ? "248" : kind == Kind::boolean ? "1" : "1248";
    if (widths.find(code[3]) != std::string_view::npos) return {kind, code[3] - '0', code[1] == '>'};
  }
  throw Invalid(fmt::format("its type {} is not float16, float32, float64 or an integer",
                            text.substr(0, std::min<std::size_t>(20, text.find(',')))));
}

}  // namespace

BinaryArray npy_array(std::string_view bytes) {
  const std::string_view header = take_header(bytes);
  BinaryArray array = array_of_type(value_of_key(header, "descr"));
  const std::string_view order = value_of_key(header, "fortran_order");
  array.by_columns = order.starts_with("True");
  if (!array.by_columns && !order.starts_with("False"))
    throw Invalid("its fortran_order is neither True nor False");
  array.shape = shape_of(value_of_key(header, "shape"));
  auto needed = static_cast<double>(array.element_bytes);
  for (const Index size : array.shape) needed *= static_cast<double>(size);
  if (static_cast<double>(bytes.size()) != needed)
    throw Invalid(
        fmt::format("its shape needs {:.0f} bytes of data, and the file has {}", needed, bytes.size()));
  array.bytes = bytes;
  return array;
}

// It is in bytes or in UTF-32.
std::string npy_word(std::string_view bytes) {
  take_header(bytes);
  std::string word(bytes.substr(0, 80));
  std::erase(word, '\0');
  return word;
}

}  // namespace parseval
