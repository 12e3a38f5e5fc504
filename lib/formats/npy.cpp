// NumPy's .npy format, versions 1 to 3 (numpy.lib.format).
#include <fmt/format.h>

#include <bit>
#include <charconv>
#include <cmath>

#include "parseval/formats/read.hpp"
#include "parseval/formats/text.hpp"
#include "parseval/matrix/exact.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

std::uint64_t word_of(std::string_view bytes, bool big_endian) {
  std::uint64_t word = 0;
  for (std::size_t k = 0; k < bytes.size(); ++k)
    word = word << 8 | static_cast<unsigned char>(bytes[big_endian ? k : bytes.size() - 1 - k]);
  return word;
}

std::string_view take(std::string_view& bytes, std::size_t count) {
  if (bytes.size() < count) throw Invalid("the file ends inside its header");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

/// The header, a Python dictionary, from the value of `key` on.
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
  if (shape.size() > 2) throw Invalid(fmt::format("it has {} axes, and a matrix has two", shape.size()));
  shape.resize(2, 1);
  return shape;
}

struct ElementType {
  explicit ElementType(std::string_view text) {
    const std::string_view code = text.substr(0, text.find_first_of("'\"", 1) + 1);
    const bool well_formed =
        code.size() == 5 && std::string_view("<>|").find(code[1]) != std::string_view::npos;
    if (code.size() > 2 && code[2] == 'c')
      throw Invalid("the entries are complex, and Parseval has real numbers only");
    if (well_formed) {
      big_endian = code[1] == '>';
      kind = code[2];
      bytes = code[3] - '0';
    }
    const bool whole = (kind == 'i' || kind == 'u' || (kind == 'b' && bytes == 1)) && bytes > 0 &&
                       bytes <= 8 && std::has_single_bit(static_cast<unsigned>(bytes));
    if (!whole && (kind != 'f' || (bytes != 4 && bytes != 8))) {
      throw Invalid(fmt::format("its type {} is not float32, float64 or an integer",
                                text.substr(0, std::min<std::size_t>(20, text.find(',')))));
    }
  }

  /// The element is the returned integer times 2^exponent.
  Integer decode(std::string_view element, int& exponent) const {
    const std::uint64_t word = word_of(element, big_endian);
    const Index spare = 64 - 8 * bytes;
    if (kind == 'i') return static_cast<Index>(word << spare) >> spare;
    if (kind == 'b') return word != 0 ? 1 : 0;  // To NumPy, any other byte than zero is True.
    if (kind != 'f') return Integer::from(fmpz_set_ui, word);
    const double value =
        bytes == 8 ? std::bit_cast<double>(word) : std::bit_cast<float>(static_cast<std::uint32_t>(word));
    if (!std::isfinite(value)) throw NotFinite();
    if (value == 0) return 0;
    const auto mantissa = static_cast<Index>(std::ldexp(std::frexp(value, &exponent), 53));
    const int zeros = std::countr_zero(static_cast<std::uint64_t>(mantissa));
    exponent += zeros - 53;
    return mantissa >> zeros;
  }

  bool big_endian = false;
  char kind = 0;
  Index bytes = 0;
};

}  // namespace

Matrix read_npy(std::string_view bytes) {
  if (!bytes.starts_with("\x93NUMPY")) throw Invalid("it does not start as a .npy file does");
  const int version = static_cast<unsigned char>(take(bytes, 8)[6]);
  if (version < 1 || version > 3)
    throw Invalid(fmt::format("it has format version {}, and versions 1 to 3 are known", version));
  const std::size_t header_size = word_of(take(bytes, version == 1 ? 2 : 4), false);
  const std::string_view header = take(bytes, header_size);

  const ElementType type(value_of_key(header, "descr"));
  const std::string_view order = value_of_key(header, "fortran_order");
  const bool by_columns = order.starts_with("True");
  if (!by_columns && !order.starts_with("False"))
    throw Invalid("its fortran_order is neither True nor False");
  const std::vector<Index> shape = shape_of(value_of_key(header, "shape"));
  const Index rows = shape[0];
  const Index cols = shape[1];
  if (static_cast<Index>(bytes.size()) != rows * cols * type.bytes) {
    throw Invalid(fmt::format("a {}×{} array needs {} bytes of data, and the file has {}", rows, cols,
                              rows * cols * type.bytes, bytes.size()));
  }

  auto grid = Grid<Integer>::unset(rows, cols);
  std::vector<int> exponents(grid.values.size());
  for (Index at = 0; at < grid.stored(); ++at) {
    const Index place = by_columns ? at % cols * rows + at / cols : at;
    try {
      grid.values[at] = type.decode(bytes.substr(place * type.bytes, type.bytes), exponents[at]);
    } catch (const NotFinite&) {
      throw Invalid(fmt::format("its entry [{}, {}] is NaN or infinite", at / cols + 1, at % cols + 1));
    }
  }
  const int lowest = exponents.empty() ? 0 : *std::min_element(exponents.begin(), exponents.end());
  for (Index at = 0; at < grid.stored(); ++at) grid.values[at] = grid.values[at] << (exponents[at] - lowest);
  return exact_matrix(std::move(grid), dyadic(1, lowest));
}

}  // namespace parseval
