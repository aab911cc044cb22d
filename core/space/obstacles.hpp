// Trees and pillars, within one cell.
#pragma once

#include <cstring>

#include "core/level/level.hpp"

namespace wieven {

inline constexpr int obstacle_lanes = 4;
inline constexpr float far_away = 1e9F;
/// Nothing moves further in a tick, in metres; it is less than the width of a body.
inline constexpr float longest_step = 0.7F;

/// Calls `visit(first, last)` for runs of the obstacle index that hold every obstacle that comes
/// within `margin` of the box round `a` and `b`.
template <class Visit>
inline void for_obstacles_near(const Level& level, int cell, Vec2 a, Vec2 b, float margin,
                               Visit visit) {
  const LevelIndex& index = level.index;
  const Grid& grid = index.obstacle_grids[cell];
  const float reach = margin + index.largest_obstacle;
  const int west = grid.column(std::min(a.x, b.x) - reach);
  const int east = grid.column(std::max(a.x, b.x) + reach);
  const int north = grid.row(std::max(a.y, b.y) + reach);
  for (int row = grid.row(std::min(a.y, b.y) - reach); row <= north; ++row) {
    const int* starts = index.obstacle_starts.data() + grid.at(row, 0);
    visit(starts[west], starts[east + 1]);
  }
}

/// How near the segment from `a` to `b` comes to an obstacle's edge, up to `most`; negative by how
/// deep it cuts into one. Until the ends have moved by that much, the sign cannot change.
float obstacle_clearance(const Level& level, int cell, Vec2 a, Vec2 b, float most);

/// How far a ray along the unit vector `toward` goes before it meets an obstacle, up to `range`.
float obstacle_reach(const Level& level, Place from, Vec2 toward, float range);

/// Moves a body out of the obstacles that it overlaps.
void push_from_obstacles(const Level& level, Place& body, float radius);

}  // namespace wieven
