#include "core/trail/cluster.hpp"

#include <array>
#include <atomic>
#include <memory>
#include <set>

#include "core/base/maths.hpp"
#include "core/trail/chooser.hpp"

namespace wieven {

namespace {

// Metres. They leave room for a trail that winds, with forest between it and the next.
constexpr float gate_length = 18;
constexpr float area_radius = 6;
constexpr float least_spacing = 14;
constexpr float longest_link = 44;
constexpr float link_clearance = 9.5F;
constexpr double narrowest_fork = radians(34);
constexpr float widest_bend = radians(45);
constexpr int fewest_routes = 4;  ///< So that four clusters allow 256.

bool is_near_link(Point p, Point a, Point b, double metres) {
  return Capsule{a, b, metres}.holds(p);
}

bool cross_each_other(Point a, Point b, Point c, Point d) {
  return cross(b - a, c - a) * cross(b - a, d - a) < 0 &&
         cross(d - c, a - c) * cross(d - c, b - c) < 0;
}

bool overlap(const Capsule& a, const Capsule& b) {
  const double apart = a.radius + b.radius;
  return is_near_link(a.from, b.from, b.to, apart) || is_near_link(a.to, b.from, b.to, apart) ||
         is_near_link(b.from, a.from, a.to, apart) || is_near_link(b.to, a.from, a.to, apart) ||
         cross_each_other(a.from, a.to, b.from, b.to);
}

/// Tries to drop an area with its waypoints somewhere between the gates.
bool add_area(World& world, float depth, float half_width, Random& random) {
  const int count = random.integer(2, 3);
  const double x = random.between(gate_length / 2, depth - gate_length / 2);
  const Point centre{x, random.between(-half_width, half_width)};
  const Point axis = direction(random.between(0, pi));
  const double spacing = random.between(least_spacing + 1, least_spacing * 1.5F);
  const Point half = axis * (spacing * (count - 1) / 2);
  const Capsule shape{centre - half, centre + half, area_radius};
  const double nearest_gate = std::min(x, depth - x) - std::abs(half.x);
  if (nearest_gate < gate_length / 3 - area_radius) return false;
  for (const Area& other : world.areas) {
    if (overlap(shape, *other.shape)) return false;
  }
  std::array<Point, 3> points;
  for (int i = 0; i < count; ++i) {
    points[i] = shape.from + axis * (spacing * i) +
                left_of(axis) * (area_radius * random.between(-0.9F, 0.9F));
    if (points[i].x < gate_length / 3 || points[i].x > depth - gate_length / 3) return false;
    for (const Waypoint& other : world.waypoints) {
      if (squared(points[i] - other.at) < least_spacing * least_spacing || shape.holds(other.at))
        return false;
    }
  }
  for (int i = 0; i < count; ++i)
    world.waypoints.push_back({"", points[i], static_cast<int>(world.areas.size())});
  world.areas.push_back({"", shape});
  return true;
}

bool has_room(const World& world, int from, int to) {
  constexpr double widest_cosine = direction(narrowest_fork).x;
  const Point a = world.waypoints[from].at;
  const Point b = world.waypoints[to].at;
  for (int w = 0; w < world.size(); ++w) {
    if (w != from && w != to && is_near_link(world.waypoints[w].at, a, b, link_clearance))
      return false;
  }
  return std::ranges::none_of(world.links, [&](const Link& link) {
    const Point c = world.waypoints[link.from].at;
    const Point d = world.waypoints[link.to].at;
    const int meeting =
        (link.from == from || link.to == to ? 1 : 0) - (link.from == to || link.to == from ? 1 : 0);
    if (meeting != 0) return dot(unit(b - a), unit(d - c)) * meeting > widest_cosine;
    return cross_each_other(a, b, c, d);
  });
}

/// Joins the waypoints from `first` on, nearest pairs first. Links at the gates are one-way.
void add_links(World& world, int gather, int first) {
  std::vector<std::tuple<double, int, int>> pairs;
  for (int w = first; w < world.size(); ++w) {
    const auto consider = [&](int from, int to) {
      const double apart = distance(world.waypoints[from].at, world.waypoints[to].at);
      if (apart <= longest_link) pairs.emplace_back(apart, from, to);
    };
    consider(Cluster::gate_in, w);
    consider(w, gather);
    for (int other = first; other < w; ++other) consider(other, w);
  }
  std::ranges::sort(pairs);
  for (const auto& [apart, from, to] : pairs) {
    if (has_room(world, from, to)) world.links.push_back({from, to});
  }
  for (int i = static_cast<int>(world.links.size()) - 1; i >= 0; --i) {
    const Link link = world.links[i];
    if (link.from >= first && link.to >= first) world.links.push_back({link.to, link.from});
  }
}

struct Variety {
  int routes = 0;
  std::set<int> area_orders;
};

void count_routes(Chooser& chooser, int order, Variety& variety) {
  const Walk& walk = chooser.walk();
  const int area = walk.world().waypoints[walk.at()].area;
  if (area != none && order % 4 != area + 1) order = order * 4 + area + 1;
  if (walk.arrived()) {
    ++variety.routes;
    variety.area_orders.insert(order);
    return;
  }
  const Choice choice = chooser.choose();
  if (choice.failure != Failure::nothing) return;
  for (const bool right : {false, true}) {
    if (choice.decider != Decider::coin && right != choice.go_right) continue;
    chooser.take(choice, right);
    count_routes(chooser, order, variety);
    chooser.undo();
  }
}

std::optional<Cluster> try_cluster(int areas, Random& random) {
  const float depth = random.between(34, 46) + 8.0F * static_cast<float>(areas);
  const float half_width = 10 + 6.0F * static_cast<float>(areas);
  const Point gathering{depth, random.between(-half_width, half_width) / 2};
  Cluster made;
  made.heading_out = direction(random.between(-widest_bend, widest_bend));
  World& world = made.world;
  world.waypoints = {{"", {-2 * gate_length, 0}},
                     {"", {-gate_length, 0}},
                     {"", {0, 0}},
                     {"", gathering},
                     {"", gathering + made.heading_out * gate_length}};
  constexpr int gather = Cluster::gate_in + 1;
  world.exit = made.gate_out = gather + 1;
  world.links = {{0, 1}, {1, Cluster::gate_in}, {gather, made.gate_out}};

  constexpr int most_drops = 40;
  for (int drops = 0; static_cast<int>(world.areas.size()) < areas; ++drops) {
    if (drops == most_drops) return {};
    add_area(world, depth, half_width, random);
  }
  add_links(world, gather, made.gate_out + 1);
  const auto forks = std::ranges::count(world.links, Cluster::gate_in, &Link::from);
  if (forks < 2 || std::ranges::count(world.links, gather, &Link::to) < 2) return {};

  index_world(world);
  Chooser chooser(world, {});
  Variety variety;
  count_routes(chooser, 0, variety);
  if (variety.routes < fewest_routes || variety.area_orders.size() < 2) return {};
  return made;
}

}  // namespace

const Cluster& cluster(int areas, int shape) {
  // No lock, so a fork cannot leave one held. Two threads may both search, and find the same.
  static std::array<std::array<std::atomic<const Cluster*>, cluster_shapes>, 2> found;
  std::atomic<const Cluster*>& slot = found[areas - 2][shape];
  const Cluster* known = slot.load();
  if (known != nullptr) return *known;
  Random random(combine(areas, shape), Stream::world);
  std::optional<Cluster> made;
  while (!made) made = try_cluster(areas, random);
  auto fresh = std::make_unique<const Cluster>(std::move(*made));
  return slot.compare_exchange_strong(known, fresh.get()) ? *fresh.release() : *known;
}

}  // namespace wieven
