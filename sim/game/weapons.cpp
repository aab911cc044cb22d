// The flashlight and the flashbang.
#include "sim/game/stages.hpp"

namespace wieven {

const Table<FlashlightRules>& flashlight_parameters() {
  using R = FlashlightRules;
  static const Table<R> table{
      parameter(&R::enabled, "enabled", true,
                "Whether the player has a light to see and shoot by."),
      parameter(&R::range, "range", 17.5, {1, 60}, "m", "How far the beam and a shot reach."),
      parameter(&R::cone, "cone", 30.0, {5, 120}, "°", "Width of the beam."),
      parameter(&R::damage, "damage", 1.0, {0, 100}, "points", "What a shot takes from a Wief."),
      parameter(&R::cooldown, "cooldown", 1.2, {0, 30}, "s",
                "Wait between shots; longer rewards aim."),
  };
  return table;
}

const Table<FlashbangRules>& flashbang_parameters() {
  using R = FlashbangRules;
  static const Table<R> table{
      parameter(&R::enabled, "enabled", true, "Whether the player has the flashbang."),
      parameter(&R::wind_up, "wind_up", 0.6, {0, 5}, "s", "Time from the press to the burst."),
      parameter(&R::radius, "radius", 15.0, {1, 60}, "m", "How far the burst reaches, all round."),
      parameter(&R::damage, "damage", 4.0, {0, 100}, "points", "What it takes from each Wief."),
      parameter(&R::cooldown, "cooldown", 60.0, {0, 600}, "s", "Wait between bursts."),
      parameter(&R::darkness, "darkness", 15.0, {0, 600}, "s",
                "How much of that wait the light is dead."),
      parameter(&R::quiet, "quiet", 12.0, {0, 600}, "s",
                "After a burst that catches a Wief, the rest flee and none rises for this long."),
  };
  return table;
}

namespace {

bool can_be_burnt(const Wief& wief) { return wief.state != WiefState::banished; }

bool has_line_to(const Game& game, const Wief& wief) {
  return sightline(*game.level, game.journey.opened, game.player.body.place, wief.place).clear;
}

void fire_flashlight(Game& game, Events& events) {
  Player& player = game.player;
  const FlashlightRules& rules = game.rules->flashlight;
  player.shot_cooldown = {game.tick, game.tick + rules.cooldown};
  game.noisy_at = game.tick;

  Place end;
  float nearest = cast_ray(*game.level, game.journey.opened, player.body.place, player.facing,
                           rules.range, &end);
  Wief* target = nullptr;
  for (const int slot : game.slots()) {
    Wief& wief = game.wieven[slot];
    const Vec2 offset = wief.place.at - player.at();
    const float ahead = dot(player.facing, offset);
    if (!can_be_burnt(wief) || ahead <= 0 || ahead >= nearest) continue;
    if (std::abs(cross(player.facing, offset)) > wief_radius) continue;
    // In line on the plan, she may yet be on another floor.
    if (wief.place.cell != player.cell() && !has_line_to(game, wief)) continue;
    target = &wief;
    nearest = ahead;
    end = wief.place;
  }
  events.push_back({game.tick, EventKind::shot, none, nearest, end});
  if (target == nullptr) return;
  if (!target->decoy) tell(game, events, EventKind::hit, *target, rules.damage);
  burn(game, *target, rules.damage, events);
}

void burst(Game& game, Events& events) {
  Player& player = game.player;
  const FlashbangRules& rules = game.rules->flashbang;
  player.winding_up = false;
  player.flashbang_cooldown = {game.tick, game.tick + rules.cooldown};
  player.darkness = {game.tick, game.tick + std::min<int>(rules.darkness, rules.cooldown)};
  game.noisy_at = game.tick;
  int caught = 0;
  for (const int slot : game.slots()) {
    Wief& wief = game.wieven[slot];
    if (!can_be_burnt(wief) || distance(wief.place.at, player.at()) > rules.radius ||
        !has_line_to(game, wief))
      continue;
    caught += wief.decoy ? 0 : 1;
    burn(game, wief, rules.damage, events);
  }
  if (caught > 0 && rules.quiet > 0) {
    game.director.quiet_until = game.tick + rules.quiet;
    for (const int slot : game.slots()) withdraw(game, game.wieven[slot]);
  }
  tell(game, events, EventKind::flashbang, none, static_cast<float>(caught));
}

}  // namespace

void use_weapons(Game& game, const Input& input, Events& events) {
  Player& player = game.player;
  const Rules& rules = *game.rules;
  const auto hands_free = [&] { return player.map == 0 && !player.winding_up; };
  if (input.flashbang && rules.flashbang.enabled && hands_free() &&
      player.flashbang_cooldown.over(game.tick)) {
    player.winding_up = true;
    player.wind_up = {game.tick, game.tick + rules.flashbang.wind_up};
    tell(game, events, EventKind::flashbang_wind_up);
  }
  if (player.winding_up && player.wind_up.over(game.tick)) burst(game, events);

  const bool light_works = rules.flashlight.enabled && player.darkness.over(game.tick);
  player.lit = input.light && light_works;
  if (input.fire && light_works && hands_free() && player.shot_cooldown.over(game.tick))
    fire_flashlight(game, events);
}

}  // namespace wieven
