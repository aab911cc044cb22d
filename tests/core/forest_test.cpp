#include <gtest/gtest.h>

#include <set>

#include "core/level/level_file.hpp"
#include "sim/scenario/scenario.hpp"

namespace wieven {

namespace {

Point at(const Level& level, int spot) { return widen(level.spots[spot].place.at); }

double distance_to(const Level& level, const Strip& strip, Point p) {
  return distance(p, nearest_on_segment(p, at(level, strip.from), at(level, strip.to))) -
         strip.radius;
}

double gap_between(const Level& level, const Strip& a, const Strip& b) {
  double least = INFINITY;
  for (int i = 0; i <= 10; ++i) {
    const Point p = at(level, a.from) + (at(level, a.to) - at(level, a.from)) * (i / 10.0);
    least = std::min(least, distance_to(level, b, p) - a.radius);
  }
  return least;
}

/// Metres from one spot to another along the trails, which form a tree.
double walk_between(const Level& level, int a, int b) {
  const auto& to_exit = level.index.to_exit;
  const double both = to_exit[a] + to_exit[b];
  while (a != b) {
    int& further = to_exit[a] > to_exit[b] ? a : b;
    further = level.index.toward_exit[further];
  }
  return both - 2 * to_exit[a];
}

double brute_force_reach(const Level& level, Point from, Point toward, double range) {
  for (const Circle& tree : level.obstacles) {
    const Point offset = from - widen(tree.at);
    const double b = dot(offset, toward);
    const double root = b * b - squared(offset) + double{tree.radius} * tree.radius;
    if (root > 0 && -b + std::sqrt(root) > 0)
      range = std::min(range, std::max(0.0, -b - std::sqrt(root)));
  }
  return range;
}

}  // namespace

TEST(Forest, CannotBeCutThrough) {
  // Grounds may only touch where trails meet: at the corner of a hairpin, or across a clearing.
  constexpr double longest_corner = 30;
  const Scenario widest = Scenario::load("trail").replace(
      {{"forest.trail_width", 4}, {"forest.winding", 2.5}, {"forest.clearing_share", 1}});
  for (Seed seed = 0; seed < 120; ++seed) {
    const Level level = generate(seed % 2 == 0 ? Scenario::load("trail") : widest, seed);
    for (const Strip& a : level.strips) {
      for (const Strip& b : level.strips) {
        if (distance(at(level, a.from), at(level, b.from)) > 30 ||
            gap_between(level, a, b) > -2 * body_radius)
          continue;
        ASSERT_LT(walk_between(level, a.from, b.from), longest_corner) << "seed " << seed;
      }
    }
  }
}

TEST(Forest, HasBlindTrailsClearingsAndBarrowsAndNoTreeOnItsGround) {
  for (Seed seed = 0; seed < 8; ++seed) {
    const Level level = generate(Scenario::load("trail"), seed);
    int blind_ends = 0;
    for (int spot = 0; spot < std::ssize(level.spots); ++spot) {
      blind_ends += level.spots[spot].astray && level.ways_from(spot).size() == 1 ? 1 : 0;
    }
    EXPECT_GE(blind_ends, 5);
    EXPECT_GE(std::ranges::count_if(level.strips, [](const Strip& s) { return s.from == s.to; }),
              3);
    EXPECT_GE(level.barrows.size(), 20U);
    for (const Strip& strip : level.strips) {
      for (const Circle& tree : level.obstacles)
        ASSERT_GT(distance_to(level, strip, widen(tree.at)), tree.radius);
    }
  }
}

TEST(Forest, RaysAndSightlinesAgreeWithBruteForce) {
  const Level level = generate(
      Scenario::load("trail").replace({{"world.area_count", 3}, {"forest.tree_density", 0.12}}), 5);
  Random random(1, Stream::forest);
  int blocked = 0;
  constexpr int rays = 5000;
  for (int i = 0; i < rays; ++i) {
    // Some start outside the forest altogether.
    const Vec2 off = narrow(direction(random.between(0, 7)));
    const Vec2 near = level.spots[random.below(static_cast<int>(level.spots.size()))].place.at;
    const Place from{0, near + off * random.between(0, i % 10 == 0 ? 90 : 15)};
    const Point toward =
        i % 7 == 0 ? widen(outward(static_cast<Facing>(i % 4))) : direction(random.between(0, 7));
    const float range = random.between(0.1F, 30);
    const double expected = brute_force_reach(level, widen(from.at), toward, range);
    ASSERT_NEAR(cast_ray(level, 0, from, narrow(toward), range), expected, 0.02) << i;

    const Place to{0, from.at + narrow(toward) * range};
    const Sightline line = sightline(level, 0, from, to);
    if (line.slack <= 0) continue;
    ASSERT_EQ(line.clear, expected == range) << i;
    blocked += line.clear ? 0 : 1;
    const Vec2 nudge = off * line.slack;
    ASSERT_EQ(sightline(level, 0, {0, from.at + nudge}, {0, to.at + nudge}).clear, line.clear) << i;
  }
  EXPECT_GT(blocked, rays / 4);
  EXPECT_LT(blocked, rays * 3 / 4);
}

TEST(Forest, AWalkerNeverLeavesTheGround) {
  const Level level = generate(Scenario::load("trail").replace({{"world.area_count", 3}}), 2);
  Random random(3, Stream::agent);
  Walker walker{level.spots[level.start].place, level.start};
  std::set<int> visited;
  Vec2 step;
  for (int i = 0; i < 40'000; ++i) {
    if (i % 40 == 0) step = narrow(direction(random.between(0, 7))) * 0.6F;
    walk(level, 0, walker, step, 0.6F);
    visited.insert(walker.spot);
    const auto holds = [&](const Strip& strip) {
      return distance_to(level, strip, widen(walker.place.at)) < 0.01 - body_radius;
    };
    ASSERT_TRUE(std::ranges::any_of(level.strips, holds)) << i;
  }
  EXPECT_GT(visited.size(), 20U);
}

TEST(LevelFile, GivesBackTheSameLevel) {
  for (const char* preset : {"trail", "crypt", "tower"}) {
    const Level level = generate(Scenario::load(preset), 4);
    const std::string text = write_level(level, "# rules");
    const StoredLevel stored = read_level(text, "level.json");
    EXPECT_EQ(write_level(stored.level, stored.scenario), text);
    EXPECT_EQ(stored.level.index.obstacle_x, level.index.obstacle_x);
    EXPECT_EQ(stored.level.index.to_exit, level.index.to_exit);
  }
}

}  // namespace wieven
