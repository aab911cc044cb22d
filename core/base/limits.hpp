// The stated limits (docs/limits.md). Input past one is refused before any work is done.
#pragma once

#include <cstddef>

namespace wieven::limits {

inline constexpr int areas = 1000;  ///< In a generated world.
inline constexpr int waypoints = 20'000;
inline constexpr int links_per_waypoint = 32;
inline constexpr int tiles = 10'000;
inline constexpr double extent = 5'000;          ///< Metres from the origin, on each axis.
inline constexpr double trail_length = 400'000;  ///< Metres of route in one level.
inline constexpr int obstacles = 4'000'000;
inline constexpr std::size_t section_pairs = 8'000'000;  ///< Near enough to be enabled together.
inline constexpr int locks = 64;
inline constexpr int key_kinds = 8;
inline constexpr int pickups = 256;
inline constexpr int wieven = 16;
inline constexpr int decoys = 8;
inline constexpr double run_seconds = 36'000;
inline constexpr std::size_t scenario_bytes = std::size_t{16} << 20;
inline constexpr std::size_t level_bytes = std::size_t{256} << 20;  ///< Also a replay's.

}  // namespace wieven::limits
