#include "core/trail/route.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/graph/breadth_first_search.hpp>

#include "core/graph/boost_graph.hpp"
#include "core/trail/chooser.hpp"

namespace wieven {

namespace {

std::vector<boost::default_color_type> reached_from(const Graph& graph, int source) {
  std::vector<boost::default_color_type> colours(num_vertices(graph));
  boost::breadth_first_search(graph, source, boost::color_map(colours.data()));
  return colours;
}

/// What is wrong with the links alone, before any rule about order or turns.
std::string why_cut_off(const World& world) {
  const auto from_start = reached_from(walkable_graph(world), world.start);
  if (from_start[world.exit] == boost::white_color) {
    return fmt::format("no links lead from the start, {}, to the exit, {}",
                       world.waypoints[world.start].id, world.waypoints[world.exit].id);
  }
  std::vector<std::pair<int, int>> reversed;
  reversed.reserve(world.links.size());
  for (const Link& link : world.links) reversed.emplace_back(link.to, link.from);
  const auto to_exit = reached_from(
      Graph(boost::edges_are_unsorted_multi_pass, reversed.begin(), reversed.end(), world.size()),
      world.exit);
  std::vector<bool> reachable(world.areas.size());
  std::vector<bool> passable(world.areas.size());
  for (int w = 0; w < world.size(); ++w) {
    const int area = world.waypoints[w].area;
    if (area == none || from_start[w] == boost::white_color) continue;
    reachable[area] = true;
    if (to_exit[w] != boost::white_color) passable[area] = true;
  }
  for (std::size_t area = 0; area < world.areas.size(); ++area) {
    const std::string& id = world.areas[area].id;
    if (!reachable[area]) return fmt::format("no links lead from the start to area {}", id);
    if (!passable[area])
      return fmt::format("area {} is a trap: no links lead from it to the exit", id);
  }
  return "";
}

std::string search_limit_message(const RouteRules& rules) {
  return fmt::format(
      "the lookahead used up route.search_limit ({}); raise it, or join the areas in a "
      "chain of small clusters by one-way links",
      rules.search_limit);
}

}  // namespace

std::string why_no_route(const World& world, const RouteRules& rules) {
  if (std::string why = why_cut_off(world); !why.empty()) return why;
  Chooser search(world, rules);
  if (search.can_finish()) return "";
  if (search.out_of_work()) return search_limit_message(rules);
  RouteRules relaxed = rules;
  relaxed.strict_turns = false;
  if (Chooser(world, relaxed).can_finish()) {
    return "every route through all the areas repeats a turn; route.strict_turns = false or a "
           "higher "
           "route.max_same_turns would open one";
  }
  std::string why =
      "no route enters every area without coming back to a waypoint or a consumed area";
  std::vector<std::string> missed;
  for (const int area : search.nearest_miss()) missed.push_back(world.areas[area].id);
  if (missed.empty()) return why + " on its way to the exit";
  return fmt::format("{}; the best attempt is cut off with {} still to enter", why,
                     fmt::join(missed, ", "));
}

Layout walk_route(std::shared_ptr<const World> world, const RouteRules& rules, Seed seed) {
  Layout layout{seed, std::move(world)};
  Random coin(seed, Stream::route);
  Chooser chooser(*layout.world, rules);
  layout.route.push_back(layout.world->start);
  while (!chooser.walk().arrived()) {
    const Choice choice = chooser.choose();
    layout.failure = choice.failure;
    if (!layout.ok()) break;
    layout.decisions.push_back(
        chooser.take(choice, choice.decider == Decider::coin ? coin.coin() : choice.go_right));
    layout.route.push_back(chooser.walk().at());
  }
  if (layout.failure == Failure::no_route) {
    layout.explanation = "no route: " + why_no_route(*layout.world, rules);
  } else if (layout.failure == Failure::search_limit) {
    layout.explanation = search_limit_message(rules);
  } else if (layout.failure == Failure::dead_end) {
    layout.explanation =
        fmt::format("dead end at {} after {} steps, with {} of {} areas still to enter",
                    layout.world->waypoints[layout.route.back()].id, layout.decisions.size(),
                    chooser.walk().unentered(), layout.world->areas.size());
  }
  return layout;
}

}  // namespace wieven
