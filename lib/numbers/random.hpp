#pragma once

#include <cstdint>
#include <string_view>

namespace parseval {

__extension__ using DoubleWord = unsigned __int128;

/// SplitMix64. Seeded values are part of what users store, so this sequence never changes; the standard
/// library's distributions would differ between implementations.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}
  /// An independent stream for each pair.
  Random(std::uint64_t seed, std::uint64_t stream) : state_(Random(Random(seed).next() ^ stream).next()) {}

  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  /// From low to high, both included.
  std::int64_t between(std::int64_t low, std::int64_t high) {
    const DoubleWord count =
        DoubleWord{static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low)} + 1;
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) +
                                     static_cast<std::uint64_t>((count * next()) >> 64));
  }

  /// From −1 to 1.
  double signed_fraction() { return static_cast<double>(between(-(1 << 30), 1 << 30)) / (1 << 30); }

  bool one_in(std::int64_t count) { return between(1, count) == 1; }

 private:
  std::uint64_t state_;
};

/// A seed that depends on every byte of `content` (FNV-1a), and is the same on every machine.
inline std::uint64_t seed_from(std::string_view content, std::uint64_t seed) {
  seed = Random(seed).next();
  for (const char byte : content) seed = (seed ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return seed;
}

}  // namespace parseval
