#include <zlib.h>

#include "parseval/formats/binary.hpp"
#include "parseval/formats/text.hpp"
#include "parseval/numbers/outcome.hpp"

namespace parseval {
namespace {

/// Appends to `kept` until that is `most_kept` long, and returns the length of all that the file holds.
std::size_t unpack(const std::filesystem::path& path, std::string& kept, std::size_t most_kept) {
  const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(gzopen(path.c_str(), "rb"), gzclose);
  std::string block(std::size_t{1} << 18, '\0');
  std::size_t length = 0;
  for (int count = 1; count > 0;) {
    count = gzread(file.get(), block.data(), block.size());
    int error = Z_ERRNO;
    // After each read: in zlib 1.3.2 the next forgets that the file ended early.
    gzerror(file.get(), &error);
    if (error != Z_OK || count < 0) throw Invalid("it is a gzip file that is damaged or cut short");
    require_size_within(length += count, limits::data_file_bytes);
    if (length <= most_kept) kept.append(block, 0, count);
  }
  return length;
}

}  // namespace

// The file does not tell its length, so a long one is measured before it gets the memory.
std::string read_gzip(const std::filesystem::path& path) {
  constexpr std::size_t kept_unmeasured = std::size_t{128} << 20;
  std::string bytes;
  if (const std::size_t length = unpack(path, bytes, kept_unmeasured); length > bytes.size()) {
    bytes.clear();
    bytes.reserve(length);
    unpack(path, bytes, length);
  }
  return bytes;
}

}  // namespace parseval
