// The Witte Wieven. One is a Wief.
#pragma once

#include "core/parameters/parameter.hpp"
#include "core/space/space.hpp"
#include "core/space/walls.hpp"

namespace wieven {

struct WievenRules {
  int max_active = 0;
  float speed = 0;
  float health = 0;
  float damage = 0;
  float reach = 0;
  Duration strike_time;
  float sight = 0;
  float light_sense = 0;
  float step_sense = 0;
  float noise_sense = 0;
  Duration memory;
  float stalk_distance = 0;
  Duration stalk_time;
  float pack_chance = 0;
  float light_drag = 0;
  float decoy_chance = 0;
  Duration patience;
  Duration return_time;
};

const Table<WievenRules>& wieven_parameters();

enum class WiefState : std::uint8_t {
  absent,
  rising,       ///< Out of a barrow.
  drifting,     ///< With the mist, toward where the player was.
  stalking,     ///< Circling at the edge of sight.
  hunting,      ///< Straight at the player.
  striking,     ///< The wind-up of a blow.
  recoiling,    ///< Backing off after one.
  burning,      ///< Thrown back by a hit.
  withdrawing,  ///< Called off; she fades as she goes.
  banished,     ///< Fading after her last hit. No one perceives her any more.
};

constexpr auto names_of(WiefState) {
  return words("absent", "rising", "drifting", "stalking", "hunting", "striking", "recoiling",
               "burning", "withdrawing", "banished");
}

/// A passage, with the cells that it was found for.
struct KnownPassage {
  int from = none;
  int to = none;
  Passage passage;
};

struct Wief {
  WiefState state = WiefState::absent;
  bool decoy = false;  ///< Looks like a Wief, but is silent and harmless.
  Place place;
  Vec2 heading{1, 0};
  float moved = 0;  ///< Metres, this tick.
  float health = 0;
  int since = 0;       ///< The tick when this state began.
  int until = 0;       ///< The tick when it ends by itself.
  float circling = 1;  ///< 1 or -1.
  Place goal;          ///< Where she last sensed the player.
  int sensed_at = 0;

  // Worked out once a tick, by `perceive`.
  float apart = 0;  ///< Metres to the player, round any walls.
  Vec2 bearing;     ///< The unit vector from the player to her, or to the door of her whisper.
  bool seen = false;
  bool in_beam = false;
  bool senses_player = false;
  int seen_at = none;
  Sightline line;
  KnownPassage to_player;
  KnownPassage to_goal;

  bool attacking() const { return state == WiefState::hunting || state == WiefState::striking; }
};

/// How wide a target she is to the flashlight's ray, in metres from her middle.
inline constexpr float wief_radius = 0.55F;

}  // namespace wieven
