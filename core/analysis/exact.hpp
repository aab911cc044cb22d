// Exact figures of a world's routes. docs/routes.md describes the tables.
#pragma once

#include "core/analysis/route_states.hpp"
#include "core/base/columns.hpp"

namespace wieven {

struct RouteTotals {
  double failure_probability = 0;
  double success_probability = 0;
  std::string route_count;  ///< In hexadecimal: it may have thousands of digits.
  double entropy = 0;       ///< In bits, given success; NaN if there is none.
  Columns failures;         ///< reason, waypoint, probability.
  Columns waypoints;        ///< id, used, visited.
  Columns links;            ///< source, target, used, visited.
};

RouteTotals route_totals(const RouteStates& all);

/// steps, probability given success.
Columns step_distribution(const RouteStates& all, Budget& budget);

inline constexpr int most_lengths = 1024;

/// length, probability given success. Past `most_lengths` different lengths, neighbours are pooled
/// at their mean.
Columns length_distribution(const RouteStates& all, Budget& budget);

/// route, probability, steps, length. A step of the budget is a waypoint of a route.
Columns list_routes(const RouteStates& all, Budget& budget);

}  // namespace wieven
