// The walk that solves a level with locks: fetch a key, open a lock, and so on to the exit.
#pragma once

#include "core/level/level.hpp"

namespace wieven {

/// Sets `solution_length`, and each spot's `progress` and `astray`. The network must be indexed.
void mark_solution(Level& level);

}  // namespace wieven
