// A straight trail with no trees and no director, on which a test places its own Wieven.
#pragma once

#include <algorithm>

#include "sim/game/stages.hpp"
#include "sim/scenario/scenario.hpp"

namespace wieven::testing {

struct Stage {
  Scenario scenario;
  Level level;
  Events events;
  Events history;
  Game game;

  explicit Stage(const Changes& changes = {})
      : scenario(Scenario::parse(R"(
          forest = { winding = 0, tree_density = 0, clearing_share = 0 }
          director = { grace = 600 }
          wieven = { decoy_chance = 0 }
          [world]
          start = "a"
          exit = "d"
          waypoints = [{ id = "a", at = [0, 0], to = ["b"] }, { id = "b", at = [100, 0], to = ["c", "side"] },
                       { id = "c", at = [200, 0], to = ["d"] }, { id = "d", at = [300, 0] },
                       { id = "side", at = [100, 50] }]
          areas = [{ id = "glade", waypoints = ["c"] }])",
                                 "stage")
                     .replace(changes)),
        level(generate(scenario, 1)),
        game(start_game(level, scenario.rules(), 1, events)) {
    history = events;
  }

  void plant(Circle tree) {
    level.obstacles.push_back(tree);
    ++level.cells[0].obstacles.count;
    index_level(level);
  }

  /// A Wief at an offset from the player, who stays in `state` until she has reason to leave it.
  Wief& place(Vec2 offset, WiefState state = WiefState::rising, bool decoy = false) {
    Wief& wief = summon(game, {0, game.player.at() + offset}, decoy, events);
    wief.state = state;
    wief.until = game.tick + ticks(1000);
    return wief;
  }

  void play(int tick_count, Input input = {}) {
    for (int i = 0; i < tick_count; ++i) {
      step(game, input, events);
      history.insert(history.end(), events.begin(), events.end());
    }
  }

  long count(EventKind kind) const { return std::ranges::count(history, kind, &Event::kind); }
};

}  // namespace wieven::testing
