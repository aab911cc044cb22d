// The graph that a route runs through: waypoints, directed links and areas.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/vec.hpp"
#include "core/parameters/parameter.hpp"

namespace wieven {

inline constexpr int none = -1;  ///< In place of an index.

/// How the director treats an area or a tile.
struct Mood {
  bool safe = false;
  float threat = 1;
  bool scare = false;
};

const Table<Mood>& mood_parameters();

struct Waypoint {
  std::string id;
  Point at;
  int area = none;
};

struct Link {
  int from = 0;
  int to = 0;
};

struct Capsule {
  Point from;
  Point to;
  double radius = 0;

  bool holds(Point p) const {
    return squared(p - nearest_on_segment(p, from, to)) <= radius * radius;
  }
};

struct Area {
  std::string id;
  std::optional<Capsule> shape;  ///< Absent when the area was given as a list of waypoints.
  Mood mood;
};

struct World {
  std::vector<Waypoint> waypoints;
  std::vector<Link> links;
  std::vector<Area> areas;
  int start = 0;
  int exit = 0;

  // Worked out by index_world.
  std::vector<int>
      first_link;  ///< Links out of waypoint w are first_link[w] up to first_link[w + 1].
  std::vector<bool> is_entry;  ///< Whether a link leads to the waypoint from outside its area.
  /// The waypoint's strongly connected part, numbered so that no link leads to a lower one. Links
  /// out of the exit don't count.
  std::vector<int> stage;
  std::vector<int> last_stage;   ///< By area: the highest stage of its waypoints.
  std::vector<bool> straddles;   ///< By area: whether its waypoints are in more than one stage.
  std::vector<int> areas_after;  ///< By stage: how many areas have a higher last stage.

  int size() const { return static_cast<int>(waypoints.size()); }
  Point along(int link) const {
    return waypoints[links[link].to].at - waypoints[links[link].from].at;
  }
};

/// Sorts the links by where they start, keeping their order otherwise, and fills the derived
/// arrays.
void index_world(World& world);

}  // namespace wieven
