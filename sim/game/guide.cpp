#include "sim/game/guide.hpp"

#include "core/level/solution.hpp"

namespace wieven {

namespace {

int route_past_locks(const Game& game, int from, std::span<int> route) {
  Holdings holdings{game.journey.opened, game.player.keys};
  for (int i = 0; i < std::ssize(game.level->pickups); ++i)
    holdings.taken[i] = game.journey.has_taken(i);
  const std::span<const int> errand = next_errand(*game.level, from, holdings);
  const std::size_t count = std::min(errand.size(), route.size());
  std::copy_n(errand.begin(), count, route.begin());
  return static_cast<int>(count);
}

}  // namespace

int route_ahead(const Game& game, int from, std::span<int> route) {
  const Level& level = *game.level;
  if (std::popcount(game.journey.opened) < std::ssize(level.lock_keys))
    return route_past_locks(game, from, route);
  int count = 0;
  for (int spot = from; count < static_cast<int>(route.size());
       spot = level.index.toward_exit[spot]) {
    route[count++] = spot;
    if (spot == level.index.toward_exit[spot]) break;
  }
  return count;
}

}  // namespace wieven
