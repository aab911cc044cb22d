#include "core/base/maths.hpp"

#include <gtest/gtest.h>

#include "core/base/random.hpp"

namespace wieven {

TEST(Maths, AgreesWithTheCLibrary) {
  Random random(1, Stream::world);
  for (int i = 0; i < 10'000; ++i) {
    const double angle = random.between(-20, 20);
    EXPECT_NEAR(direction(angle).x, std::cos(angle), 1e-9);
    EXPECT_NEAR(direction(angle).y, std::sin(angle), 1e-9);
    EXPECT_NEAR(angle_of(direction(angle)), std::atan2(std::sin(angle), std::cos(angle)), 2e-5);
    EXPECT_NEAR(decay(std::abs(angle)), std::exp(-std::abs(angle)), 1e-11);
  }
}

TEST(Random, BellHasUnitSpread) {
  Random random(2, Stream::agent);
  constexpr int draws = 100'000;
  double sum = 0;
  double squares = 0;
  for (int i = 0; i < draws; ++i) {
    const double x = random.bell();
    sum += x;
    squares += x * x;
  }
  EXPECT_NEAR(sum / draws, 0, 0.01);
  EXPECT_NEAR(squares / draws, 1, 0.02);
}

}  // namespace wieven
