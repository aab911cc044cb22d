// Time. The game advances in fixed ticks; users give and read seconds.
#pragma once

namespace wieven {

inline constexpr int ticks_per_second = 30;
inline constexpr float tick_seconds = 1.0F / ticks_per_second;

constexpr int ticks(double time) {
  return static_cast<int>(time * ticks_per_second + 0.5);  // NOLINT(bugprone-incorrect-roundings)
}
constexpr double seconds(double tick_count) { return tick_count / ticks_per_second; }

/// A parameter that is written in seconds and held in ticks.
struct Duration {
  int count = 0;
  constexpr operator int() const { return count; }
};

}  // namespace wieven
