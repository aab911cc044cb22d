// Walls and doorways. Only walled cells have them.
#pragma once

#include "core/level/level.hpp"

namespace wieven {

/// Where a ray leaves a cell.
struct Leaving {
  float reach = 0;    ///< Metres along the ray.
  int portal = none;  ///< The open doorway there, if any.
};

Leaving leave_cell(const Level& level, OpenLocks opened, Place from, Vec2 toward);

/// Keeps a body that has just stepped off the walls of its cell, and moves it into the next cell if
/// it went through a doorway.
void keep_off_walls(const Level& level, OpenLocks opened, Place& body, float radius);

/// Metres from a place to the nearest wall of its cell, doorways counted as wall.
inline float wall_clearance(const Cell& cell, Vec2 at) {
  return least(least(at.x - cell.min.x, cell.max.x - at.x),
               least(at.y - cell.min.y, cell.max.y - at.y));
}

/// The height of the floor. It meets every doorway's sill and slopes between them.
float floor_height(const Level& level, Place place);

/// The way from one cell to another through open doorways.
struct Passage {
  int first = none;   ///< The portal out of the first cell; none if there is no way nearby.
  int last = none;    ///< The portal into the last cell.
  float between = 0;  ///< Metres from the first to the last.
};

/// Looks through the nearest few dozen cells, fewest doorways first. The cells must differ.
Passage find_passage(const Level& level, OpenLocks opened, int from, int to);

}  // namespace wieven
