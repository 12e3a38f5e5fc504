// MATLAB's .mat, versions 4 to 7.3, through matio.
#include <fmt/format.h>
#include <matio.h>
#include <zlib.h>

#include <bit>
#include <mutex>

#include "parseval/formats/binary.hpp"
#include "parseval/formats/late_library.hpp"
#include "parseval/formats/text.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

using Kind = BinaryArray::Kind;

#define MATIO(name) PARSEVAL_LATE(PARSEVAL_LATE_matio, name)

/// matio tells of some damage only in its log, and hands out what it has read so far.
bool has_complained = false;

void require_intact(bool as_expected) {
  if (!as_expected || has_complained) throw Invalid("it is a .mat file that is damaged or cut short");
}

/// A variable of version 7 is a zlib stream. matio stops short of its checksum, and heeds no limit.
void require_streams_intact(std::string_view bytes) {
  constexpr std::size_t header_bytes = 128;
  constexpr std::size_t tag_bytes = 8;
  require_intact(bytes.size() >= header_bytes);
  const bool big_endian = bytes[header_bytes - 2] == 'M';
  std::vector<Bytef> scrap(std::size_t{1} << 16);
  for (bytes.remove_prefix(header_bytes); bytes.size() >= tag_bytes;) {
    const BinaryArray tag{Kind::unsigned_whole, 4, big_endian, false, {}, bytes.substr(0, tag_bytes)};
    const std::size_t length = tag.index_at(1, 0, Arithmetic::unlimited);
    const std::string_view element = bytes.substr(tag_bytes, length);
    require_intact(element.size() == length);
    bytes.remove_prefix(tag_bytes + length);
    if (tag.index_at(0, 0, Arithmetic::unlimited) != MAT_T_COMPRESSED) continue;
    z_stream stream{};
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(element.data()));
    stream.avail_in = element.size();
    int status = inflateInit(&stream);
    while (status == Z_OK && stream.total_out <= limits::data_file_bytes) {
      stream.next_out = scrap.data();
      stream.avail_out = scrap.size();
      status = inflate(&stream, Z_NO_FLUSH);
    }
    inflateEnd(&stream);
    require_size_within(stream.total_out, limits::data_file_bytes);
    require_intact(status == Z_STREAM_END);
  }
}

using Variable = std::unique_ptr<matvar_t, void (*)(matvar_t*)>;
Variable owned(matvar_t* variable) { return {variable, MATIO(Mat_VarFree)}; }

/// visit(name, matrix) for a matrix of numbers, or for each in a single struct, as Problem.A.
void for_each_matrix(const std::string& name, matvar_t* variable,
                     const std::function<void(const std::string&, const matvar_t&)>& visit) {
  if (variable == nullptr || variable->rank < 2 || variable->dims == nullptr) return;
  if (variable->class_type >= MAT_C_SPARSE && variable->class_type <= MAT_C_UINT64) visit(name, *variable);
  if (variable->class_type != MAT_C_STRUCT || variable->rank > 2 ||
      variable->dims[0] * variable->dims[1] != 1)
    return;
  char* const* const fields = MATIO(Mat_VarGetStructFieldnames)(variable);
  for (unsigned k = 0; k < MATIO(Mat_VarGetNumberOfFields)(variable); ++k)
    for_each_matrix(name + "." + fields[k], MATIO(Mat_VarGetStructFieldByIndex)(variable, k, 0), visit);
}

BinaryArray array_of(const void* data, std::size_t count, matio_types type) {
  const bool is_unsigned =
      type == MAT_T_UINT8 || type == MAT_T_UINT16 || type == MAT_T_UINT32 || type == MAT_T_UINT64;
  const Kind kind = type == MAT_T_DOUBLE || type == MAT_T_SINGLE ? Kind::floating
                    : is_unsigned                                ? Kind::unsigned_whole
                                                                 : Kind::signed_whole;
  const std::size_t width = MATIO(Mat_SizeOf)(type);
  require_intact(width != 0 && (data != nullptr || count == 0));
  return {kind,
          static_cast<Index>(width),
          std::endian::native == std::endian::big,
          true,
          {},
          {static_cast<const char*>(data), count * width}};
}

