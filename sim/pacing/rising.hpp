// Where Wieven rise. Never in the player's view or reach.
#pragma once

#include <optional>

#include "sim/game/game.hpp"

namespace wieven {

/// A barrow of an enabled section, out of view and at a fair walking distance; those ahead of the
/// player are likelier.
std::optional<Place> pick_barrow(Game& game);

/// Open ground out of view, about `metres` from the player.
std::optional<Place> pick_hiding_place(const Game& game, Random& chance, float metres);

/// Fires the scare of the player's area, the first time there.
void fire_scare(Game& game, Events& events);

}  // namespace wieven
