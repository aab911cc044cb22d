// A level that comes from a file is trusted in nothing.
#include "core/base/archive.hpp"
#include "core/base/limits.hpp"
#include "core/level/level_file.hpp"

namespace wieven {

namespace {

constexpr float farthest = 2 * limits::extent;  ///< Room for the forest round the widest world.
constexpr float widest = 100;                   ///< Metres: a trunk, a strip or a doorway.

template <class List>
bool in(int index, const List& list) {
  return index >= 0 && index < std::ssize(list);
}

template <class List>
bool in_or_none(int index, const List& list) {
  return index == none || in(index, list);
}

template <class T>
bool on_map(Vector2<T> at) {
  return std::abs(at.x) <= farthest && std::abs(at.y) <= farthest;
}

bool on_map(Vec3 at) { return on_map(at.plan()) && std::abs(at.z) <= farthest; }
bool is_box(Vec3 min, Vec3 max) {
  return on_map(min) && on_map(max) && min.x <= max.x && min.y <= max.y && min.z <= max.z;
}
bool is_width(float metres) { return metres >= 0 && metres <= widest; }

void need(bool met, const std::string& place, const char* cause) {
  if (!met) throw archive::Fault{place, cause};
}

template <class List, class Test>
void each(const List& list, const char* name, std::size_t most, Test sound) {
  if (list.size() > most)
    throw archive::Fault{name, "has more than the limit of " + std::to_string(most)};
  const auto bad = std::ranges::find_if_not(list, sound);
  if (bad == list.end()) return;
  throw archive::Fault{name + ("[" + std::to_string(bad - list.begin()) + "]"),
                       "has an index that points at nothing, or a size or position out of range"};
}

void check_world(const World& world, const Layout& layout) {
  const auto is_waypoint = [&](int index) { return in(index, world.waypoints); };
  each(world.waypoints, "world.waypoints", limits::waypoints,
       [&](const Waypoint& w) { return on_map(w.at) && in_or_none(w.area, world.areas); });
  each(world.links, "world.links", SIZE_MAX,
       [&](const Link& l) { return is_waypoint(l.from) && is_waypoint(l.to); });
  need(is_waypoint(world.start) && is_waypoint(world.exit), "world",
       "must start and end at waypoints");
  each(layout.route, "route", limits::waypoints, is_waypoint);
  each(layout.decisions, "decisions", limits::waypoints, [&](const Decision& d) {
    return is_waypoint(d.from) && is_waypoint(d.left) && is_waypoint(d.right) &&
           is_waypoint(d.taken);
  });
}

void check_cells(const Level& level) {
  int obstacles = 0;
  int portals = 0;
  double ground = 0;
  const auto follows = [](Slice slice, int& next, const auto& list) {
    if (slice.count == 0) return slice.first >= 0 && slice.first <= std::ssize(list);
    if (slice.first != next || slice.count < 0 || slice.count > std::ssize(list) - next)
      return false;
    next += slice.count;
    return true;
  };
  each(level.cells, "cells", limits::tiles, [&](const Cell& cell) {
    ground += double{cell.max.x - cell.min.x} * (cell.max.y - cell.min.y);
    return is_box(cell.min, cell.max) && ground <= 4.0 * farthest * farthest && cell.style >= 0 &&
           follows(cell.obstacles, obstacles, level.obstacles) &&
           follows(cell.portals, portals, level.portals);
  });
  need(obstacles == std::ssize(level.obstacles) && portals == std::ssize(level.portals), "cells",
       "must hold every obstacle and portal");
}

}  // namespace

void check_stored_level(const Level& level, const World& world) {
  const auto is_place = [&](Place place) {
    return in(place.cell, level.cells) && on_map(place.at);
  };
  const auto is_key = [](int key) { return key >= 0 && key < limits::key_kinds; };
  check_world(world, level.layout);
  check_cells(level);
  each(level.lock_keys, "lock_keys", limits::locks, is_key);
  each(level.portals, "portals", SIZE_MAX, [&](const Portal& p) {
    return in(p.cell, level.cells) && in(p.beyond, level.cells) && on_map(p.sill) &&
           is_width(p.half_width) && is_width(p.height) && in_or_none(p.lock, level.lock_keys);
  });
  each(level.obstacles, "obstacles", limits::obstacles,
       [](Circle c) { return on_map(c.at) && is_width(c.radius); });
  each(level.spots, "spots", SIZE_MAX, [&](const Spot& s) {
    return is_place(s.place) && in(s.section, level.sections) && in_or_none(s.area, world.areas) &&
           s.progress >= 0 && s.progress <= 1;
  });
  double covered = 0;
  each(level.strips, "strips", SIZE_MAX, [&](const Strip& s) {
    if (!in(s.from, level.spots) || !in(s.to, level.spots) || !is_width(s.radius)) return false;
    const Place from = level.spots[s.from].place;
    const float span = distance(from.at, level.spots[s.to].place.at) + 2 * s.radius;
    if (!level.cells[from.cell].walled) covered += double{span} * span;
    return in_or_none(s.portal, level.portals) && covered <= double{farthest} * farthest;
  });
  each(level.sections, "sections", limits::waypoints,
       [&](const Section& s) { return is_box(s.min, s.max) && in(s.entrance, level.spots); });
  int section = 0;
  each(level.barrows, "barrows", SIZE_MAX, [&](const Barrow& b) {
    const bool in_order = b.section >= section;
    section = b.section;
    return is_place(b.place) && in(b.section, level.sections) && in_order;
  });
  each(level.pickups, "pickups", limits::pickups, [&](const Pickup& p) {
    return in(p.spot, level.spots) && (p.kind != PickupKind::key || is_key(p.key));
  });
  each(level.props, "props", SIZE_MAX, [&](const Prop& p) { return is_place(p.place); });
  need(in(level.start, level.spots), "start", "must be a spot");
  need(in(level.exit, level.spots), "exit", "must be a spot");
  need(level.solution_length > 0, "solution_length", "must be more than 0");
}

}  // namespace wieven
