// What a person at the screen could know. Agents get this, and never the Game behind it.
#pragma once

#include "sim/game/game.hpp"

namespace wieven {

/// A pale figure in sight: a Wief or a decoy.
struct Figure {
  int id = none;  ///< The same for as long as she is abroad.
  Vec2 bearing;   ///< A unit vector.
  float distance = 0;
  WiefState pose = WiefState::absent;
  bool silent = false;  ///< Near enough to be heard, yet not whispering.
};

/// The nearest Wief that is heard and not seen.
struct Whisper {
  float loudness = 0;    ///< 0 for silence, 1 at the ear.
  Vec2 bearing;          ///< To the nearest of eight directions round the player.
  bool rushing = false;  ///< The whisper has become the shriek of a hunt.
};

class Observation {
 public:
  explicit Observation(const Game& game) : game_(&game) {}

  int tick() const { return game_->tick; }
  /// The player's own body and gear, all of which the HUD or the hands show.
  const Player& self() const { return game_->player; }
  /// What a player learns of the controls: speeds, ranges and cooldowns.
  const PlayerRules& legs() const { return game_->rules->player; }
  const FlashlightRules& flashlight() const { return game_->rules->flashlight; }
  const FlashbangRules& flashbang() const { return game_->rules->flashbang; }
  bool has_map() const { return game_->rules->map.enabled; }
  bool hurt() const { return game_->wound > 0; }

  bool senses_anything() const {
    return game_->perceived.seen != 0 || game_->perceived.whisperer != none;
  }
  template <class Visit>
  void for_each_figure(Visit visit) const {
    for (const int slot : Slots{game_->perceived.seen}) {
      const Wief& wief = game_->wieven[slot];
      visit(Figure{slot, wief.bearing, wief.apart, wief.state,
                   wief.decoy && wief.apart < legs().hearing / 2});
    }
  }
  Whisper whisper() const;

  /// How far the ground can be made out.
  float sight() const { return view_range(*game_); }
  /// The spot of the walking network that the player stands at.
  int spot() const { return self().body.spot; }

  /// A way on from a spot.
  struct Opening {
    int to = none;
    Vec2 at;
    bool on_loop = false;  ///< As the raised map shows it; false while that is down.
  };
  static constexpr int most_openings = 40;
  /// The ways that the player can take from a spot within sight; none from one beyond it.
  int openings(int spot, std::span<Opening, most_openings> found) const;
  /// Whether the way from `from` through `to` can be seen to end blind, with nothing to fetch.
  bool ends_in_sight(int from, int to) const;

  /// The route from a spot onward, as `route_ahead` gives it; nothing unless the map is raised.
  int read_map(int from, std::span<int> route) const;
  /// Whether the raised map shows a choice of ways at a spot.
  bool map_shows_fork(int spot) const {
    return self().map == 1 && game_->level->ways_from(spot).size() > 2;
  }

  /// Calls `visit(to)` for each way from a spot that the raised map shows to be on a loop.
  template <class Visit>
  void for_each_loop_on_map(int spot, Visit visit) const {
    for (const Way& way : game_->level->ways_from(spot)) {
      if (way.on_loop && self().map == 1) visit(way.to);
    }
  }

 private:
  const Game* game_;
};

}  // namespace wieven
