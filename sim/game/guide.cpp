#include "sim/game/guide.hpp"

namespace wieven {

namespace {

bool is_open(const Game& game, const Way& way) {
  return way.lock == none || ((game.journey.opened >> way.lock) & 1) != 0;
}

bool way_out_is_open(const Game& game, int from) {
  const Level& level = *game.level;
  if (level.lock_keys.empty()) return true;
  for (int next = level.index.toward_exit[from]; next != from;
       from = next, next = level.index.toward_exit[from]) {
    for (const Way& way : level.ways_from(from)) {
      if (way.to == next && !can_pass(game, way)) return false;
    }
  }
  return true;
}

/// Breadth first, to the nearest key or, failing that, through the nearest lock that can be opened.
int route_to_key(const Game& game, int from, std::span<int> route) {
  const Level& level = *game.level;
  thread_local std::vector<int> came_from;
  thread_local std::vector<int> queue;
  came_from.assign(level.spots.size(), none);
  came_from[from] = from;
  queue.assign(1, from);
  int goal = none;
  int through_lock = none;
  for (std::size_t next = 0; next < queue.size() && goal == none; ++next) {
    const int spot = queue[next];
    const int pickup = level.index.pickup_at[spot];
    const bool key = pickup != none && level.pickups[pickup].kind == PickupKind::key &&
                     !game.journey.has_taken(pickup);
    if ((key && spot != from) || spot == level.exit) goal = spot;
    for (const Way& way : level.ways_from(spot)) {
      if (came_from[way.to] != none || !can_pass(game, way)) continue;
      came_from[way.to] = spot;
      if (is_open(game, way)) {
        queue.push_back(way.to);
      } else if (through_lock == none) {
        through_lock = way.to;
      }
    }
  }
  if (goal == none) goal = through_lock == none ? from : through_lock;
  queue.assign(1, goal);
  while (queue.back() != from) queue.push_back(came_from[queue.back()]);
  const std::size_t count = std::min(queue.size(), route.size());
  std::copy_n(queue.rbegin(), count, route.begin());
  return static_cast<int>(count);
}

}  // namespace

int route_ahead(const Game& game, int from, std::span<int> route) {
  if (!way_out_is_open(game, from)) return route_to_key(game, from, route);
  int count = 0;
  for (int spot = from; count < static_cast<int>(route.size());
       spot = game.level->index.toward_exit[spot]) {
    route[count++] = spot;
    if (spot == game.level->index.toward_exit[spot]) break;
  }
  return count;
}

}  // namespace wieven