/// Before its data are read.
void require_size_within_limits(const matvar_t& matrix) {
  double entries = 1;
  for (int axis = 0; axis < matrix.rank; ++axis) {
    if (matrix.dims[axis] > limits::dimension)
      throw Invalid(fmt::format("its shape must be whole numbers up to the limit of {}", limits::dimension));
    entries *= static_cast<double>(matrix.dims[axis]);
  }
  if (matrix.class_type != MAT_C_SPARSE && entries > limits::stored_entries)
    throw Invalid(fmt::format("it has more entries than the limit of {}", limits::stored_entries));
}

Contents contents_of(const matvar_t& matrix) {
  if (matrix.isComplex != 0) throw Invalid("the entries are complex, and Parseval has real numbers only");
  if (matrix.rank > 2) throw Invalid(fmt::format("it has {} axes, and a matrix has two", matrix.rank));
  const auto rows = static_cast<Index>(matrix.dims[0]);
  const auto cols = static_cast<Index>(matrix.dims[1]);
  if (matrix.class_type != MAT_C_SPARSE) {
    BinaryArray array =
        array_of(matrix.data, rows * cols, rows * cols == 0 ? MAT_T_DOUBLE : matrix.data_type);
    require_intact(array.bytes.size() <= matrix.nbytes);
    array.shape = {rows, cols};
    return dense_contents(array);
  }
  require_intact(matrix.data != nullptr);
  const auto& sparse = *static_cast<const mat_sparse_t*>(matrix.data);
  return sparse_contents(
      rows, cols, array_of(sparse.data, sparse.ndata, sparse.ndata == 0 ? MAT_T_DOUBLE : matrix.data_type),
      mirrored(compressed_places(cols, rows, array_of(sparse.jc, sparse.njc, MAT_T_UINT32),
                                 array_of(sparse.ir, sparse.nir, MAT_T_UINT32))));
}

}  // namespace

Contents read_mat(const std::filesystem::path& path, std::string_view bytes, const std::string& name) {
  static std::mutex guard;  // Of the log, and of HDF5.
  const std::lock_guard lock(guard);
  has_complained = false;
  MATIO(Mat_LogInitFunc)("parseval", [](int /*level*/, auto* /*message*/) { has_complained = true; });
  const std::unique_ptr<mat_t, int (*)(mat_t*)> file(MATIO(Mat_Open)(path.c_str(), MAT_ACC_RDONLY),
                                                     MATIO(Mat_Close));
  require_intact(file != nullptr);
  const mat_ft version = MATIO(Mat_GetVersion)(file.get());
  if (version == MAT_FT_MAT5) require_streams_intact(bytes);

  std::vector<Variable> variables;
  std::vector<std::string> names;
  std::vector<std::size_t> variable_of_name;
  while (Variable next = owned(MATIO(Mat_VarReadNextInfo)(file.get()))) {
    for_each_matrix(next->name != nullptr ? next->name : "", next.get(),
                    [&](const std::string& own, const matvar_t&) {
                      if (own.empty()) return;  // MATLAB's own record of objects.
                      names.push_back(own);
                      variable_of_name.push_back(variables.size());
                    });
    variables.push_back(std::move(next));
  }
  require_intact(true);
  const std::size_t chosen = choose_name(names, name);
  matvar_t* const variable = variables[variable_of_name[chosen]].get();
  // matio takes its entries to be sorted by column, which SciPy's are not.
  if (version == MAT_FT_MAT4 && variable->class_type == MAT_C_SPARSE)
    throw Invalid("it is a sparse matrix in version 4 of the format; save it in a later one");
  for_each_matrix("", variable,
                  [](const std::string&, const matvar_t& matrix) { require_size_within_limits(matrix); });
  require_intact(MATIO(Mat_VarReadDataAll)(file.get(), variable) == 0);
  std::optional<Contents> found;
  for_each_matrix(variable->name, variable, [&](const std::string& own, const matvar_t& matrix) {
    if (own == names[chosen]) found = contents_of(matrix);
  });
  require_intact(found.has_value());
  return *found;
}

}  // namespace parseval
