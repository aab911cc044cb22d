#include <gtest/gtest.h>

#include <utility>

#include "sim/pacing/suspense.hpp"
#include "sim/runs/forks.hpp"
#include "sim/runs/run.hpp"
#include "tests/support/stage.hpp"

namespace wieven {

TEST(Directors, NeverRaiseAnythingInViewOrReachNorMoreThanAllowed) {
  for (const char* preset : {"trail", "crypt"}) {
    for (const std::string_view kind : names_of(DirectorKind{})) {
      const Scenario scenario =
          Scenario::load(preset).replace({{"director.kind", std::string(kind)}});
      int risings = 0;
      for (Seed seed = 0; seed < 10; ++seed) {
        const Level level = generate(scenario, seed);
        Events events;
        wieven::Run run(start_game(level, scenario.rules(), seed, events),
                        scenario.habits(static_cast<AgentKind>(seed % 5)), seed);
        for (const Game& game = run.game; !game.over(); run.advance(events)) {
          ASSERT_LE(count_present(game, false), scenario.rules().wieven.max_active);
          for (const Event& event : events) {
            if (event.kind != EventKind::rising && event.kind != EventKind::decoy) continue;
            ++risings;
            const Vec2 offset = event.place.at - game.player.at();
            const double degrees =
                std::atan2(cross(game.player.facing, offset), dot(game.player.facing, offset)) *
                180 / pi;
            const bool clear =
                sightline(level, game.journey.opened, game.player.body.place, event.place).clear;
            ASSERT_FALSE(clear && std::abs(degrees) <= 50) << kind << " " << seed;
            if (event.kind == EventKind::rising) {
              ASSERT_GE(game.wieven[event.subject].apart, 2 * scenario.rules().wieven.reach);
            }
          }
        }
      }
      EXPECT_GT(risings, 30) << kind;
    }
  }
}

TEST(Directors, TimerRaisesAQuarterOfTheHostEveryInterval) {
  testing::Stage stage({{"director.kind", "timer"},
                        {"director.grace", 0},
                        {"wieven.max_active", 16},
                        {"director.interval", 20},
                        {"wieven.damage", 0},
                        {"forest.barrow_spacing", 5}});
  stage.play(ticks(61), {.forward = full_stick});
  std::vector<int> gaps;
  int last = 0;
  for (const Event& event : stage.history) {
    if (event.kind == EventKind::rising)
      gaps.push_back(event.tick - std::exchange(last, event.tick));
  }
  // A rising is late only while every barrow nearby is in view.
  ASSERT_GE(gaps.size(), 10U);
  std::ranges::sort(gaps);
  EXPECT_EQ(gaps.front(), ticks(5));
  EXPECT_EQ(gaps[gaps.size() / 2], ticks(5));
}

TEST(Directors, IntensityGoesRoundItsFourPhasesAndRaisesNothingInTheLastTwo) {
  const Replay replay = replay_run(Scenario::load("trail"), {AgentKind::fighter, 1}, 0);
  int phases = 0;
  for (const Event& event : replay.events) {
    if (event.kind == EventKind::phase) {
      EXPECT_EQ(event.subject, phases++ % 4);
    } else if (event.kind == EventKind::rising) {
      EXPECT_LE(replay.state_at(event.tick - 1).director.phase, Phase::peak);
    }
  }
  EXPECT_GT(phases, 8);
}

TEST(Directors, MenaceCallsTheWievenOffOnceTheGaugeHasBeenFull) {
  testing::Stage stage(
      {{"director.kind", "menace"}, {"director.grace", 0}, {"wieven.max_active", 0}});
  const Wief& wief = stage.place({8, 0});
  stage.play(ticks(3.7));
  EXPECT_EQ(stage.game.director.phase, Phase::peak);
  stage.play(ticks(13));
  EXPECT_EQ(wief.state, WiefState::rising);
  stage.play(ticks(1.5));
  EXPECT_EQ(wief.state, WiefState::withdrawing);
  EXPECT_EQ(stage.game.director.phase, Phase::relax);
}

TEST(Measures, CountPeaksRestsLullsAndStress) {
  testing::Stage stage;
  Measures measures(stage.game);
  const auto hold = [&](float tension, double time) {
    stage.game.tension.value = tension;
    for (int i = 0; i < ticks(time); ++i) {
      ++stage.game.tick;
      measures.watch(stage.game, {});
    }
  };
  // The dip to 0.6 does not make a second peak, nor the rise to 0.3 a second rest.
  for (const auto& [tension, time] : {std::pair(0.1F, 10),
                                      {0.8F, 4},
                                      {0.6F, 2},
                                      {0.8F, 3},
                                      {0.1F, 20},
                                      {0.3F, 1},
                                      {0.1F, 5},
                                      {0.9F, 5}})
    hold(tension, time);
  const RunRecord record = measures.finish(stage.game);
  EXPECT_EQ(record.peaks, 2);
  EXPECT_EQ(record.rests, 1);
  EXPECT_EQ(record.last_peak - record.first_peak, ticks(35));
  EXPECT_EQ(record.longest_lull, ticks(20));
  EXPECT_EQ(record.longest_stress, ticks(5));
  EXPECT_NEAR(record.tension_mean, (3.5 + 5.6 + 1.2 + 0.3 + 4.5) / 50, 1e-6);
}

TEST(Measures, ShapesTellCurvesApart) {
  const Shapes rise = shapes_of(std::array{0.1F, 0.3F, 0.5F, 0.7F, 0.9F});
  EXPECT_FLOAT_EQ(rise.escalating, 1);
  EXPECT_EQ(rise.rise_and_fall + rise.cliffhanger + rise.denouement + rise.resting_point, 0);
  const Shapes cliff = shapes_of(std::array{0.1F, 0.5F, 0.2F, 0.2F, 0.9F});
  EXPECT_FLOAT_EQ(cliff.cliffhanger, 0.4F);
  EXPECT_FLOAT_EQ(cliff.resting_point, 0.3F);
  EXPECT_FLOAT_EQ(cliff.surprise, 0.7F);
  EXPECT_FLOAT_EQ(shapes_of(std::array{0.1F, 0.2F, 0.4F, 0.9F, 0.1F}).denouement, 0.8F * 0.75F);
}

// A walk between 0 and 4 by fair steps. From i the chance of reaching 4 is i / 4, so each step
// moves the belief by exactly a quarter: suspense and surprise, squared, are both 1 / 16.
TEST(Suspense, IsUnbiasedOnAGameWithAnExactAnswer) {
  const auto wins = [](int at, Seed seed) {
    Random random(seed, Stream::fork);
    while (at > 0 && at < 4) at += random.coin() ? 1 : -1;
    return at == 4;
  };
  constexpr int few_futures = 6;
  constexpr int trials = 40'000;
  double escape = 0;
  double suspense = 0;
  double surprise = 0;
  double standing_still = 0;
  for (Seed seed = 0; seed < trials; ++seed) {
    const auto believe = [&](int at, int stride, Seed own) {
      return estimate_belief(
          few_futures, combine(seed, own),
          [&](Seed s) { return at + (Random(s, Stream::agent).coin() ? stride : -stride); }, wins);
    };
    const Belief before = believe(2, 1, 0);
    escape += before.escape / trials;
    suspense += before.suspense_squared / trials;
    surprise += surprise_squared(before, believe(3, 1, 1)) / trials;
    standing_still += believe(2, 0, 2).suspense_squared / trials;
  }
  EXPECT_NEAR(escape, 0.5, 0.003);
  EXPECT_NEAR(suspense, 1.0 / 16, 0.003);
  EXPECT_NEAR(surprise, 1.0 / 16, 0.003);
  EXPECT_NEAR(standing_still, 0, 0.003);
}

TEST(Suspense, ForksMoveOnlyWhatThePlayerCannotKnow) {
  testing::Stage stage;
  stage.place({6, 0});
  stage.place({-25, 0});
  stage.play(1);
  Game fork = stage.game;
  redraw_unknown(fork, 7);
  EXPECT_EQ(fork.wieven[0].place.at, stage.game.wieven[0].place.at);
  EXPECT_NE(fork.wieven[1].place.at, stage.game.wieven[1].place.at);
  EXPECT_NE(fork.director.chance.state, stage.game.director.chance.state);
  step(fork, {}, stage.events);
  EXPECT_EQ(fork.perceived.seen, stage.game.perceived.seen);
}

}  // namespace wieven
