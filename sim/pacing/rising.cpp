#include "sim/pacing/rising.hpp"

#include <utility>

#include "sim/game/stages.hpp"

namespace wieven {

namespace {

float least_distance(const Game& game) {
  return std::max(game.rules->director.nearest, 2 * game.rules->wieven.reach);
}

}  // namespace

std::optional<Place> pick_barrow(Game& game) {
  constexpr float ahead_weight = 4;
  const Level& level = *game.level;
  const float nearest = least_distance(game);
  const float furthest = std::max(game.rules->director.furthest, nearest);
  std::optional<Place> best;
  float best_lot = 0;
  for (const int section : game.enabled_sections()) {
    for (const Barrow& barrow : level.index.section_barrows[section].of(level.barrows)) {
      const Vec2 offset = barrow.place.at - game.player.at();
      if (squared(offset) > furthest * furthest) continue;
      const float lot =
          game.director.chance.share() * (dot(offset, game.player.facing) > 0 ? ahead_weight : 1);
      if (lot <= best_lot) continue;
      KnownPassage known;
      const float apart = walking_distance(game, barrow.place, known);
      if (apart < nearest || apart > furthest || in_view(game, barrow.place)) continue;
      best = barrow.place;
      best_lot = lot;
    }
  }
  return best;
}

std::optional<Place> pick_hiding_place(const Game& game, Random& chance, float metres) {
  constexpr int tries = 12;
  const Level& level = *game.level;
  for (int i = 0; i < tries; ++i) {
    const Vec2 toward = narrow(direction(chance.between(0, 2 * pi)));
    Place place{game.player.cell(), game.player.at() + toward * metres};
    if (level.cells[place.cell].walled) {
      // Indoors there is no room to pick a point at will, so wander along the walking network.
      int spot = game.journey.spot;
      int before = none;
      constexpr int most_steps = 24;
      for (int steps = 0;
           steps < most_steps && distance(level.spots[spot].place.at, game.player.at()) < metres;
           ++steps) {
        const auto ways = level.ways_from(spot);
        if (ways.empty()) break;
        const int count = static_cast<int>(ways.size());
        int pick = chance.below(count);
        if (ways[pick].to == before) pick = (pick + 1) % count;
        before = std::exchange(spot, ways[pick].to);
      }
      place = level.spots[spot].place;
    }
    KnownPassage known;
    const float apart = walking_distance(game, place, known);
    if (apart >= 2 * game.rules->wieven.reach && apart <= 3 * metres && !in_view(game, place))
      return place;
  }
  return {};
}

void fire_scare(Game& game, Events& events) {
  Director& director = game.director;
  const int area = game.journey.area;
  director.scare_checked = area;
  if (!game.journey.mood.scare || std::ranges::count(director.scares, area + 1) > 0) return;
  director.scares[director.scare_count++ % director.scares.size()] = area + 1;
  tell(game, events, EventKind::scare, area);
  // A phantom rushes the player. It needs no free Wief, so the scare fires whatever the phase.
  if (count_present(game, true) == limits::decoys) return;
  if (const auto place = pick_hiding_place(game, director.chance, least_distance(game))) {
    begin_hunt(game, summon(game, *place, true, events), events);
  }
}

}  // namespace wieven
