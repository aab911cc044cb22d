// The chance of escape along a replay, from forks of its game.
#pragma once

#include "sim/runs/replay.hpp"

namespace wieven {

struct ForkPlan {
  AgentKind agent = AgentKind::novice;  ///< Who plays the forks.
  int every = 0;                        ///< Ticks from one moment to the next.
  int futures = 0;
  Seed seed = 0;
};

/// Gives a copy of a game new luck, and puts each Wief that the player neither sees nor hears
/// somewhere else that the player would not.
void redraw_unknown(Game& game, Seed seed);

/// A row for each moment and for the end: time, progress, tension, escape, escape_error,
/// suspense_squared, surprise_squared. Throws InputError if the replay no longer plays out as
/// stored.
Columns suspense_along(const Replay& replay, const ForkPlan& plan, const Workforce& workforce = {});

}  // namespace wieven
