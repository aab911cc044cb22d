// The player: legs, map, flashlight and flashbang.
#pragma once

#include <array>

#include "core/base/limits.hpp"
#include "core/parameters/parameter.hpp"
#include "core/space/space.hpp"

namespace wieven {

struct PlayerRules {
  float health = 0;
  float speed = 0;
  float sprint = 0;
  float backward = 0;
  float stamina = 0;
  float recovery = 0;
  float sight = 0;
  float field_of_view = 0;
  float hearing = 0;
  float healing = 0;
  Duration time_limit;
};

struct MapRules {
  bool enabled = false;
  Duration raise_time;
  float speed = 0;
};

/// The light as a weapon: one ray, then a wait.
struct FlashlightRules {
  bool enabled = false;
  float range = 0;
  float cone = 0;
  float damage = 0;
  Duration cooldown;
};

/// A wind-up, a burst on every Wief in range and in sight, then a long wait that starts in the
/// dark.
struct FlashbangRules {
  bool enabled = false;
  Duration wind_up;
  float radius = 0;
  float damage = 0;
  Duration cooldown;
  Duration darkness;
  Duration quiet;
};

const Table<PlayerRules>& player_parameters();
const Table<MapRules>& map_parameters();
const Table<FlashlightRules>& flashlight_parameters();
const Table<FlashbangRules>& flashbang_parameters();

/// A wait between two ticks.
struct Wait {
  int from = 0;
  int until = 0;

  bool over(int tick) const { return tick >= until; }
  /// From 0 when it began to 1 when it is over.
  float progress(int tick) const {
    return over(tick) ? 1 : static_cast<float>(tick - from) / static_cast<float>(until - from);
  }
};

struct Player {
  Walker body;
  std::uint16_t yaw = 0;  ///< Anticlockwise of east, in 65,536ths of a circle.
  Vec2 facing;            ///< The same, as a unit vector.
  std::int8_t pitch = 0;
  float moved = 0;  ///< Metres, this tick.
  float health = 0;
  float stamina = 1;    ///< 0 to 1.
  bool winded = false;  ///< Ran out of stamina, and can't sprint until some is back.
  bool sprinting = false;
  bool lit = false;
  bool winding_up = false;
  float map = 0;  ///< From 0, stowed, to 1, raised and legible.
  Wait shot_cooldown;
  Wait wind_up;
  Wait flashbang_cooldown;
  Wait darkness;  ///< The light is dead.
  std::array<std::uint8_t, limits::key_kinds> keys{};

  Vec2 at() const { return body.place.at; }
  int cell() const { return body.place.cell; }
};

}  // namespace wieven
