#include <gtest/gtest.h>

#include "core/level/level_file.hpp"
#include "core/space/walls.hpp"
#include "sim/game/guide.hpp"
#include "sim/runs/batch.hpp"
#include "sim/runs/run.hpp"
#include "tests/support/tile_checker.hpp"
#include "tests/support/tile_sets.hpp"

namespace wieven::testing {
namespace {

const Changes no_wieven{{"wieven.max_active", 0}};

Scenario shipped(const std::string& path) { return Scenario::parse(project_text(path), path); }

std::int64_t count_of_outcome(const Batch& batch, Outcome outcome) {
  return std::ranges::count(batch.runs, outcome, &RunRecord::outcome);
}

TEST(TilePlay, WithNoWievenEveryAgentEscapes) {
  for (const std::string& path : shipped_tile_sets) {
    const Scenario scenario = shipped(path).replace(no_wieven);
    for (int agent = 0; agent < count_of<AgentKind>; ++agent) {
      const BatchPlan plan{static_cast<AgentKind>(agent), 1, 300};
      EXPECT_EQ(count_of_outcome(simulate(scenario, plan), Outcome::escaped), plan.runs)
          << path << ", " << name_of(plan.agent);
    }
  }
}

TEST(TilePlay, WithoutAMapAnAgentStillFindsTheWayOut) {
  const Scenario scenario = Scenario::load("tower").replace(no_wieven).replace(
      {{"map.enabled", false}, {"player.time_limit", 3600}});
  EXPECT_EQ(count_of_outcome(simulate(scenario, {AgentKind::novice, 1, 200}), Outcome::escaped),
            200);
}

TEST(TilePlay, NoChaseGoesOnForEver) {
  for (const char* preset : {"crypt", "tower"}) {
    const Batch batch = simulate(Scenario::load(preset), {AgentKind::cautious, 1, 500});
    EXPECT_EQ(count_of_outcome(batch, Outcome::lost), 0) << preset;
  }
}

TEST(TilePlay, NoAgentSticksInLevelsFromRandomSets) {
  int played = 0;
  for (Seed recipe = 0; recipe < 500; ++recipe) {
    const Scenario scenario =
        Scenario::parse("generator = \"tiles\"\n" + random_tile_set(recipe), "random")
            .replace(no_wieven);
    for (int agent = 0; agent < count_of<AgentKind>; ++agent) {
      const RunRecord run = simulate(scenario, {static_cast<AgentKind>(agent), recipe, 1}).runs[0];
      if (run.outcome == Outcome::no_level) break;
      EXPECT_EQ(run.outcome, Outcome::escaped) << "set " << recipe << ", agent " << agent;
      ++played;
    }
  }
  EXPECT_GT(played, 1000);
}

TEST(TilePlay, TheMapLeadsToTheKeyAndThenOut) {
  const Scenario scenario = Scenario::load("crypt").replace(no_wieven);
  for (Seed seed = 0; seed < 20; ++seed) {
    const Level level = generate(scenario, seed);
    Events events;
    Game game = start_game(level, scenario.rules(), seed, events);
    std::vector<int> route(level.spots.size());
    const int key = route[route_ahead(game, level.start, route) - 1];
    ASSERT_EQ(level.index.pickup_at[key], 0);
    game.journey.take(0);
    game.player.keys[0] = 1;
    EXPECT_EQ(route[route_ahead(game, key, route) - 1], level.exit);
  }
}

TEST(TilePlay, WievenComeThroughDoorsAndNeverThroughWalls) {
  const Scenario scenario = Scenario::load("tower");
  int crossings = 0;
  for (Seed seed = 0; seed < 40; ++seed) {
    const Level level = generate(scenario, seed);
    Events events;
    wieven::Run run(start_game(level, scenario.rules(), seed, events),
                    scenario.habits(AgentKind::rusher), seed);
    while (!run.game.over()) {
      const Game before = run.game;
      run.advance(events);
      for (const int slot : Slots{before.present & run.game.present}) {
        const Place now = run.game.wieven[slot].place;
        const int was = before.wieven[slot].place.cell;
        ASSERT_GE(wall_clearance(level.cells[now.cell], now.at), 0);
        if (now.cell == was || run.game.wieven[slot].since >= before.tick) continue;
        ++crossings;
        ASSERT_TRUE(
            std::ranges::any_of(level.cells[was].portals.of(level.portals), [&](const Portal& p) {
              return p.beyond == now.cell && p.open(run.game.journey.opened) &&
                     distance(p.sill.plan(), now.at) < p.half_width + body_radius;
            }));
      }
    }
  }
  EXPECT_GT(crossings, 200);
}

TEST(TilePlay, AnAgentGoesTheOtherWayRoundALoopThatAWiefBlocks) {
  const Scenario scenario = Scenario::load("crypt").replace(no_wieven);
  const Habits& habits = scenario.habits(AgentKind::expert);
  int tried = 0;
  for (Seed seed = 0; seed < 30; ++seed) {
    const Level level = generate(scenario, seed);
    for (int fork = 0; fork < std::ssize(level.spots); ++fork) {
      const auto ways = level.ways_from(fork);
      if (ways.size() < 3 || std::ranges::count(ways, true, &Way::on_loop) != 2) continue;
      Events events;
      Game game = start_game(level, scenario.rules(), seed, events);
      game.player.body = {level.spots[fork].place, fork};
      const auto toward = [&](int spot) {
        return unit(level.spots[spot].place.at - game.player.at());
      };
      const auto first = std::ranges::find(ways, true, &Way::on_loop);
      const auto second = std::ranges::find(first + 1, ways.end(), true, &Way::on_loop);
      if (dot(toward(first->to), toward(second->to)) > 0) continue;
      game.player.map = 1;  // Only the map tells of loops.
      const Observation seen(game);
      Wayfinder finder;
      finder.start(seen);
      Random chance(seed, Stream::agent);
      const Danger wief{true, true, 4, toward(first->to)};
      EXPECT_EQ(finder.steer(seen, habits, wief, chance), toward(second->to));
      ++tried;
    }
  }
  EXPECT_GT(tried, 30);
}

TEST(TilePlay, TheLevelFileKeepsThePlan) {
  const Scenario scenario = Scenario::load("tower");
  const std::string text = write_level(generate(scenario, 5), scenario.toml());
  const StoredLevel stored = read_level(text, "tower.json");
  EXPECT_EQ(write_level(stored.level, stored.scenario), text);
  EXPECT_EQ(stored.level.layout.plan.bounds.size(), 2U);
  EXPECT_TRUE(faults_of(parse_toml(stored.scenario, "tower"), stored.level.layout.plan).empty());
}

TEST(TilePlay, AScenarioWithEveryDefaultWrittenOutGivesTheSameLevel) {
  for (const std::string& path : shipped_tile_sets) {
    const Scenario scenario = shipped(path);
    const Scenario complete = Scenario::parse(scenario.complete_toml(), path);
    EXPECT_EQ(write_level(generate(complete, 3), ""), write_level(generate(scenario, 3), ""));
  }
}

TEST(TilePlay, AnAgentThatNeverReadsItsMapPlaysAsOneWithout) {
  const Scenario unread = Scenario::load("tower").replace({{"agents.novice.map_use", 0}});
  const Batch with = simulate(unread, {AgentKind::novice, 1, 40});
  const Batch without =
      simulate(unread.replace({{"map.enabled", false}}), {AgentKind::novice, 1, 40});
  for (int run = 0; run < 40; ++run)
    EXPECT_EQ(with.runs[run].walked, without.runs[run].walked) << run;
}

}  // namespace
}  // namespace wieven::testing
