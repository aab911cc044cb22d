// Where the player is in the level: sections, wrong turns, pickups and locks.
#include "sim/game/stages.hpp"

namespace wieven {

namespace {

constexpr float arms_length = 1.3F;

void tell_sections(const Game& game, std::span<const int> these, std::span<const int> but_not,
                   EventKind kind, Events& events) {
  auto other = but_not.begin();
  for (const int section : these) {
    while (other != but_not.end() && *other < section) ++other;
    if (other == but_not.end() || *other != section) tell(game, events, kind, section);
  }
}

bool has_things(const Game& game, int cell) {
  const Level& level = *game.level;
  const auto lies_here = [&](const Pickup& pickup) {
    return level.spots[pickup.spot].place.cell == cell;
  };
  const auto locked = [&](const Portal& portal) { return !portal.open(game.journey.opened); };
  return std::ranges::any_of(level.pickups, lies_here) ||
         std::ranges::any_of(level.cells[cell].portals.of(level.portals), locked);
}

void arrive(Game& game, Events& events) {
  Journey& journey = game.journey;
  const Spot& spot = game.level->spots[game.player.body.spot];
  journey.spot = game.player.body.spot;
  if (spot.astray && !journey.astray) tell(game, events, EventKind::wrong_turn);
  journey.astray = spot.astray;
  journey.progress = std::max(journey.progress, spot.progress);
  journey.area = spot.area;
  journey.mood = game.level->mood_at(journey.spot);
  journey.things_here = has_things(game, spot.place.cell);
}

void pick_up(Game& game, Events& events) {
  Player& player = game.player;
  const PlayerRules& rules = game.rules->player;
  for (int i = 0; i < static_cast<int>(game.level->pickups.size()); ++i) {
    const Pickup& pickup = game.level->pickups[i];
    const Place place = game.level->spots[pickup.spot].place;
    if (place.cell != player.cell() || game.journey.has_taken(i)) continue;
    if (squared(place.at - player.at()) > arms_length * arms_length) continue;
    game.journey.take(i);
    if (pickup.kind == PickupKind::key) {
      ++player.keys[pickup.key];
    } else {
      player.health = std::min(rules.health, player.health + rules.healing);
    }
    tell(game, events, EventKind::pickup, i);
  }
}

void unlock(Game& game, Events& events) {
  const Level& level = *game.level;
  for (const Portal& portal : level.cells[game.player.cell()].portals.of(level.portals)) {
    if (portal.open(game.journey.opened)) continue;
    std::uint8_t& keys = game.player.keys[level.lock_keys[portal.lock]];
    const Vec2 offset = portal.sill.plan() - game.player.at();
    const Vec2 out = outward(portal.facing);
    if (keys == 0 || dot(offset, out) > arms_length ||
        std::abs(cross(offset, out)) > portal.half_width)
      continue;
    --keys;
    game.journey.opened |= OpenLocks{1} << portal.lock;
    for (const int slot : game.slots())
      game.wieven[slot].to_player = game.wieven[slot].to_goal = {};
    tell(game, events, EventKind::unlocked, portal.lock);
  }
}

}  // namespace

void begin_journey(Game& game, Events& events) {
  const Spot& spot = game.level->spots[game.player.body.spot];
  game.journey.section = spot.section;
  game.journey.astray = spot.astray;
  tell_sections(game, game.enabled_sections(), {}, EventKind::section_enabled, events);
  arrive(game, events);
}

void follow_journey(Game& game, Events& events) {
  Journey& journey = game.journey;
  if (game.player.body.spot != journey.spot) {
    arrive(game, events);
    const auto before = game.enabled_sections();
    journey.section = game.level->spots[journey.spot].section;
    if (const auto after = game.enabled_sections(); after.data() != before.data()) {
      tell_sections(game, after, before, EventKind::section_enabled, events);
      tell_sections(game, before, after, EventKind::section_dropped, events);
    }
  }
  if (!journey.things_here) return;
  pick_up(game, events);
  unlock(game, events);
}

}  // namespace wieven
