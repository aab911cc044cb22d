// The route that the held map shows.
#pragma once

#include <span>

#include "sim/game/game.hpp"

namespace wieven {

/// Whether the player can take a way now, spending a key if need be.
inline bool can_pass(const Game& game, const Way& way) {
  return way.lock == none || ((game.journey.opened >> way.lock) & 1) != 0 ||
         game.player.keys[game.level->lock_keys[way.lock]] > 0;
}

/// Writes the spots from `from` onward to what is needed next: the exit, or while that is locked
/// away, a key. Returns how many it wrote; it stops when `route` is full.
int route_ahead(const Game& game, int from, std::span<int> route);

}  // namespace wieven
