#include <gtest/gtest.h>

#include <set>

#include "sim/agents/observation.hpp"
#include "tests/support/stage.hpp"

namespace wieven {

using testing::Stage;

constexpr Input walking{.forward = full_stick};

TEST(Player, WalksAtItsSpeedAndNoFasterDiagonally) {
  Stage stage;
  stage.play(ticks(2), walking);
  EXPECT_NEAR(stage.game.player.at().x, 7, 0.01);
  const Vec2 before = stage.game.player.at();
  stage.play(3, {.forward = full_stick, .left = full_stick});
  EXPECT_NEAR(distance(before, stage.game.player.at()), 0.35, 0.001);
}

TEST(Player, SprintsUntilWinded) {
  Stage stage;
  stage.play(ticks(5) + 1, {.forward = full_stick, .sprint = true});
  EXPECT_NEAR(stage.game.player.at().x, 5 * 3.5 * 1.6, 0.3);
  EXPECT_TRUE(stage.game.player.winded);
  stage.play(ticks(1), {.forward = full_stick, .sprint = true});
  EXPECT_FALSE(stage.game.player.sprinting);
}

TEST(Player, SlidesRoundATree) {
  Stage stage;
  stage.plant({{5, 0.1F}, 0.5F});
  for (int i = 0; i < ticks(4); ++i) {
    stage.play(1, walking);
    ASSERT_GE(distance(stage.game.player.at(), {5, 0.1F}), 0.5F + body_radius - 0.011F);
  }
  EXPECT_GT(stage.game.player.at().x, 8);
}

TEST(Map, SlowsThePlayerAndStopsFireWhileTheWievenKeepComing) {
  Stage stage;
  const Wief& wief = stage.place({11, 0}, WiefState::hunting);
  stage.play(1, {.map = true});
  EXPECT_GT(stage.game.player.map, 0);
  EXPECT_LT(stage.game.player.map, 1);
  stage.play(ticks(0.4), {.light = true, .map = true, .fire = true});
  stage.play(1,
             {.forward = full_stick, .light = true, .map = true, .fire = true, .flashbang = true});
  EXPECT_NEAR(stage.game.player.moved, 3.5 * 0.5 * tick_seconds, 1e-5);
  EXPECT_EQ(stage.count(EventKind::shot) + stage.count(EventKind::flashbang_wind_up), 0);
  EXPECT_LT(wief.apart, 9.5);
  EXPECT_TRUE(wief.seen);
}

TEST(Map, AloneShowsTheRoute) {
  Stage stage;
  std::array<int, 8> route{};
  const Observation seen(stage.game);
  EXPECT_EQ(seen.read_map(seen.spot(), route), 0);
  stage.play(ticks(0.4), {.map = true});
  EXPECT_EQ(seen.read_map(seen.spot(), route), 8);
}

TEST(Flashlight, HitsTheFirstWiefInLineThenCoolsDown) {
  Stage stage;
  const Wief& behind = stage.place({12, 0});
  const Wief& first = stage.place({8, 0.3F});
  const Wief& aside = stage.place({5, 1});
  stage.play(1, {.fire = true});
  EXPECT_EQ(first.health, 2);
  EXPECT_EQ(first.state, WiefState::burning);
  EXPECT_EQ(behind.health + aside.health, 6);
  stage.play(ticks(0.6), {.fire = true});
  EXPECT_FLOAT_EQ(stage.game.player.shot_cooldown.progress(stage.game.tick), 0.5F);
  EXPECT_EQ(stage.count(EventKind::shot), 1);
  stage.play(ticks(0.6), {.fire = true});
  EXPECT_EQ(stage.count(EventKind::shot), 2);
}

TEST(Flashlight, IsStoppedByATreeAndByItsRange) {
  Stage sheltered;
  sheltered.plant({{4, 0}, 0.4F});
  const Wief& hidden = sheltered.place({8, 0});
  sheltered.play(1, {.light = true, .fire = true});
  EXPECT_EQ(sheltered.count(EventKind::hit), 0);
  EXPECT_FALSE(hidden.seen);
  Stage open;
  open.place({18, 0});
  open.play(1, {.fire = true});
  EXPECT_EQ(open.count(EventKind::hit), 0);
}

TEST(Flashlight, LengthensSightBothWays) {
  Stage stage;
  const Wief& wief = stage.place({17, 0});
  stage.play(1);
  EXPECT_FALSE(wief.seen || wief.senses_player);
  stage.play(1, {.light = true});
  EXPECT_TRUE(wief.seen && wief.senses_player);
  EXPECT_EQ(stage.count(EventKind::sighting), 1);
}

TEST(Flashbang, WindsUpBanishesAllInRangeAndSightThenKillsTheLight) {
  Stage stage;
  stage.plant({{0, 4}, 0.5F});
  stage.place({10, 0});
  stage.place({-10, 0});
  const Wief& sheltered = stage.place({0, 8});
  const Wief& far_off = stage.place({20, 0});
  stage.play(ticks(0.6), {.light = true, .flashbang = true});
  EXPECT_EQ(stage.count(EventKind::banished), 0);
  stage.play(1, {.light = true});
  EXPECT_EQ(stage.count(EventKind::banished), 2);
  EXPECT_EQ(sheltered.health + far_off.health, 6);
  stage.play(ticks(15) - 1, {.light = true, .fire = true, .flashbang = true});
  EXPECT_FALSE(stage.game.player.lit);
  EXPECT_EQ(stage.count(EventKind::shot), 0);
  stage.play(1, {.light = true});
  EXPECT_TRUE(stage.game.player.lit);
  EXPECT_FLOAT_EQ(stage.game.player.flashbang_cooldown.progress(stage.game.tick), 0.25F);
}

TEST(Wieven, RiseDriftStalkHuntAndStrikeUntilThePlayerIsCaught) {
  Stage stage;
  const Wief& wief = summon(stage.game, {0, {20, 5}}, false, stage.events);
  std::vector<WiefState> states{wief.state};
  while (!stage.game.over()) {
    stage.play(1);
    if (wief.state != states.back()) states.push_back(wief.state);
  }
  using enum WiefState;
  states.resize(7);
  EXPECT_EQ(states,
            (std::vector{rising, drifting, stalking, hunting, striking, recoiling, stalking}));
  EXPECT_EQ(stage.game.outcome, Outcome::caught);
  EXPECT_EQ(stage.count(EventKind::strike), 4);
}

TEST(Wieven, HearASprintThroughTrees) {
  Stage stage;
  stage.plant({{-5, 0}, 0.6F});
  const Wief& wief = stage.place({-15, 0});
  stage.play(1, {.forward = full_stick, .light = true});
  EXPECT_FALSE(wief.senses_player);
  stage.play(1, {.forward = full_stick, .sprint = true});
  EXPECT_TRUE(wief.senses_player);
}

TEST(Wieven, ADecoyIsSeenButSilentAndHarmless) {
  Stage stage;
  const Wief& decoy = stage.place({8, 0}, WiefState::hunting, true);
  stage.play(1);
  EXPECT_TRUE(decoy.seen);
  EXPECT_EQ(stage.game.perceived.whisper, 0);
  stage.play(ticks(5));
  EXPECT_EQ(stage.count(EventKind::dispelled), 1);
  EXPECT_EQ(stage.game.player.health, 10);
}

TEST(Journey, EnablesSectionsAheadDropsThemBehindAndBringsThemBack) {
  Stage stage;
  const auto enabled = [&] {
    std::set<int> sections;
    for (const Event& event : stage.history) {
      if (event.kind == EventKind::section_enabled) sections.insert(event.subject);
      if (event.kind == EventKind::section_dropped) sections.erase(event.subject);
    }
    return sections;
  };
  EXPECT_EQ(stage.history.front().kind, EventKind::path_generated);
  EXPECT_EQ(enabled(), (std::set{0, 1}));
  stage.play(ticks(70), walking);
  EXPECT_EQ(enabled(), (std::set{1, 2}));
  stage.play(1, {.turn = INT16_MIN});
  stage.play(ticks(60), walking);
  EXPECT_EQ(enabled(), (std::set{0, 1}));
}

TEST(Journey, ASideTrailIsAWrongTurnAndEndsBlind) {
  Stage stage;
  stage.play(ticks(100 / 3.5), walking);
  stage.play(ticks(30), {.left = full_stick});
  EXPECT_EQ(stage.count(EventKind::wrong_turn), 1);
  EXPECT_GT(stage.game.player.at().y, 12);
  EXPECT_LT(stage.game.player.at().y, 45);
}

TEST(Journey, EndsAtTheExitOrWhenTimeRunsOut) {
  Stage out;
  out.play(ticks(90), walking);
  EXPECT_EQ(out.game.outcome, Outcome::escaped);
  Stage late({{"player.time_limit", 10}});
  late.play(ticks(20), walking);
  EXPECT_EQ(late.game.outcome, Outcome::lost);
  EXPECT_EQ(late.game.tick, ticks(10));
}

TEST(Areas, AScareFiresOnceAndASafeAreaSendsWievenAway) {
  Stage scary({{"world.areas.glade.scare", true}});
  scary.play(ticks(50), walking);
  scary.play(ticks(20), {.forward = -full_stick});
  scary.play(ticks(20), walking);
  EXPECT_EQ(scary.count(EventKind::scare), 1);
  EXPECT_EQ(scary.count(EventKind::decoy), 1);

  Stage safe({{"world.areas.glade.safe", true}});
  safe.play(ticks(50), walking);
  safe.place({5, 0}, WiefState::hunting);
  safe.play(ticks(10));
  EXPECT_EQ(safe.game.present, 0U);
  EXPECT_EQ(safe.game.player.health, 10);
}

}  // namespace wieven
