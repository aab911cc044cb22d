#include "sim/game/stages.hpp"

namespace wieven {

void Rules::derive() {
  view_cosine = static_cast<float>(direction(radians(player.field_of_view / 2)).x);
  beam_cosine = static_cast<float>(direction(radians(flashlight.cone / 2)).x);
  tension_rates = TensionRates(tension, tick_seconds);
}

void tell(const Game& game, Events& events, EventKind kind, int subject, float value) {
  events.push_back({game.tick, kind, subject, value, game.player.body.place});
}

void tell(const Game& game, Events& events, EventKind kind, const Wief& wief, float value) {
  events.push_back({game.tick, kind, slot_of(game, wief), value, wief.place});
}

Event generation_event(const Layout& layout) {
  if (!layout.ok()) return {0, EventKind::path_failed, static_cast<int>(layout.failure)};
  const std::vector<Waypoint>& waypoints = layout.world->waypoints;
  double metres = 0;
  for (std::size_t i = 1; i < layout.route.size(); ++i) {
    metres += distance(waypoints[layout.route[i - 1]].at, waypoints[layout.route[i]].at);
  }
  return {0, EventKind::path_generated, none, static_cast<float>(metres)};
}

Game start_game(const Level& level, const Rules& rules, Seed seed, Events& events, int section) {
  Game game{&level, &rules};
  const int spot = section == none ? level.start : level.sections.at(section).entrance;
  game.player.body = {level.spots[spot].place, spot};
  game.player.health = rules.player.health;
  const Vec2 onward = level.spots[level.index.toward_exit[spot]].place.at - game.player.at();
  face(game.player, static_cast<std::uint16_t>(
                        static_cast<int>(angle_of(widen(onward)) * turn_units_per_radian)));
  game.director.chance = Random(seed, Stream::director);
  game.wieven_chance = Random(seed, Stream::wieven);
  game.mist = narrow(direction(game.wieven_chance.between(0, 2 * pi)));

  constexpr std::size_t most_for_one = 8;  // Events about one Wief, or the player, in a tick.
  events.clear();
  events.reserve(level.sections.size() + level.pickups.size() + limits::locks +
                 most_for_one * (wief_slots + 2));
  events.push_back(generation_event(level.layout));
  begin_journey(game, events);
  tell(game, events, EventKind::phase, static_cast<int>(game.director.phase));
  return game;
}

namespace {

void feel(Game& game) {
  const Player& player = game.player;
  const TensionRules& rules = game.rules->tension;
  Stimulus stimulus{game.perceived.nearest_seen, static_cast<float>(game.perceived.seen_count)};
  if (game.wound > 0) stimulus.damage = game.wound / game.rules->player.health;
  stimulus.dread = rules.whisper * game.perceived.whisper + rules.map * player.map +
                   (player.lit ? 0 : rules.dark) +
                   (player.darkness.over(game.tick) ? 0 : rules.dead_light);
  game.tension.feel(rules, game.rules->tension_rates, stimulus);
}

Outcome outcome_of(const Game& game) {
  constexpr float exit_radius = 1.5F;
  const Place exit = game.level->spots[game.level->exit].place;
  if (game.player.health <= 0) return Outcome::caught;
  if (game.player.cell() == exit.cell &&
      squared(game.player.at() - exit.at) < exit_radius * exit_radius) {
    return Outcome::escaped;
  }
  return game.tick >= game.rules->player.time_limit ? Outcome::lost : Outcome::playing;
}

}  // namespace

void step(Game& game, const Input& input, Events& events) {
  events.clear();
  if (game.over()) return;
  ++game.tick;
  game.wound = 0;
  // Weapons act first, on what the player last saw.
  use_weapons(game, input, events);
  move_player(game, input, events);
  follow_journey(game, events);
  move_wieven(game, events);
  direct(game, events);
  perceive(game, events);
  feel(game);
  game.outcome = outcome_of(game);
  if (game.over()) tell(game, events, EventKind::ended, static_cast<int>(game.outcome));
}

}  // namespace wieven
