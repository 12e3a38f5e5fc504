// NumPy's .npz: a zip file of .npy files. scipy.sparse.save_npz writes the arrays of one matrix into one.
#include <fmt/format.h>
#include <zip.h>

#include "parseval/formats/binary.hpp"
#include "parseval/formats/late_library.hpp"
#include "parseval/formats/text.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

#define LIBZIP(name) PARSEVAL_LATE(PARSEVAL_LATE_zip, name)

class Archive {
 public:
  explicit Archive(std::string_view bytes) {
    zip_source_t* const source = LIBZIP(zip_source_buffer_create)(bytes.data(), bytes.size(), 0, nullptr);
    zip_.reset(LIBZIP(zip_open_from_source)(source, ZIP_RDONLY, nullptr));
    if (!zip_) {
      LIBZIP(zip_source_free)(source);
      throw Invalid("it is a zip file that is damaged or cut short");
    }
    for (Index k = 0; k < LIBZIP(zip_get_num_entries)(zip_.get(), 0); ++k) {
      const char* const member = LIBZIP(zip_get_name)(zip_.get(), k, 0);
      const std::string_view name = member != nullptr ? member : "";
      if (name.ends_with(suffix)) names.emplace_back(name.substr(0, name.size() - suffix.size()));
    }
    if (names.empty())
      throw Invalid("it is a zip file with no NumPy array; unpack it, or save a sheet as CSV");
  }

  std::vector<std::string> names;

  bool has(std::string_view name) const { return std::count(names.begin(), names.end(), name) != 0; }
  BinaryArray array(const std::string& name) { return npy_array(bytes_of(name)); }

  /// They live as long as the archive.
  std::string_view bytes_of(const std::string& name) {
    const std::string member = name + std::string(suffix);
    zip_stat_t about;
    if (LIBZIP(zip_stat)(zip_.get(), member.c_str(), 0, &about) != 0)
      throw Invalid("it lacks the array " + name);
    require_size_within(about.size, limits::data_file_bytes);
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        LIBZIP(zip_fopen)(zip_.get(), member.c_str(), 0), LIBZIP(zip_fclose));
    if (!file) throw Invalid(fmt::format("its array {}: {}", name, LIBZIP(zip_strerror)(zip_.get())));
    // To ask for one byte more reaches the end, where the checksum is tested.
    char* const bytes = members_.emplace_back(std::make_unique_for_overwrite<char[]>(about.size + 1)).get();
    if (LIBZIP(zip_fread)(file.get(), bytes, about.size + 1) != static_cast<zip_int64_t>(about.size) ||
        LIBZIP(zip_fread)(file.get(), bytes + about.size, 1) != 0)
      throw Invalid(fmt::format("its array {} is damaged", name));
    return {bytes, about.size};
  }

 private:
  static constexpr std::string_view suffix = ".npy";

  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_{nullptr, LIBZIP(zip_discard)};
  std::vector<std::unique_ptr<char[]>> members_;
};

std::vector<Placement> coordinate_places(Archive& archive, Index rows, Index cols, Index count) {
  const BinaryArray row = archive.array("row");
  const BinaryArray col = archive.array("col");
  if (row.size() != count || col.size() != count) throw Invalid("its row, col and data differ in length");
  std::vector<Placement> places(count);
  for (Index at = 0; at < count; ++at)
    places[at] = {row.index_at(at, 0, rows - 1), col.index_at(at, 0, cols - 1), at};
  return places;
}

/// data[k, j] is the entry of column j on the diagonal offsets[k].
std::vector<Placement> diagonal_places(Archive& archive, Index rows, Index cols, const BinaryArray& data) {
  const BinaryArray offsets = archive.array("offsets");
  if (data.shape.size() != 2 || data.shape[0] != offsets.size())
    throw Invalid("its data must have a row for each of its offsets");
  std::vector<Placement> places;
  for (Index k = 0; k < offsets.size(); ++k) {
    const Index offset = offsets.index_at(k, -limits::dimension, limits::dimension);
    for (Index j = std::max<Index>(offset, 0); j < std::min({cols, rows + offset, data.shape[1]}); ++j)
      places.push_back({j - offset, j, data.place_of({k, j})});
  }
  return places;
}

/// Compressed rows whose elements are the blocks data[k, :, :].
std::vector<Placement> block_places(Archive& archive, Index rows, Index cols, const BinaryArray& data) {
  const Index height = data.shape.size() == 3 ? data.shape[1] : 0;
  const Index width = data.shape.size() == 3 ? data.shape[2] : 0;
  const BinaryArray indices = archive.array("indices");
  if (height == 0 || width == 0 || rows % height != 0 || cols % width != 0 || indices.size() != data.shape[0])
    throw Invalid("its blocks do not fit its shape");
  std::vector<Placement> places;
  for (const auto [row, col, at] :
       compressed_places(rows / height, cols / width, archive.array("indptr"), indices)) {
    for (Index i = 0; i < height; ++i) {
      for (Index j = 0; j < width; ++j)
        places.push_back({row * height + i, col * width + j, data.place_of({at, i, j})});
    }
  }
  return places;
}

Contents sparse_matrix_in(Archive& archive) {
  const BinaryArray shape = archive.array("shape");
  if (shape.size() != 2) throw Invalid("its sparse array must have two axes");
  const Index rows = shape.index_at(0, 0, limits::dimension);
  const Index cols = shape.index_at(1, 0, limits::dimension);
  const BinaryArray data = archive.array("data");
  const std::string format = npy_word(archive.bytes_of("format"));
  const auto compressed = [&](Index outer, Index inner) {
    return compressed_places(outer, inner, archive.array("indptr"), archive.array("indices"));
  };
  return sparse_contents(rows, cols, data,
                         format == "csr"   ? compressed(rows, cols)
                         : format == "csc" ? mirrored(compressed(cols, rows))
                         : format == "coo" ? coordinate_places(archive, rows, cols, data.size())
                         : format == "dia" ? diagonal_places(archive, rows, cols, data)
                         : format == "bsr"
                             ? block_places(archive, rows, cols, data)
                             : throw Invalid("its sparse format is none of csr, csc, coo, dia and bsr"));
}

}  // namespace

Contents read_npz(std::string_view bytes, const std::string& name) {
  Archive archive(bytes);
  if (name.empty() && archive.has("format") && archive.has("shape") && archive.has("data"))
    return sparse_matrix_in(archive);
  return dense_contents(archive.array(archive.names[choose_name(archive.names, name)]));
}

}  // namespace parseval
