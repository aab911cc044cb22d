// Every walk that the route rules can make on a world, with equal states merged.
#pragma once

#include <array>
#include <memory>

#include "core/analysis/budget.hpp"
#include "core/trail/walk.hpp"

namespace wieven {

struct RouteState {
  int at = 0;
  Failure failure = Failure::nothing;
  int ways = 0;  ///< 2 for a coin, 1 for a forced step, 0 at the exit or at a failure.
  std::array<int, 2> link{};
  std::array<int, 2> next{};
  long double success =
      0;  ///< The chance to reach the exit. In a long world it underflows a double.
};

/// A state comes after all that it leads to: the exit is first and the start is last.
struct RouteStates {
  std::shared_ptr<const World> world;
  std::vector<RouteState> states;

  int start() const { return static_cast<int>(states.size()) - 1; }
  /// The chance of a way, among the walks that go on to reach the exit.
  double given_success(const RouteState& state, int way) const {
    if (state.success == 0) return 0;
    return static_cast<double>(states[state.next[way]].success / state.ways / state.success);
  }
};

/// Follows both sides of every coin. A step of the budget is a waypoint looked at.
RouteStates enumerate_routes(std::shared_ptr<const World> world, const RouteRules& rules,
                             Budget& budget);

}  // namespace wieven
