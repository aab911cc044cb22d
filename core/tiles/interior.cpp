// The walks inside a tile: the shortest ways from a hub to each door and pickup, round the pillars.
#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "core/base/maths.hpp"
#include "core/space/space.hpp"
#include "core/tiles/tile_type.hpp"

namespace wieven::tiling {

namespace {

constexpr double clearance = body_radius + 0.19;  ///< Just under half the narrowest door.
constexpr double doorstep = 1;                    ///< Metres from a sill to the stop inside it.
constexpr int ring_points = 8;
constexpr double ring_margin = 1.1;  ///< Keeps the chords between those points clear of the pillar.
constexpr double unreached = std::numeric_limits<double>::infinity();

bool clear(const TileType& type, Point a, Point b) {
  return std::ranges::all_of(type.pillars, [&](const Pillar& pillar) {
    const double least = pillar.radius + clearance;
    return squared(pillar.at - nearest_on_segment(pillar.at, a, b)) >= least * least;
  });
}

bool has_room(const TileType& type, Point p) {
  return std::min({p.x, p.y, type.size[0] - p.x, type.size[1] - p.y}) >= clearance &&
         clear(type, p, p);
}

struct Tree {
  std::vector<double> length;
  std::vector<int> toward_root;
};

/// Dijkstra's algorithm, asking whether a step is clear only when it would be a gain.
Tree shortest_walks(const TileType& type, const Points& points, int root) {
  const int count = static_cast<int>(points.size());
  Tree tree{std::vector(count, unreached), std::vector(count, none)};
  std::vector<bool> settled(count);
  tree.length[root] = 0;
  for (int here = root; here != none;) {
    settled[here] = true;
    int next = none;
    for (int i = 0; i < count; ++i) {
      if (settled[i]) continue;
      const double through = tree.length[here] + distance(points[here], points[i]);
      if (through < tree.length[i] && clear(type, points[here], points[i])) {
        tree.length[i] = through;
        tree.toward_root[i] = here;
      }
      if (tree.length[i] < (next == none ? unreached : tree.length[next])) next = i;
    }
    here = next;
  }
  return tree;
}

}  // namespace

Interior plan_interior(const TileType& type, const Reader& item) {
  Points points;
  const auto add = [&](Point p) {
    constexpr double same = 0.01;
    const auto known = std::ranges::find_if(points, [&](Point q) { return distance(p, q) < same; });
    if (known != points.end()) return static_cast<int>(known - points.begin());
    points.push_back(p);
    return static_cast<int>(points.size()) - 1;
  };
  const std::size_t before = item.problem_count();
  Interior interior;
  for (const DoorType& door : type.doors) {
    const Point sill{door.at[0], door.at[1]};
    const Point inside = sill - widen(outward(door.facing)) * doorstep;
    if (!clear(type, sill, inside))
      item.problem("pillars",
                   fmt::format("stand in the way of door {}", interior.door_stops.size()));
    interior.door_stops.push_back(add(inside));
  }
  for (const Furnishing& pickup : type.pickups) {
    if (!has_room(type, pickup.at)) {
      item.problem("pickups",
                   fmt::format("has one at [{}, {}], within {:.1f} m of a wall or pillar",
                               pickup.at.x, pickup.at.y, clearance));
    }
    interior.pickup_stops.push_back(add(pickup.at));
  }
  if (item.problem_count() != before) return {};

  const int needed = static_cast<int>(points.size());
  const Point middle = Point{type.size[0], type.size[1]} * 0.5;
  if (has_room(type, middle)) add(middle);
  for (const Pillar& pillar : type.pillars) {
    for (int i = 0; i < ring_points; ++i) {
      const Point p = pillar.at + direction(2 * pi * i / ring_points) *
                                      ((pillar.radius + clearance) * ring_margin);
      if (has_room(type, p)) add(p);
    }
  }

  const Tree from_a_door = shortest_walks(type, points, 0);
  int hub = 0;
  for (int i = 0; i < std::ssize(points); ++i) {
    if (from_a_door.length[i] < unreached) {
      if (squared(points[i] - middle) < squared(points[hub] - middle)) hub = i;
    } else if (i < needed) {
      item.problem("pillars", fmt::format("leave no way {:.1f} m wide from door 0 to [{}, {}]",
                                          2 * clearance, points[i].x, points[i].y));
      return {};
    }
  }

  // Only the points on some walk are kept.
  const Tree tree = shortest_walks(type, points, hub);
  std::vector<int> stop_of(points.size(), none);
  const auto keep = [&](const auto& again, int point) -> int {
    if (point == none) return none;
    if (stop_of[point] == none) {
      const int toward_hub = again(again, tree.toward_root[point]);
      stop_of[point] = static_cast<int>(interior.stops.size());
      interior.stops.push_back({points[point], toward_hub});
    }
    return stop_of[point];
  };
  for (int& stop : interior.door_stops) stop = keep(keep, stop);
  for (int& stop : interior.pickup_stops) stop = keep(keep, stop);
  return interior;
}

}  // namespace wieven::tiling
