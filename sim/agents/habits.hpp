// How an agent plays. The five built-in agents are five columns of one table.
#pragma once

#include "core/parameters/parameter.hpp"

namespace wieven {

enum class AgentKind : std::uint8_t { novice, cautious, rusher, fighter, expert };
constexpr auto names_of(AgentKind) {
  return words("novice", "cautious", "rusher", "fighter", "expert");
}

enum class When : std::uint8_t { never, threatened, always };
constexpr auto names_of(When) { return words("never", "threatened", "always"); }

/// What the legs do in a fight.
enum class Stance : std::uint8_t {
  press_on,  ///< Keep to the route, backward if need be.
  stand,
  give_ground,  ///< Along the trail, whichever way leads from her.
};
constexpr auto names_of(Stance) { return words("press_on", "stand", "give_ground"); }

struct Habits {
  Duration reaction;
  float aim_error = 0;
  float turn_rate = 0;
  float attention = 0;

  float map_use = 0;
  Duration map_time;
  int map_forks = 0;
  Duration map_memory;
  bool map_ahead = false;
  float map_nerve = 0;

  When light = When::always;
  When sprint = When::never;
  Stance stance = Stance::press_on;
  float fight_range = 0;
  bool shoots_stalkers = false;
  bool knows_decoys = false;
  int flashbang_crowd = 0;
  float flashbang_range = 0;
  float flashbang_health = 0;
};

const Table<Habits>& agent_parameters(AgentKind kind);

}  // namespace wieven
