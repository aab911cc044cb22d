// The walk that solves a level with locks: fetch a key, open a lock, and so on to the exit.
#pragma once

#include <array>
#include <bitset>
#include <span>

#include "core/base/limits.hpp"
#include "core/level/level.hpp"

namespace wieven {

/// What a player has done about the locks so far.
struct Holdings {
  OpenLocks opened = 0;
  std::array<std::uint8_t, limits::key_kinds> keys{};
  std::bitset<limits::pickups> taken;
};

/// The spots from `from` to the next key that is needed, or to the exit if none is, through any
/// locks that can be opened on the way. They last until this thread's next call.
std::span<const int> next_errand(const Level& level, int from, const Holdings& holdings);

/// Sets `solution_length`, and each spot's `progress` and `astray`. The network must be indexed.
void mark_solution(Level& level);

}  // namespace wieven
