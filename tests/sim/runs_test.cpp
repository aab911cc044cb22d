#include <gtest/gtest.h>

#include "core/base/errors.hpp"
#include "sim/game/stages.hpp"
#include "sim/runs/replay.hpp"
#include "sim/runs/run.hpp"

namespace wieven {

namespace {

std::vector<std::string> as_text(const std::vector<RunRecord>& runs) {
  std::vector<std::string> rows(runs.size());
  for (const Column& column : run_columns(runs)) {
    for (std::size_t row = 0; row < runs.size(); ++row) {
      if (const auto* whole = std::get_if<std::vector<std::int64_t>>(&column.values))
        rows[row] += std::to_string((*whole)[row]) + " ";
      if (const auto* real = std::get_if<std::vector<double>>(&column.values))
        rows[row] += std::to_string(std::bit_cast<std::uint64_t>((*real)[row])) + " ";
    }
  }
  return rows;
}

}  // namespace

TEST(Batch, IsTheSameOnAnyNumberOfThreadsAndInAnyParts) {
  for (const char* preset : {"trail", "crypt"}) {
    const Scenario scenario = Scenario::load(preset);
    const Batch one = simulate(scenario, {AgentKind::cautious, 9, 30}, {1});
    for (const int threads : {2, 7}) {
      const Batch many = simulate(scenario, {AgentKind::cautious, 9, 30}, {threads});
      EXPECT_EQ(as_text(many.runs), as_text(one.runs));
      EXPECT_EQ(many.bands.by_time.counts, one.bands.by_time.counts);
      EXPECT_EQ(many.bands.by_progress.counts, one.bands.by_progress.counts);
    }
    EXPECT_EQ(as_text(simulate(scenario, {AgentKind::cautious, 9, 1, 17}).runs)[0],
              as_text(one.runs)[17]);
    EXPECT_NE(as_text(simulate(scenario, {AgentKind::cautious, 10, 1}).runs)[0],
              as_text(one.runs)[0]);
  }
}

// CI runs this under GCC and under Clang. If a change to the rules, a generator or an agent moves
// the hash on purpose, put the new one here; if the released rules change, raise `rules_version`.
TEST(Batch, IsTheSameOnEveryCompiler) {
  std::uint64_t hash = 0;
  for (const char* preset : {"trail", "crypt", "tower"}) {
    for (const std::string_view director : names_of(DirectorKind{})) {
      const Scenario scenario =
          Scenario::load(preset).replace({{"director.kind", std::string(director)}});
      for (int agent = 0; agent < count_of<AgentKind>; ++agent) {
        const Replay replay = replay_run(scenario, {static_cast<AgentKind>(agent), 1}, agent);
        hash = combine(hash, replay.hash);
        const std::string row = as_text({replay.record}).front();
        for (const char c : row) hash = combine(hash, c);
      }
    }
  }
  EXPECT_EQ(hash, 4424911392386457441U);
}

TEST(Batch, StopsWhenItsWatcherThrows) {
  const Workforce impatient{2, [](std::int64_t) { throw std::out_of_range("enough"); }};
  EXPECT_THROW(simulate(Scenario::load("trail"), {AgentKind::novice, 1, 100'000}, impatient),
               std::out_of_range);
}

TEST(Batch, EveryAgentFindsTheExitWhenNoWievenRise) {
  const Scenario calm = Scenario::load("trail").replace({{"wieven.max_active", 0}});
  for (const Scenario& scenario :
       {calm, calm.replace({{"map.enabled", false}}),
        calm.replace({{"forest.trail_width", 1.5}, {"player.speed", 10}, {"player.sprint", 2}})}) {
    for (int agent = 0; agent < count_of<AgentKind>; ++agent) {
      for (const RunRecord& run : simulate(scenario, {static_cast<AgentKind>(agent), 2, 40}).runs) {
        ASSERT_EQ(run.outcome, Outcome::escaped) << "agent " << agent << ", run " << run.run;
      }
    }
  }
}

TEST(Run, ACopyPlaysOnAsTheOriginalDoesAndNoStepGrowsTheEventBuffer) {
  const Scenario scenario = Scenario::load("trail");
  const Level level = generate(scenario, 3);
  Events events;
  wieven::Run run(start_game(level, scenario.rules(), 3, events),
                  scenario.habits(AgentKind::fighter), 3);
  const Event* buffer = events.data();
  while (run.game.tick < ticks(25)) run.advance(events);
  wieven::Run copy = run;
  while (!run.game.over()) run.advance(events);
  EXPECT_NE(state_hash(copy.game), state_hash(run.game));
  while (!copy.game.over()) copy.advance(events);
  EXPECT_EQ(state_hash(copy.game), state_hash(run.game));
  EXPECT_EQ(events.data(), buffer);
}

TEST(Run, WhatIsSeenIsWhatAFreshTraceOfEverySightlineGives) {
  for (const char* preset : {"trail", "tower"}) {
    const Scenario scenario = Scenario::load(preset);
    int seen = 0;
    for (Seed seed = 0; seed < 12; ++seed) {
      const Level level = generate(scenario, seed);
      Events events;
      wieven::Run run(start_game(level, scenario.rules(), seed, events),
                      scenario.habits(AgentKind::novice), seed);
      for (const Game& game = run.game; !game.over(); run.advance(events)) {
        for (const int slot : game.slots()) {
          const Wief& wief = game.wieven[slot];
          const Vec2 offset = wief.place.at - game.player.at();
          const bool clear =
              sightline(level, game.journey.opened, game.player.body.place, wief.place).clear;
          const bool plainly_in_view =
              length(offset) < 8.9F && dot(unit(offset), game.player.facing) > 0.65F;
          ASSERT_TRUE(wief.seen ? clear
                                : !(clear && plainly_in_view) || wief.state == WiefState::banished)
              << seed << " " << game.tick;
          seen += wief.seen ? 1 : 0;
        }
      }
    }
    EXPECT_GT(seen, 1000);
  }
}

TEST(Replay, IsTheRunOfTheBatchAndSurvivesItsFile) {
  for (const char* preset : {"trail", "crypt"}) {
    const Scenario scenario = Scenario::load(preset);
    const BatchPlan plan{AgentKind::expert, 5, 4};
    const Replay replay = replay_run(scenario, plan, 3);
    EXPECT_EQ(as_text({replay.record})[0], as_text(simulate(scenario, plan).runs)[3]);
    const Replay loaded = read_replay(write_replay(replay), "run.json");
    EXPECT_EQ(loaded.verify(), replay.hash);
    EXPECT_EQ(loaded.states.wieven.values, replay.states.wieven.values);
    EXPECT_EQ(as_text({loaded.record}), as_text({replay.record}));
    EXPECT_EQ(loaded.state_at(loaded.last_tick()).outcome, replay.record.outcome);
  }
}

TEST(Replay, NeverSilentlyPlaysOutDifferently) {
  Replay replay = replay_run(Scenario::load("trail"), {}, 0);
  const Vec2 place = replay.state_at(900).player.at();
  replay.scenario = replay.scenario.replace({{"wieven.speed", 5.5}});
  EXPECT_THROW(replay.verify(), InputError);
  EXPECT_EQ(replay.state_at(900).player.at(), place);
}

TEST(Scenario, PlaysAtBothEndsOfEveryRangeAndInRandomMixes) {
  int played = 0;
  const auto play = [&](const Scenario& base, const Changes& changes, Seed seed) {
    try {
      const Scenario scenario = base.replace(changes);
      const auto agent = static_cast<AgentKind>(seed % count_of<AgentKind>);
      const RunRecord run = simulate(scenario, {agent, seed, 1}, {1}).runs[0];
      ++played;
      EXPECT_NE(run.outcome, Outcome::playing);
      EXPECT_TRUE(run.tension_peak >= 0 && run.tension_peak <= 1 && std::isfinite(run.walked) &&
                  std::isfinite(run.end.x))
          << scenario.toml();
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a refusal is as good as a run.
    }
  };
  Random random(1, Stream::fork);
  for (const char* preset : {"trail", "crypt"}) {
    const Scenario base =
        Scenario::load(preset).replace({{"player.time_limit", 45}, {"director.grace", 1}});
    const auto at_end = [](const Setting& setting, bool high) {
      const Parameter& p = *setting.parameter;
      if (p.kind == Parameter::Kind::flag) return Node(high);
      if (p.kind == Parameter::Kind::choice)
        return Node(high ? p.choices.back() : p.choices.front());
      return Node(high ? p.bounds.max : p.bounds.min);
    };
    std::vector<Setting> settings;
    for (const Setting& setting : base.settings()) {
      const bool scalar = setting.parameter->kind <= Parameter::Kind::choice ||
                          setting.parameter->kind == Parameter::Kind::range;
      const bool later_tile =
          setting.address.starts_with("tiles.") && !setting.address.starts_with("tiles.hall.");
      if (scalar && !later_tile && setting.address != "generator") settings.push_back(setting);
    }
    for (const Setting& setting : settings) {
      // An agent's own parameters are played by that agent.
      Seed seed = played;
      while (setting.address.starts_with("agents.") &&
             !setting.address.starts_with(
                 "agents." + std::string(names_of(AgentKind{})[seed % count_of<AgentKind>])))
        ++seed;
      for (const bool high : {false, true})
        play(base, {{setting.address, at_end(setting, high)}}, seed);
    }
    for (Seed mix = 0; mix < 100; ++mix) {
      Changes changes{{"director.kind", std::string(names_of(DirectorKind{})[mix % 4])}};
      for (const Setting& setting : settings) {
        const bool sizes_the_level =
            setting.address == "world.area_count" || setting.address.starts_with("flow.");
        if (random.chance(sizes_the_level ? 0.02F : 0.15F) &&
            setting.address != "player.time_limit")
          changes.emplace_back(setting.address, at_end(setting, random.coin()));
      }
      play(base, changes, mix);
    }
  }
  EXPECT_GT(played, 700);
}

}  // namespace wieven
