// A player who errs at forks, as an absorbing Markov chain over the moves between play states.
//
// The ways on from a room are its doors that can be opened, but for the one back. With none the
// player turns back, and with one walks on. With more it is a fork: the player takes a door on a
// shortest way to win, which may be the one back, or else, by mistake, one of the other ways on.
// A room just reached by opening a lock, or with something to take, is a fork even with one way on.
#pragma once

#include "core/analysis/budget.hpp"
#include "core/analysis/dungeon.hpp"

namespace wieven {

inline constexpr int most_wandering_moves = 100'000;

/// The last three are means over the walks that reach a goal, and NaN if none does.
struct Wandering {
  double escape_probability = 0;
  double length = 0;
  double doors = 0;
  double wrong_turns = 0;
};

/// One for each chance of a mistake.
std::vector<Wandering> wander(const Dungeon& dungeon, const std::vector<double>& mistakes,
                              Budget& budget);

}  // namespace wieven
