// Every situation that a player can get into in a dungeon: a room, and the deeds done so far.
#pragma once

#include "core/analysis/budget.hpp"
#include "core/analysis/dungeon.hpp"

namespace wieven {

/// Breadth first from the start, which is state 0. Entering a room takes what is in it, and
/// entering a goal ends the game.
struct PlayStates {
  struct State {
    int room = 0;
    int deeds = 0;      ///< Into `deeds`, which many states share.
    int before = none;  ///< The state before it on a way with the fewest doors.
  };

  std::vector<State> states;
  std::vector<Deeds> deeds;
  std::vector<Link> moves;      ///< Between states, sorted by `from`.
  std::vector<double> lengths;  ///< By move.
  std::vector<int> won;

  int size() const { return static_cast<int>(states.size()); }
  /// The rooms from the start to a state's.
  std::vector<int> way_to(int state) const;
};

enum class Extent : std::uint8_t { to_first_win, whole };

/// A step of the budget is a door tried.
PlayStates explore(const Dungeon& dungeon, Extent extent, Budget& budget);

}  // namespace wieven
