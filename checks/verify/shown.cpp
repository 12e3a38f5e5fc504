#include <array>
#include <iomanip>
#include <sstream>

#include "common.hpp"

namespace verify {
namespace {

/// Printable ASCII, and the blocks of letters, accents and subscripts that names are usually written in.
constexpr std::array<std::pair<char32_t, char32_t>, 11> printable{{{0x20, 0x7E},
                                                                   {0xC0, 0xD6},
                                                                   {0xD8, 0xF6},
                                                                   {0xF8, 0x24F},
                                                                   {0x300, 0x33F},
                                                                   {0x391, 0x52F},
                                                                   {0x1D00, 0x1FBC},
                                                                   {0x2080, 0x2089},
                                                                   {0x2090, 0x209C},
                                                                   {0x4E00, 0x9FFF},
                                                                   {0x1D400, 0x1D7CB}}};

constexpr std::array<std::string_view, 9> own_words{"proved", "assuming",   "wherever", "every", "with",
                                                    "valid",  "invertible", "positive", "listed"};

}  // namespace

std::string shown(const std::string& text) {
  std::ostringstream result;
  const std::string_view all = text;
  for (std::size_t at = 0; at < all.size();) {
    const auto lead = static_cast<unsigned char>(all[at]);
    const std::string_view bytes = all.substr(at, lead < 0xC0 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4);
    char32_t code = bytes.size() == 1 ? (lead < 0x80 ? lead : 0xFFFD) : lead & (0x7F >> bytes.size());
    for (const char next : bytes.substr(1)) code = (next & 0xC0) == 0x80 ? code << 6 | (next & 0x3F) : 0xFFFD;
    const auto beside = [&](std::string_view word) {
      return all.substr(0, at).ends_with(word) || all.substr(at + 1).starts_with(word);
    };
    const bool forging_space = code == ' ' && (all.substr(0, at).ends_with(' ') ||
                                               std::any_of(own_words.begin(), own_words.end(), beside));
    if (!forging_space && std::any_of(printable.begin(), printable.end(), [&](const auto& block) {
          return block.first <= code && code <= block.second;
        })) {
      result << bytes;
    } else {
      result << "\\u" << std::hex << std::setw(4) << std::setfill('0') << static_cast<std::uint32_t>(code);
    }
    at += bytes.size();
  }
  return result.str();
}

std::string plain(std::string marked) {
  std::erase_if(marked, [](char c) { return c == '\x01' || c == '\x02'; });
  return marked;
}

std::string in_quotes(const std::string& text) {
  constexpr std::size_t longest = 200;
  std::string inside = shown(text.substr(0, longest));
  for (std::size_t at = 0; (at = inside.find('"', at)) != std::string::npos;)
    inside.replace(at, 1, "\\u0022");
  return '"' + inside + (text.size() > longest ? "…\"" : "\"");
}

}  // namespace verify
