// The analyses from C++. tests/python checks them against brute force and networkx.
#include <gtest/gtest.h>

#include <map>
#include <numeric>

#include "core/analysis/exact.hpp"
#include "core/analysis/solve.hpp"
#include "core/analysis/structure.hpp"
#include "core/analysis/wander.hpp"
#include "core/trail/chooser.hpp"
#include "core/trail/worlds.hpp"

namespace wieven {
namespace {

constexpr std::int64_t plenty = 100'000'000;

const std::vector<double>& numbers(const Columns& table, const std::string& name) {
  return std::get<std::vector<double>>(std::ranges::find(table, name, &Column::name)->values);
}

double sum(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

using Futures = std::map<std::vector<int>, double>;

/// Every walk from here with its chance, checked against any earlier state with the same key.
Futures futures_of(Chooser& chooser, std::map<std::uint64_t, Futures>& by_key, int& merges) {
  if (chooser.walk().arrived()) return {{{}, 1}};
  const Choice choice = chooser.choose();
  const int sides = choice.decider == Decider::coin ? 2 : 1;
  Futures futures;
  if (choice.failure != Failure::nothing) futures[{}] = 1;
  for (int side = 0; side < sides && choice.failure == Failure::nothing; ++side) {
    const int to = chooser.take(choice, side == 1 || choice.go_right).taken;
    for (const auto& [rest, chance] : futures_of(chooser, by_key, merges)) {
      std::vector<int> walk = rest;
      walk.push_back(to);
      futures[walk] = chance / sides;
    }
    chooser.undo();
  }
  const auto [known, fresh] = by_key.emplace(chooser.outlook().key, futures);
  EXPECT_EQ(known->second, futures);
  merges += fresh ? 0 : 1;
  return futures;
}

TEST(ExactRoutes, EqualKeysHaveEqualFuturesAndTheTablesAddUp) {
  int merges = 0;
  for (int seed = 0; seed < 18; ++seed) {
    const auto world = generate_world({.area_count = 4}, seed);
    const RouteRules rules{static_cast<Lookahead>(seed % 3), seed / 3 % 3, seed >= 9};
    Chooser chooser(*world, rules);
    std::map<std::uint64_t, Futures> by_key;
    double success = 0;
    for (const auto& [walk, chance] : futures_of(chooser, by_key, merges))
      success += !walk.empty() && walk.front() == world->exit ? chance : 0;

    Budget budget(plenty);
    const RouteStates all = enumerate_routes(world, rules, budget);
    EXPECT_EQ(all.states.size(), by_key.size() + 1);
    EXPECT_DOUBLE_EQ(route_totals(all).failure_probability, 1 - success);
    EXPECT_DOUBLE_EQ(sum(numbers(list_routes(all, budget), "probability")), success);
    EXPECT_NEAR(sum(numbers(length_distribution(all, budget), "probability")), success > 0, 1e-12);
  }
  EXPECT_GT(merges, 100);
}

/// Rooms 0 to size * size - 1, from one corner to the other.
Dungeon grid(int size) {
  std::vector<MarkedRoom> rooms(size * size);
  std::vector<MarkedDoor> doors;
  for (int room = 0; room < size * size; ++room) {
    for (const int other : {room % size > 0 ? room - 1 : none, room - size}) {
      if (other >= 0) doors.insert(doors.end(), {{room, other}, {other, room}});
    }
  }
  rooms.front().label = "s";
  rooms.back().label = "t";
  return read_marks(rooms, doors);
}

TEST(Dungeon, AKeySpentOnASideRoomIsASoftlock) {
  const Dungeon dungeon = read_marks({{"hall", "s, k"}, {"cell", "e"}, {"out", "t\n"}},
                                     {{0, 1, "k"}, {1, 0, "k"}, {0, 2, "k"}, {2, 2, ""}});
  Budget budget(plenty);
  EXPECT_EQ(solve_dungeon(dungeon, budget).path, (std::vector{0, 2}));
  const std::vector<Softlock> softlocks = find_softlocks(dungeon, budget);
  ASSERT_EQ(softlocks.size(), 2);
  EXPECT_TRUE(softlocks[0].first && !softlocks[1].first);
  EXPECT_EQ(softlocks[1].path, (std::vector{0, 1, 0}));
  EXPECT_DOUBLE_EQ(wander(dungeon, {0.25}, budget)[0].escape_probability, 0.75);
}

TEST(Dungeon, AGridHasNoChokepointAndTwoWaysOutOfACorner) {
  const Dungeon dungeon = grid(6);
  for (const Column& column : structure_of(dungeon).rooms) {
    if (column.name != "chokepoint" && column.name != "articulation") continue;
    EXPECT_EQ(std::get<std::vector<bool>>(column.values), std::vector(36, false));
  }
  Budget budget(plenty);
  EXPECT_EQ(escape_routes(dungeon, 0, Apart::rooms, budget).size(), 2);
}

TEST(Budget, AWatcherCanStopLongWork) {
  struct Stopped {};
  Budget budget(plenty, [](std::int64_t) { throw Stopped{}; });
  EXPECT_THROW(centrality_of(grid(30), budget), Stopped);
  Budget small(10);
  EXPECT_THROW(find_softlocks(grid(4), small), InputError);
}

}  // namespace
}  // namespace wieven
