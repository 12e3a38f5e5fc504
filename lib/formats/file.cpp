#include "parseval/formats/file.hpp"

#include <fmt/format.h>

#include "parseval/formats/binary.hpp"
#include "parseval/formats/cells.hpp"
#include "parseval/formats/text.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

using namespace std::string_view_literals;

enum class Format { table, matrix_market, npy, npz, mat };

/// Its third line is a code such as RSA and the sizes, and its fourth holds Fortran formats.
bool is_harwell_boeing(std::string_view head) {
  Lines lines(head);
  lines.next();
  lines.next();
  const Cells third = split_cells(lowercase(lines.next().value_or("")), ' ');
  if (third.size() < 4 || third[0].size() != 3 || !trimmed(lines.next().value_or("")).starts_with('('))
    return false;
  const auto is_one_of = [&](int k, std::string_view letters) {
    return letters.find(third[0][k]) != letters.npos;
  };
  return is_one_of(0, "rcipq") && is_one_of(1, "suhzr") && is_one_of(2, "ae");
}

void refuse_other_containers(std::string_view head) {
  constexpr std::size_t tar_mark_at = 257;
  const bool is_tar = head.size() > tar_mark_at && head.substr(tar_mark_at).starts_with("ustar");
  if (is_tar) throw Invalid("it is a tar archive; unpack it first");
  for (const std::string_view mark : {"\x1F\x8B"sv, "BZh"sv,
                                      "\xFD"
                                      "7zXZ"sv,
                                      "\x28\xB5\x2F\xFD"sv, "7z\xBC\xAF"sv}) {
    if (head.starts_with(mark)) throw Invalid("it is packed, and not just once with gzip; unpack it first");
  }
  if (head.starts_with("\x89HDF")) throw Invalid("it is an HDF5 file; save the matrix as .npy, .npz or .mat");
}

/// The content decides where it has a mark, and else the name.
Format format_of(std::string_view bytes, const std::string& extension) {
  const std::string_view head = bytes.substr(0, 4096);
  const bool is_text = head.find('\0') == std::string_view::npos;
  if (head.starts_with("\x93NUMPY")) return Format::npy;
  if (head.starts_with("PK\x03\x04") || head.starts_with("PK\x05\x06")) return Format::npz;
  if (!is_text && head.starts_with("MATLAB")) return Format::mat;
  if (!is_text) refuse_other_containers(head);
  if (!is_text && extension == ".mat") return Format::mat;  // Version 4 has no mark.
  if (extension == ".npy") return Format::npy;
  if (extension == ".npz") return Format::npz;
  if (is_text && is_harwell_boeing(head)) {
    throw Invalid(
        "it is in Harwell-Boeing format, which Parseval does not read; use the Matrix Market or .mat file of "
        "the matrix, or convert it with scipy.io.mmwrite(\"A.mtx\", scipy.io.hb_read(file))");
  }
  const bool has_banner = lowercase(head).find("%matrixmarket") != std::string::npos;
  return has_banner || extension == ".mtx" || extension == ".mm" ? Format::matrix_market : Format::table;
}

}  // namespace

Contents contents_of_file(const std::filesystem::path& path, const TableOptions& options,
                          const std::string& name, NonFinite in_a_table) {
  std::string bytes = read_file(path, limits::data_file_bytes);
  const bool is_packed = bytes.starts_with("\x1F\x8B");
  if (is_packed) bytes = read_gzip(path);
  const std::string extension = lowercase(path.extension().string());
  const Format format =
      format_of(bytes, extension == ".gz" ? lowercase(path.stem().extension().string()) : extension);
  if (format != Format::table && options != TableOptions())
    throw Invalid("header and index are for a table in text, such as CSV");
  if (format == Format::npz) return read_npz(bytes, name);
  if (format == Format::mat)
    return is_packed ? throw Invalid("it is a packed .mat file; unpack it first")
                     : read_mat(path, bytes, name);
  if (!name.empty()) throw Invalid("only .npz and .mat files hold matrices by name");
  if (format == Format::npy) return dense_contents(npy_array(bytes));
  return Contents(format == Format::table ? read_table(bytes, options, in_a_table)
                                          : read_matrix_market(bytes));
}

Matrix reading(const std::filesystem::path& path, const std::function<Matrix()>& read) {
  try {
    return read();
  } catch (const Invalid& error) {
    throw Invalid(fmt::format("cannot read {}: {}", path.lexically_normal().generic_string(), error.what()));
  }
}

Matrix read_npy(std::string_view bytes) { return dense_contents(npy_array(bytes)).in(exact_arithmetic()); }

Matrix load(const std::filesystem::path& path, const TableOptions& options, const std::string& name) {
  return contents_of_file(path, options, name).in(exact_arithmetic());
}

}  // namespace parseval
