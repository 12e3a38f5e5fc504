#include <algorithm>
#include <array>
#include <fstream>
#include <iostream>
#include <vector>

#include "verify.hpp"

namespace {

verify::Result check_file(const std::string& path, bool unlimited) {
  constexpr std::size_t most_bytes = std::size_t{2} << 30;
  std::ifstream file(path, std::ios::binary);
  std::string content;
  for (std::array<char, 1 << 16> piece; file && content.size() + piece.size() <= most_bytes;)
    content.append(piece.data(), file.read(piece.data(), piece.size()).gcount());
  if (file) return {verify::Status::unreadable, "  it is past the limit of 2 GiB\n"};
  if (content.empty()) return {verify::Status::unreadable, "  it is missing or empty\n"};
  return verify::check_certificate(content, unlimited);
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<std::string> paths(argv + 1, argv + argc);
  const bool unlimited = std::erase(paths, "--no-limit") > 0;
  const bool as_latex = std::erase(paths, "--latex") > 0;
  constexpr int trouble = static_cast<int>(verify::Status::unreadable);
  int worst = paths.empty() ? trouble : 0;
  if (paths.empty() || paths[0] == "--help" || paths[0] == "-h") {
    std::cout
        << "usage: parseval-verify [--latex] [--no-limit] CERTIFICATE...\n"
           "Checks *.cert files. Exits 0 if all are valid, 1 if one is invalid, 2 if one is unreadable.\n"
           "--latex prints what has been proved as LaTeX.\n"
           "--no-limit lifts the limit on work, for a certificate that you trust not to waste it.\n";
  } else {
    for (std::string path : paths) {
      const verify::Result result = check_file(path, unlimited);
      std::replace_if(
          path.begin(), path.end(), [](unsigned char c) { return c < ' '; }, '?');
      constexpr std::array words{"valid", "invalid", "unreadable"};
      const bool typeset = as_latex && result.status == verify::Status::valid;
      std::cout << (typeset ? "% " : "") << path << ": " << words.at(static_cast<std::size_t>(result.status))
                << "\n"
                << (typeset ? result.latex : result.text);
      worst = std::max(worst, static_cast<int>(result.status));
    }
  }
  if (std::cout.flush()) return worst;
  std::cerr << "error: cannot write to standard output\n";
  return trouble;
}
