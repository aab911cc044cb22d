// The one source of chance. Draw once a statement: the order of arguments differs by compiler.
#pragma once

#include <cstdint>

namespace wieven {

using Seed = std::uint64_t;

/// SplitMix64's finaliser: every bit of the input moves about half the bits of the output.
constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

inline constexpr std::uint64_t golden_step = 0x9e3779b97f4a7c15;

constexpr std::uint64_t combine(std::uint64_t a, std::uint64_t b) {
  return scramble(scramble(a + golden_step) ^ (b * golden_step + 1));
}

/// Each subject draws from a stream of its own, so a change to one leaves the others as they were.
enum class Stream : std::uint8_t {
  world,
  route,
  forest,
  tiles,
  rooms,
  director,
  wieven,
  agent,
  fork
};

/// The seed of row `index` of a batch. It has 48 bits, which a spreadsheet or a double keeps whole.
constexpr Seed level_seed(Seed batch_seed, std::uint64_t index) {
  return combine(batch_seed, index) >> 16;
}

struct Random {
  std::uint64_t state = 0;

  constexpr Random() = default;
  constexpr Random(Seed seed, Stream stream)
      : state(combine(seed, static_cast<std::uint64_t>(stream))) {}

  constexpr std::uint64_t bits() { return scramble(state += golden_step); }
  constexpr bool coin() { return (bits() >> 63) != 0; }
  /// From 0 up to, but not including, `count`.
  constexpr int below(int count) {
    return static_cast<int>(((bits() >> 32) * static_cast<std::uint64_t>(count)) >> 32);
  }
  /// From `low` to `high`, both included.
  constexpr int integer(int low, int high) { return low + below(high - low + 1); }
  /// In [0, 1).
  constexpr float share() { return static_cast<float>(static_cast<int>(bits() >> 40)) * 0x1p-24F; }
  constexpr float between(float low, float high) { return low + (high - low) * share(); }
  constexpr bool chance(float probability) { return share() < probability; }
  /// Bell-shaped, with mean 0 and standard deviation 1: the sum of four uniform draws.
  constexpr float bell() {
    const std::uint64_t b = bits();
    const auto sum = (b & 0xffff) + ((b >> 16) & 0xffff) + ((b >> 32) & 0xffff) + (b >> 48);
    constexpr float root_three = 1.7320508F;
    return (static_cast<float>(static_cast<int>(sum)) / 0xffff - 2) * root_three;
  }
};

}  // namespace wieven
