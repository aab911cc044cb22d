// Walking, sprinting and the held map.
#include "sim/game/stages.hpp"

namespace wieven {

const Table<PlayerRules>& player_parameters() {
  using R = PlayerRules;
  static const Table<R> table{
      parameter(&R::health, "health", 10.0, {1, 1000}, "points", "Caught when it is gone."),
      parameter(&R::speed, "speed", 3.5, {0.5, 10}, "m/s", "Walking speed."),
      parameter(&R::sprint, "sprint", 1.6, {1, 2}, "×", "Sprinting speed; forward only."),
      parameter(&R::backward, "backward", 0.65, {0.1, 1}, "×", "Speed when walking backward."),
      parameter(&R::stamina, "stamina", 5.0, {0.5, 600}, "s", "How long a sprint can last."),
      parameter(&R::recovery, "recovery", 15.0, {0.5, 600}, "s", "Time to regain all stamina."),
      parameter(&R::sight, "sight", 9.0, {2, 40}, "m",
                "How far the player sees without the light."),
      parameter(&R::field_of_view, "field_of_view", 100.0, {30, 180}, "°", "Width of the view."),
      parameter(&R::hearing, "hearing", 14.0, {0, 60}, "m", "How far a Wief's whisper carries."),
      parameter(&R::healing, "healing", 3.0, {0, 1000}, "points", "What a health pickup restores."),
      parameter(&R::time_limit, "time_limit", 900.0, {1, limits::run_seconds}, "s",
                "After this the player is lost."),
  };
  return table;
}

const Table<MapRules>& map_parameters() {
  using R = MapRules;
  static const Table<R> table{
      parameter(&R::enabled, "enabled", true, "Whether the player has a map."),
      parameter(&R::raise_time, "raise_time", 0.4, {0.05, 5}, "s",
                "Time to raise it, and to lower it."),
      parameter(&R::speed, "speed", 0.5, {0, 1}, "×", "Walking speed while it is up."),
  };
  return table;
}

void face(Player& player, std::uint16_t yaw) {
  player.yaw = yaw;
  // The directions of a yaw's high byte and of its low byte.
  static constexpr auto directions = [] {
    std::array<std::array<Vec2, 256>, 2> table{};
    for (int i = 0; i < 256; ++i) {
      table[0][i] = narrow(direction(i * 256 / turn_units_per_radian));
      table[1][i] = narrow(direction(i / turn_units_per_radian));
    }
    return table;
  }();
  player.facing = rotated(directions[0][yaw >> 8], directions[1][yaw & 0xff]);
}

namespace {

void hold_map(Game& game, bool wanted, Events& events) {
  Player& player = game.player;
  const MapRules& rules = game.rules->map;
  const bool raise = wanted && rules.enabled && !player.winding_up;
  if (player.map == (raise ? 1.0F : 0.0F)) return;
  if (player.map == 0) tell(game, events, EventKind::map_raised);
  const auto whole = static_cast<float>(rules.raise_time.count);
  player.map =
      std::clamp((std::round(player.map * whole) + (raise ? 1.0F : -1.0F)) / whole, 0.0F, 1.0F);
  if (player.map == 0) tell(game, events, EventKind::map_lowered);
}

void breathe(Player& player, const PlayerRules& rules, bool wants_to_sprint) {
  constexpr float second_wind = 0.35F;
  player.sprinting = wants_to_sprint && !player.winded && player.map == 0;
  if (player.sprinting) {
    player.stamina = std::max(0.0F, player.stamina - tick_seconds / rules.stamina);
    player.winded = player.stamina == 0;
  } else if (player.stamina < 1) {
    player.stamina = std::min(1.0F, player.stamina + tick_seconds / rules.recovery);
    player.winded &= player.stamina < second_wind;
  }
}

}  // namespace

void move_player(Game& game, const Input& input, Events& events) {
  Player& player = game.player;
  const PlayerRules& rules = game.rules->player;
  hold_map(game, input.map, events);

  const Vec2 stick{static_cast<float>(input.forward), static_cast<float>(input.left)};
  const float push = length(stick);
  breathe(player, rules, input.sprint && 4 * input.forward > 3 * std::abs(input.left));
  player.moved = 0;
  if (input.forward != 0 || input.left != 0) {
    float scale =
        rules.speed * (tick_seconds / full_stick) * (1 - player.map * (1 - game.rules->map.speed));
    if (player.sprinting) scale *= rules.sprint;
    if (input.forward < 0) scale *= 1 + (1 - rules.backward) * stick.x / push;
    // A stick past its circle by more than rounding, as two keys put it, is no faster.
    if (input.forward * input.forward + input.left * input.left > full_stick * (full_stick + 1))
      scale *= full_stick / push;
    player.moved = walk(*game.level, game.journey.opened, player.body,
                        rotated(stick, player.facing) * scale, push * scale);
  }
  if (input.turn != 0) face(player, static_cast<std::uint16_t>(player.yaw + input.turn));
  player.pitch = input.pitch;
}

}  // namespace wieven
