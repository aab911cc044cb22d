#include "tests/support/worlds.hpp"

#include <cmath>
#include <numbers>
#include <set>

namespace wieven::testing {

std::shared_ptr<const World> random_world(Seed seed) {
  Random random(seed, Stream::world);
  World world;
  const int size = random.integer(4, 10);
  const int areas = random.integer(0, 4);
  for (int w = 0; w < size; ++w) {
    const double x = random.between(0, 100);
    const double y = random.between(0, 100);
    const int area = w < areas ? w : random.integer(none, areas - 1);
    world.waypoints.push_back({"w" + std::to_string(w), {x, y}, area});
  }
  for (int a = 0; a < areas; ++a) world.areas.push_back({"a" + std::to_string(a)});
  // Some worlds run mostly one way, so that they fall into several stages.
  const float forward = random.between(0.3F, 0.8F);
  const float backward = random.coin() ? forward : 0.08F;
  for (int from = 0; from < size; ++from) {
    for (int to = 0; to < size; ++to) {
      if (from != to && random.chance(from < to ? forward : backward))
        world.links.push_back({from, to});
    }
  }
  world.start = random.below(2);
  world.exit = size - 1 - random.below(2);
  index_world(world);
  return std::make_shared<const World>(std::move(world));
}

std::string broken_rule(const World& world, const RouteRules& rules,
                        const std::vector<int>& route) {
  if (route.front() != world.start) return "does not begin at the start";
  if (std::set(route.begin(), route.end()).size() != route.size()) return "visits a waypoint twice";
  std::set<int> entered{world.waypoints[route[0]].area, none};
  std::string turns;
  Point heading = world.waypoints[world.exit].at - world.waypoints[world.start].at;
  for (std::size_t i = 1; i < route.size(); ++i) {
    const Waypoint& from = world.waypoints[route[i - 1]];
    const Waypoint& to = world.waypoints[route[i]];
    const auto is_step = [&](Link link) {
      return link.from == route[i - 1] && link.to == route[i];
    };
    if (std::ranges::none_of(world.links, is_step)) return "leaves the links";
    if (to.area != none && to.area != from.area && entered.contains(to.area))
      return "returns to a consumed area";
    entered.insert(to.area);
    if (route[i] == world.exit && entered.size() != world.areas.size() + 1)
      return "leaves an area out";
    const Point step = to.at - from.at;
    const double degrees =
        std::atan2(cross(heading, step), dot(heading, step)) * 180 / std::numbers::pi;
    turns += std::abs(degrees) <= 20 ? 'S' : degrees > 0 ? 'L' : 'R';
    heading = step;
  }
  for (const char side : {'L', 'R'}) {
    const bool repeats =
        turns.find(std::string(rules.max_same_turns + 1, side)) != std::string::npos;
    if (rules.strict_turns && rules.max_same_turns > 0 && repeats) return "repeats a turn";
  }
  return "";
}

namespace {

bool can_extend(const World& world, const RouteRules& rules, std::vector<int>& route) {
  if (!broken_rule(world, rules, route).empty()) return false;
  if (route.back() == world.exit) return true;
  for (int next = 0; next < world.size(); ++next) {
    route.push_back(next);
    if (can_extend(world, rules, route)) return true;
    route.pop_back();
  }
  return false;
}

}  // namespace

bool route_exists(const World& world, const RouteRules& rules) {
  std::vector<int> route{world.start};
  return can_extend(world, rules, route);
}

}  // namespace wieven::testing
