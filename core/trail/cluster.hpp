// The building block of generated worlds: two or three areas between two gates.
#pragma once

#include "core/graph/world.hpp"

namespace wieven {

/// A small world that a route enters at waypoint `gate_in`, at the origin, heading east after a
/// straight step. It has several routes under the default rules, in more than one order of areas,
/// and all leave by the link into `gate_out`. Its links do not cross or crowd each other.
struct Cluster {
  static constexpr int gate_in = 2;  ///< Waypoints before it only set the heading.
  World world;
  int gate_out = 0;
  Point heading_out;
};

inline constexpr int cluster_shapes = 128;

/// Shape number `shape` with that many areas. Each is found by search the first time it is asked
/// for, and is the same in every process.
const Cluster& cluster(int areas, int shape);

}  // namespace wieven
