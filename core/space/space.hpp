// Seeing and moving in a Level, whichever generator made it.
#pragma once

#include "core/level/level.hpp"

namespace wieven {

inline constexpr float body_radius = 0.4F;  ///< The player's and a Wief's.

/// How far a ray along the unit vector `toward` goes before a tree, pillar, wall or locked door
/// stops it, up to `range`. `end` gets the place where it stops.
float cast_ray(const Level& level, OpenLocks opened, Place from, Vec2 toward, float range,
               Place* end = nullptr);

/// Whether nothing stands between two places.
struct Sightline {
  bool clear = false;
  float slack = 0;  ///< The answer holds until either end has moved this far, or changed cell.
};

Sightline sightline(const Level& level, OpenLocks opened, Place from, Place to);

/// A body that collides with trees and walls and keeps to the ground.
struct Walker {
  Place place;
  int spot = 0;     ///< The spot that it was nearest to when it last looked, at most a stride ago.
  float slack = 0;  ///< Metres that it can go before it need look again.
};

void walk_with_care(const Level& level, OpenLocks opened, Walker& walker, Vec2 step);

/// Moves by `step`, whose length is `size`, sliding along whatever is in the way. Returns the
/// metres moved.
inline float walk(const Level& level, OpenLocks opened, Walker& walker, Vec2 step, float size) {
  walker.slack -= size;
  if (walker.slack >= 0) {
    walker.place.at += step;
    return size;
  }
  const Vec2 before = walker.place.at;
  walk_with_care(level, opened, walker, step);
  return distance(before, walker.place.at);
}

}  // namespace wieven
