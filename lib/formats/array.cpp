#include "parseval/formats/array.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cmath>
#include <cstring>

#include "parseval/matrix/exact.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

using Kind = BinaryArray::Kind;

std::uint64_t word_at(const BinaryArray& array, Index at) {
  const char* const element = array.bytes.data() + at * array.element_bytes;
  std::uint64_t word = 0;
  if (array.element_bytes == sizeof word && array.big_endian == (std::endian::native == std::endian::big)) {
    std::memcpy(&word, element, sizeof word);
    return word;
  }
  for (Index k = 0; k < array.element_bytes; ++k)
    word =
        word << 8 | static_cast<unsigned char>(element[array.big_endian ? k : array.element_bytes - 1 - k]);
  return word;
}

Integer whole_at(const BinaryArray& array, Index at) {
  const std::uint64_t word = word_at(array, at);
  const Index spare = 64 - 8 * array.element_bytes;
  if (array.kind == Kind::signed_whole) return static_cast<Index>(word << spare) >> spare;
  if (array.kind == Kind::boolean) return word != 0 ? 1 : 0;  // To NumPy, any other byte than zero is True.
  return Integer::from(fmpz_set_ui, word);
}

/// IEEE binary16: a sign, 5 bits of exponent and 10 of fraction.
double from_half(std::uint64_t word) {
  const int exponent = static_cast<int>(word >> 10 & 31);
  const auto fraction = static_cast<double>(word & 1023);
  const double size = exponent == 31  ? std::numeric_limits<double>::quiet_NaN()
                      : exponent == 0 ? std::ldexp(fraction, -24)
                                      : std::ldexp(1024 + fraction, exponent - 25);
  return word >> 15 != 0 ? -size : size;
}

double float_at(const BinaryArray& array, Index at) {
  const std::uint64_t word = word_at(array, at);
  return array.element_bytes == 8   ? std::bit_cast<double>(word)
         : array.element_bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(word))
                                    : from_half(word);
}

/// `build` makes a grid, given the function that reads an element.
template <class Build>
Contents contents_of(const BinaryArray& array, Build build) {
  if (array.kind != Kind::floating)
    return Contents(exact_matrix(build([&](Index at) { return whole_at(array, at); })));
  const int bits = array.element_bytes == 8 ? 53 : array.element_bytes == 4 ? 24 : 11;
  return {build([&](Index at) { return float_at(array, at); }), bits};
}

}  // namespace

Index BinaryArray::index_at(Index at, Index least, Index most) const {
  const auto index = kind != Kind::floating && at < size() ? whole_at(*this, at).small() : std::nullopt;
  if (!index || *index < least || *index > most)
    throw Invalid(fmt::format("a size or an index of its sparse matrix is not a whole number from {} to {}",
                              least, most));
  return *index;
}

Index BinaryArray::place_of(std::initializer_list<Index> indices) const {
  Index place = 0;
  for (std::size_t k = 0; k < indices.size(); ++k) {
    const std::size_t axis = by_columns ? indices.size() - 1 - k : k;
    place = place * shape[axis] + std::data(indices)[axis];
  }
  return place;
}

Contents dense_contents(const BinaryArray& array) {
  if (array.shape.size() > 2)
    throw Invalid(fmt::format("it has {} axes, and a matrix has two", array.shape.size()));
  const Index rows = array.shape.empty() ? 1 : array.shape[0];
  const Index cols = array.shape.size() < 2 ? 1 : array.shape[1];
  return contents_of(array, [&](auto element) {
    auto grid = Grid<decltype(element(0))>::unset(rows, cols);
    for (Index i = 0; i < rows; ++i) {
      for (Index j = 0; j < cols; ++j) grid(i, j) = element(array.by_columns ? j * rows + i : i * cols + j);
    }
    return grid;
  });
}

Contents sparse_contents(Index rows, Index cols, const BinaryArray& values, std::vector<Placement> places) {
  if (std::any_of(places.begin(), places.end(), [&](const Placement& p) { return p.at >= values.size(); }))
    throw Invalid("its sparse matrix has fewer values than places");
  const auto before = [](const Placement& p, const Placement& q) {
    return std::tie(p.row, p.col, p.at) < std::tie(q.row, q.col, q.at);
  };
  if (!std::is_sorted(places.begin(), places.end(), before)) std::sort(places.begin(), places.end(), before);
  return contents_of(values, [&](auto element) {
    GridBuilder<decltype(element(0))> grid(rows, cols, static_cast<double>(places.size()));
    for (auto next = places.begin(); next != places.end();) {
      const Placement first = *next;
      auto sum = element(first.at);
      while (++next != places.end() && next->row == first.row && next->col == first.col) {
        if (values.kind != Kind::boolean || is_zero(sum)) sum = sum + element(next->at);
      }
      grid.put(first.row, first.col, std::move(sum));
    }
    return grid.finish();
  });
}

std::vector<Placement> compressed_places(Index rows, Index cols, const BinaryArray& starts,
                                         const BinaryArray& indices) {
  if (starts.size() != rows + 1)
    throw Invalid("the starts of its sparse rows or columns do not fit its shape");
  std::vector<Placement> places;
  places.reserve(indices.size());
  Index at = starts.index_at(0, 0, 0);
  for (Index i = 0; i < rows; ++i) {
    for (const Index end = starts.index_at(i + 1, at, indices.size()); at < end; ++at)
      places.push_back({i, indices.index_at(at, 0, cols - 1), at});
  }
  return places;
}

std::vector<Placement> mirrored(std::vector<Placement> places) {
  for (Placement& place : places) std::swap(place.row, place.col);
  return places;
}

std::size_t choose_name(const std::vector<std::string>& names, const std::string& wanted) {
  if (names.empty()) throw Invalid("it holds no matrix of numbers");
  const auto found = std::find(names.begin(), names.end(), wanted);
  if (found != names.end()) return found - names.begin();
  if (wanted.empty() && names.size() == 1) return 0;
  constexpr std::size_t most_listed = 20;
  const std::string list =
      fmt::format("{}{}", fmt::join(names.begin(), names.begin() + std::min(names.size(), most_listed), ", "),
                  names.size() > most_listed ? ", …" : "");
  if (!wanted.empty()) throw Invalid(fmt::format("it has no matrix named {}, but {}", wanted, list));
  throw Invalid(
      fmt::format("it holds {0}; name one, as in load(\"file\", \"{1}\"), or file:{1} for parseval audit",
                  list, names.front()));
}

}  // namespace parseval
