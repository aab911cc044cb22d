// What a generator yields: cheap, and all that route statistics need. `build` makes it a Level.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/base/random.hpp"
#include "core/graph/world.hpp"
#include "core/tiles/plan.hpp"

namespace wieven {

enum class Turn : std::uint8_t { left, straight, right };
constexpr auto names_of(Turn) { return words("L", "S", "R"); }

/// The rule that decided a step. `dead_end`: looking ahead left one step of several. `turn_rule`:
/// the other steps would have repeated a turn.
enum class Decider : std::uint8_t { only_step, dead_end, turn_rule, last_entry, coin };
constexpr auto names_of(Decider) {
  return words("only_step", "dead_end", "turn_rule", "last_entry", "coin");
}

/// One step of a trail's route, in waypoints. With one step to choose from, both candidates are it.
struct Decision {
  int from = 0;
  int left = 0;
  int right = 0;
  int taken = 0;
  Turn turn = Turn::straight;
  Decider decider = Decider::only_step;
};

/// Why a generation failed. The first three are a trail's, the last a tile level's.
enum class Failure : std::uint8_t { nothing, dead_end, no_route, search_limit, no_fit };
constexpr auto names_of(Failure) {
  return words("", "dead_end", "no_route", "search_limit", "no_fit");
}

struct Layout {
  Seed seed = 0;
  /// In a tile level, waypoint i and area i are tile i, and each door is a link both ways.
  std::shared_ptr<const World> world;
  std::vector<int> route;  ///< Waypoints from the start to the exit, or as far as it came.
  std::vector<Decision> decisions;
  TilePlan plan;  ///< Empty for a trail.
  Failure failure = Failure::nothing;
  std::string explanation;  ///< Of the failure, for a person.

  bool ok() const { return failure == Failure::nothing; }
};

/// Thrown where a level is needed and its generation failed.
struct GenerationError : std::runtime_error {
  explicit GenerationError(Layout failed)
      : std::runtime_error(failed.explanation),
        layout(std::make_shared<Layout>(std::move(failed))) {}
  std::shared_ptr<const Layout> layout;
};

}  // namespace wieven
