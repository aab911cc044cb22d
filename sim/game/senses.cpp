// Who sees and hears whom. It is worked out once a tick, for Wieven, tension and agent alike.
#include "core/space/obstacles.hpp"
#include "sim/game/stages.hpp"

namespace wieven {

const Passage& passage_between(const Game& game, int from, int to, KnownPassage& known) {
  if (known.from != from || known.to != to)
    known = {from, to, find_passage(*game.level, game.journey.opened, from, to)};
  return known.passage;
}

float walking_distance(const Game& game, Place place, KnownPassage& known) {
  const Place player = game.player.body.place;
  if (place.cell == player.cell) return distance(place.at, player.at);
  const Passage& passage = passage_between(game, place.cell, player.cell, known);
  if (passage.first == none) return far_away;
  const std::vector<Portal>& portals = game.level->portals;
  return distance(place.at, portals[passage.first].sill.plan()) + passage.between +
         distance(portals[passage.last].sill.plan(), player.at);
}

bool in_view(const Game& game, Place place) {
  constexpr float figure = 1.5F;  // Metres by which her middle must be outside the view.
  const Vec2 offset = place.at - game.player.at();
  return dot(game.player.facing, offset) + figure >= game.rules->view_cosine * length(offset) &&
         sightline(*game.level, game.journey.opened, game.player.body.place, place).clear;
}

namespace {

/// This tick's ranges, in metres.
struct Ranges {
  float view;
  float beam;
  float noticed_in_line;
  float noticed_anyhow;
};

Ranges ranges_of(const Game& game) {
  const Player& player = game.player;
  const Rules& rules = *game.rules;
  const bool loud = player.sprinting || game.noisy_at == game.tick;
  const float noise = loud               ? rules.wieven.noise_sense
                      : player.moved > 0 ? rules.wieven.step_sense
                                         : 0;
  if (!player.lit) return {view_range(game), 0, rules.wieven.sight, noise};
  return {view_range(game), rules.flashlight.range,
          std::max(rules.wieven.sight, rules.wieven.light_sense), noise};
}

void perceive_one(Game& game, Wief& wief, const Ranges& ranges) {
  const Player& player = game.player;
  const Vec2 offset = wief.place.at - player.at();
  const float straight = length(offset);
  wief.bearing = straight > 0 ? offset * (1 / straight) : player.facing;
  wief.apart = straight;
  wief.line.slack -= std::max(player.moved, wief.moved);
  const bool same_cell = wief.place.cell == player.cell();
  if (wief.to_player.from != wief.place.cell || wief.to_player.to != player.cell()) {
    wief.line.slack = 0;
    if (same_cell) wief.to_player = {wief.place.cell, player.cell()};
  }
  if (!same_cell) wief.apart = walking_distance(game, wief.place, wief.to_player);

  const float ahead = dot(player.facing, wief.bearing);
  const bool in_beam = (ahead >= game.rules->beam_cosine) & (straight <= ranges.beam);
  const bool in_sight = in_beam | ((ahead >= game.rules->view_cosine) & (straight <= ranges.view));
  const bool hears = wief.apart <= ranges.noticed_anyhow;
  const bool might_see = (straight <= ranges.noticed_in_line) & !hears;
  // The line is only traced when it matters and may have changed.
  if (wief.line.slack <= 0 && (in_sight | might_see)) {
    wief.line = wief.apart == far_away
                    ? Sightline{}
                    : sightline(*game.level, game.journey.opened, player.body.place, wief.place);
  }
  wief.seen = in_sight & wief.line.clear;
  wief.in_beam = in_beam & wief.line.clear;
  wief.senses_player = hears | (might_see & wief.line.clear);
  if (wief.seen) wief.apart = straight;
}

}  // namespace

void perceive(Game& game, Events& events) {
  constexpr int forgotten = ticks(4);  // Out of sight for this long, she makes a new sighting.
  if (game.present == 0) {
    game.perceived = {};
    return;
  }
  const Ranges ranges = ranges_of(game);
  const float hearing = game.rules->player.hearing;
  Perceived perceived{0, 0, far_away};
  float nearest_heard = hearing;
  float nearest_unseen = hearing;
  for (const int slot : game.slots()) {
    Wief& wief = game.wieven[slot];
    if (wief.state == WiefState::banished) continue;
    perceive_one(game, wief, ranges);
    if (!wief.decoy) nearest_heard = std::min(nearest_heard, wief.apart);
    if (wief.seen) {
      if (wief.seen_at == none || game.tick - wief.seen_at > forgotten)
        tell(game, events, EventKind::sighting, wief, wief.apart);
      wief.seen_at = game.tick;
      perceived.seen |= 1U << slot;
      ++perceived.seen_count;
      perceived.nearest_seen = std::min(perceived.nearest_seen, wief.apart);
    } else if (!wief.decoy && wief.apart < nearest_unseen) {
      nearest_unseen = wief.apart;
      perceived.whisperer = slot;
    }
  }
  if (nearest_heard < hearing) perceived.whisper = 1 - nearest_heard / hearing;
  game.perceived = perceived;
  if (perceived.whisperer == none) return;
  // From another room, her whisper comes through a doorway.
  Wief& wief = game.wieven[perceived.whisperer];
  if (wief.place.cell != game.player.cell())
    wief.bearing =
        unit(game.level->portals[wief.to_player.passage.last].sill.plan() - game.player.at());
}

}  // namespace wieven
