// The one event stream. Statistics, plots, the HUD and sound all read it.
#pragma once

#include <vector>

#include "core/level/level.hpp"

namespace wieven {

enum class EventKind : std::uint8_t {
  path_generated,   ///< value: the route's length.
  path_failed,      ///< subject: the Failure.
  section_enabled,  ///< subject: the section.
  section_dropped,
  rising,  ///< From here to `strike`, subject: the Wief's slot, and place: hers.
  decoy,
  sighting,
  hunt,
  hit,
  banished,
  dispelled,  ///< A decoy turned out to be mist.
  near_miss,  ///< A strike that began and did not land.
  strike,     ///< value: the damage.
  shot,       ///< place: where the ray ended.
  flashbang_wind_up,
  flashbang,  ///< value: how many it caught.
  map_raised,
  map_lowered,
  wrong_turn,
  pickup,    ///< subject: the pickup.
  unlocked,  ///< subject: the lock.
  scare,     ///< subject: the area.
  phase,     ///< subject: the director's new Phase.
  ended,     ///< subject: the Outcome.
};

constexpr auto names_of(EventKind) {
  return words("path_generated", "path_failed", "section_enabled", "section_dropped", "rising",
               "decoy", "sighting", "hunt", "hit", "banished", "dispelled", "near_miss", "strike",
               "shot", "flashbang_wind_up", "flashbang", "map_raised", "map_lowered", "wrong_turn",
               "pickup", "unlocked", "scare", "phase", "ended");
}

struct Event {
  int tick = 0;
  EventKind kind = EventKind::path_generated;
  int subject = none;
  float value = 0;
  Place place;
};

/// One tick's events. The caller owns it; `start_game` reserves all the room that a tick can need.
using Events = std::vector<Event>;

/// The event that a generator's result gives: `path_generated` or `path_failed`.
Event generation_event(const Layout& layout);

}  // namespace wieven
