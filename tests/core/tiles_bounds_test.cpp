#include <fmt/format.h>
#include <gtest/gtest.h>

#include <numbers>

#include "tests/support/tile_checker.hpp"
#include "tests/support/tile_sets.hpp"

namespace wieven::testing {
namespace {

using namespace tiling;

Confines confines_from(const std::string& text, BoundsFit fit = BoundsFit::whole_union) {
  Node root;
  root["bounds"].kind = Node::Kind::list;
  root["bounds"].items = parse_toml(text, "bounds")["bounds"].items;
  Reading reading(root, "bounds");
  Confines confines = read_confines(Reader(reading), fit);
  reading.finish();
  return confines;
}

bool fits(const Confines& confines, Triple min, Triple max) {
  std::int64_t steps = 0;
  return !trespass(confines, {millimetres(min), millimetres(max)}, steps);
}

TEST(TileBounds, ATileLiesAcrossTheSeamOfTwoTurnedBoxesAtEveryAngle) {
  for (int angle = 0; angle < 360; ++angle) {
    const auto pair = [&](double gap) {
      std::string text;
      for (const double side : {-10 - gap, 10.0}) {
        const double x = side * std::cos(angle * std::numbers::pi / 180);
        const double y = side * std::sin(angle * std::numbers::pi / 180);
        text += fmt::format(
            "[[bounds]]\nmin = [{:.3f}, {:.3f}, 0]\nmax = [{:.3f}, {:.3f}, 4]\nangle = {}\n",
            x - 10, y - 10, x + 10, y + 10, angle);
      }
      return confines_from(text);
    };
    EXPECT_TRUE(fits(pair(0), {-3, -3, 0}, {3, 3, 4})) << angle;
    EXPECT_FALSE(fits(pair(0.005), {-3, -3, 0}, {3, 3, 4})) << angle;
  }
}

TEST(TileBounds, OnlyTheBoxRuleLetsATilePokeOutOfACylinder) {
  const std::string round = R"(bounds = [{ shape = "cylinder", at = [0, 0], radius = 5 }])";
  EXPECT_TRUE(fits(confines_from(round), {-3, -4, 0}, {3, 4, 4}));
  EXPECT_FALSE(fits(confines_from(round), {-3, -4, 0}, {3.001, 4, 4}));
  EXPECT_TRUE(fits(confines_from(round, BoundsFit::box), {-5, -5, 0}, {5, 5, 4}));
  EXPECT_FALSE(fits(confines_from(round, BoundsFit::box), {-5, -5, 0}, {5.001, 5, 4}));
}

TEST(TileBounds, OnlyTheUnionLetsATileStandInTwoStoreys) {
  const std::string stack =
      "bounds = [{ min = [0, 0, 0], max = [9, 9, 4] }, { min = [0, 0, 4], max = [6, 9, 8] }]";
  EXPECT_TRUE(fits(confines_from(stack), {0, 0, 0}, {6, 9, 8}));
  EXPECT_FALSE(fits(confines_from(stack), {0, 0, 0}, {7, 9, 8}));
  EXPECT_FALSE(fits(confines_from(stack, BoundsFit::box), {0, 0, 0}, {6, 9, 8}));
}

TEST(TileBounds, AHoleInTheUnionIsOutside) {
  const Confines ring = confines_from(R"(bounds = [
    { min = [0, 0, 0], max = [9, 4, 4] }, { min = [0, 4.1, 0], max = [9, 9, 4] },
    { min = [0, 0, 0], max = [4, 9, 4] }, { min = [4.1, 0, 0], max = [9, 9, 4] }])");
  EXPECT_FALSE(fits(ring, {1, 1, 0}, {8, 8, 4}));
  EXPECT_TRUE(fits(ring, {1, 1, 0}, {8, 4, 4}));
}

TEST(TileBounds, ATileMayTouchAKeepOutShape) {
  const Confines post =
      confines_from("bounds = [{ min = [4, 0, 0], max = [5, 9, 4], keep_out = true }]");
  EXPECT_TRUE(fits(post, {0, 0, 0}, {4, 4, 4}));
  EXPECT_TRUE(fits(post, {0, 0, 4}, {8, 4, 8}));
  EXPECT_FALSE(fits(post, {0, 0, 0}, {4.002, 4, 4}));
}

// Sampling cannot see a sliver, so each answer is checked with a margin in its own favour.
TEST(TileBounds, AnswersAgreeWithSamplingBothWays) {
  constexpr double pitch = 0.25;
  std::array<int, 2> answers{};
  for (Seed recipe = 0; recipe < 120; ++recipe) {
    const std::string text = random_tile_set(recipe);
    Node root = parse_toml(text, "random");
    const std::vector<Node>& shapes = root["bounds"].items;
    const Confines confines = confines_from(text);
    if (confines.allowed.empty()) continue;
    Random random(recipe, Stream::fork);
    for (int trial = 0; trial < 40; ++trial) {
      Triple min{};
      for (double& value : min) value = random.integer(-25, 25);
      min[2] = random.integer(-1, 3);
      const bool answer = fits(confines, min, {min[0] + 5, min[1] + 3, min[2] + 2});
      const double margin = answer ? 0.002 : -pitch;
      bool sampled = true;
      for (int i = 0; sampled && i < 21 * 13 * 2; ++i) {
        bool inside = false;
        for (const Node& shape : shapes) {
          const bool keep_out = shape.find("keep_out")->number != 0;
          const int row = i / 2 / 21;
          if (shape_holds(shape, min[0] + i / 2 % 21 * pitch, min[1] + row * pitch,
                          min[2] + 0.5 + i % 2, keep_out ? -margin : margin))
            (keep_out ? sampled : inside) = !keep_out;
        }
        sampled = sampled && inside;
      }
      ASSERT_EQ(answer, sampled) << min[0] << ", " << min[1] << ", " << min[2] << "\n" << text;
      ++answers[answer ? 1 : 0];
    }
  }
  EXPECT_GT(std::min(answers[0], answers[1]), 300);
}

}  // namespace
}  // namespace wieven::testing
