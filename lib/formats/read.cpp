#include "parseval/formats/read.hpp"

#include "parseval/formats/text.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {

Matrix load(const std::filesystem::path& path, const TableOptions& options) {
  const std::string extension = lowercase(path.extension().string());
  const auto bytes = [&] { return read_file(path, limits::data_file_bytes); };
  if (extension == ".csv" || extension == ".tsv" || extension == ".txt") return read_table(bytes(), options);
  if (options != TableOptions()) throw Invalid("header and index are for .csv, .tsv and .txt files");
  if (extension == ".mtx" || extension == ".mm") return read_matrix_market(bytes());
  if (extension == ".npy") return read_npy(bytes());
  if (extension == ".gz" || extension == ".zip" || extension == ".npz")
    throw Invalid("it is an archive; unpack it first");
  throw Invalid("its name must end in .mtx, .mm, .csv, .tsv, .txt or .npy");
}

}  // namespace parseval
