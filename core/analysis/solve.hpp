// Whether a dungeon can be won, and how it can be made unwinnable.
#pragma once

#include "core/analysis/budget.hpp"
#include "core/analysis/dungeon.hpp"

namespace wieven {

struct Verdict {
  std::vector<int> path;  ///< The rooms of a win with the fewest doors; empty if there is none.
  std::string obstacle;   ///< If there is none, why, in a sentence.
};

Verdict solve_dungeon(const Dungeon& dungeon, Budget& budget);

/// A state that a player can reach and cannot win from.
struct Softlock {
  std::vector<int> path;   ///< The rooms of a shortest way into it.
  std::vector<int> deeds;  ///< Into Dungeon::deeds.
  bool first = false;      ///< One door before it, the game could still be won.
};

/// Nearest first.
std::vector<Softlock> find_softlocks(const Dungeon& dungeon, Budget& budget);

}  // namespace wieven
