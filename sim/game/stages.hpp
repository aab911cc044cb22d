// The stages of `step`, and what they ask of each other. Only the rules include this.
#pragma once

#include "sim/game/game.hpp"

namespace wieven {

void move_player(Game& game, const Input& input, Events& events);
void use_weapons(Game& game, const Input& input, Events& events);
void follow_journey(Game& game, Events& events);
void begin_journey(Game& game, Events& events);
void move_wieven(Game& game, Events& events);
void perceive(Game& game, Events& events);
void direct(Game& game, Events& events);

/// Sets the player's yaw, and the facing that goes with it.
void face(Player& player, std::uint16_t yaw);

/// Whether the player would have `place` in view, however far off or dark it is.
bool in_view(const Game& game, Place place);

/// Metres from `place` to the player round any walls; `far_away` if there is no way nearby.
float walking_distance(const Game& game, Place place, KnownPassage& known);

/// The passage between two different cells, from `known` if that is still the one.
const Passage& passage_between(const Game& game, int from, int to, KnownPassage& known);

/// Brings a Wief or a decoy into a free slot. There must be one: see `count_present`.
Wief& summon(Game& game, Place place, bool decoy, Events& events);
int count_present(const Game& game, bool decoys);
void begin_hunt(Game& game, Wief& wief, Events& events);
/// Lets her know where the player is.
void tip_off(Game& game, Wief& wief);
void withdraw(Game& game, Wief& wief);
void burn(Game& game, Wief& wief, float damage, Events& events);
/// Tells the director that a Wief has been banished.
void note_banishing(Game& game, const Wief& wief);

inline int slot_of(const Game& game, const Wief& wief) {
  return static_cast<int>(&wief - game.wieven.data());
}

/// Records something that happened to the player, or to a Wief.
void tell(const Game& game, Events& events, EventKind kind, int subject = none, float value = 0);
void tell(const Game& game, Events& events, EventKind kind, const Wief& wief, float value = 0);

}  // namespace wieven
