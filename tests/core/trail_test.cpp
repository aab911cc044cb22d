#include <gtest/gtest.h>

#include <set>

#include "core/trail/route.hpp"
#include "sim/scenario/scenario.hpp"
#include "tests/support/worlds.hpp"

namespace wieven {

using namespace testing;

TEST(Route, KeepsEveryRuleAndCompleteSucceedsExactlyWhenARouteExists) {
  int with_route = 0;
  constexpr int worlds = 2500;
  for (Seed seed = 0; seed < worlds; ++seed) {
    const auto world = random_world(seed);
    RouteRules rules{Lookahead::complete, static_cast<int>(seed % 3), seed % 4 != 0};
    const bool exists = route_exists(*world, rules);
    with_route += exists ? 1 : 0;
    ASSERT_EQ(why_no_route(*world, rules).empty(), exists) << seed;
    for (const Lookahead lookahead : {Lookahead::complete, Lookahead::reachable, Lookahead::off}) {
      rules.lookahead = lookahead;
      const Layout layout = walk_route(world, rules, seed);
      ASSERT_EQ(broken_rule(*world, rules, layout.route), "") << seed;
      ASSERT_EQ(layout.ok(), layout.route.back() == world->exit) << seed;
      ASSERT_EQ(layout.decisions.size() + 1, layout.route.size());
      if (lookahead == Lookahead::complete) {
        ASSERT_EQ(layout.failure, exists ? Failure::nothing : Failure::no_route) << seed;
      }
    }
  }
  EXPECT_GT(with_route, worlds / 4);
  EXPECT_LT(with_route, worlds * 3 / 4);
}

TEST(Route, SaysWhenOnlyTheTurnRuleBlocksIt) {
  const Scenario square = Scenario::parse(R"(
    [world]
    start = "a"
    exit = "d"
    waypoints = [{ id = "a", at = [0, 0], to = ["b"] }, { id = "b", at = [30, 0], to = ["c"] },
                 { id = "c", at = [30, 30], to = ["d"] }, { id = "d", at = [0, 30] }])",
                                          "square");
  const Layout layout = lay_out(square.generator(), 0);
  EXPECT_EQ(layout.failure, Failure::no_route);
  EXPECT_NE(layout.explanation.find("route.strict_turns"), std::string::npos);
  EXPECT_EQ(generation_event(layout).kind, EventKind::path_failed);
  EXPECT_THROW(generate(square, 0), GenerationError);
  EXPECT_TRUE(lay_out(square.replace({{"route.strict_turns", false}}).generator(), 0).ok());
}

TEST(Route, StopsAtTheSearchLimit) {
  const Scenario scenario = Scenario::load("trail").replace({{"route.search_limit", 20}});
  EXPECT_EQ(lay_out(scenario.generator(), 1).failure, Failure::search_limit);
}

TEST(GeneratedWorld, AlwaysHasARoute) {
  for (const auto& [areas, seeds] :
       {std::pair(2, 100), {3, 100}, {5, 100}, {10, 300}, {97, 5}, {1000, 1}}) {
    const Scenario scenario = Scenario::load("trail").replace({{"world.area_count", areas}});
    for (int seed = 0; seed < seeds; ++seed) {
      const Layout layout = lay_out(scenario.generator(), seed);
      ASSERT_TRUE(layout.ok()) << areas << " areas, seed " << seed;
      ASSERT_EQ(layout.world->areas.size(), areas);
      ASSERT_EQ(broken_rule(*layout.world, {}, layout.route), "");
    }
  }
}

TEST(GeneratedWorld, AllowsAHundredRoutesInSeveralOrdersAndMostlyTurns) {
  const Generator generator = Scenario::load("trail").generator();
  for (Seed world_seed = 0; world_seed < 6; ++world_seed) {
    const auto world = generate_world(generator.world, world_seed);
    std::set<std::vector<int>> routes;
    std::set<std::vector<int>> orders;
    int steps = 0;
    int turns = 0;
    for (Seed seed = 0; seed < 400; ++seed) {
      const Layout layout = walk_route(world, generator.route, seed);
      routes.insert(layout.route);
      std::vector<int> order;
      for (const Decision& decision : layout.decisions) {
        ++steps;
        turns += decision.turn == Turn::straight ? 0 : 1;
        const int area = world->waypoints[decision.taken].area;
        if (area != none && (order.empty() || order.back() != area)) order.push_back(area);
      }
      orders.insert(order);
    }
    EXPECT_GE(routes.size(), 100U);
    EXPECT_GE(orders.size(), 16U);
    EXPECT_GT(turns * 2, steps);
  }
}

TEST(GeneratedWorld, CapsulesHoldTheirOwnWaypointsAndNoOthers) {
  for (Seed seed = 0; seed < 100; ++seed) {
    const auto world = generate_world({12}, seed);
    for (const Waypoint& waypoint : world->waypoints) {
      for (int area = 0; area < std::ssize(world->areas); ++area) {
        ASSERT_EQ(world->areas[area].shape->holds(waypoint.at), waypoint.area == area) << seed;
      }
    }
  }
}

}  // namespace wieven
