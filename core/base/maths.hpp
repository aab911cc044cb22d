// The transcendental functions that results depend on, in plain arithmetic. The C library's
// versions differ in the last bit between processors, which would change whole runs.
#pragma once

#include <numbers>

#include "core/base/vec.hpp"

namespace wieven {

inline constexpr double pi = std::numbers::pi;

constexpr double radians(double degrees) { return degrees * (pi / 180); }

/// The unit vector at `angle` radians anticlockwise of east, to about 1e-11.
constexpr Point direction(double angle) {
  const auto quarters = static_cast<long long>(angle * (2 / pi) + (angle < 0 ? -0.5 : 0.5));
  const double x = angle - static_cast<double>(quarters) * (pi / 2);
  const double q = x * x;
  constexpr auto series = [](double s, double a, double b, double c, double d, double e) {
    return 1 - s * (1 / a - s * (1 / b - s * (1 / c - s * (1 / d - s * (1 / e)))));
  };
  const double sine = x * series(q, 6, 120, 5040, 362880, 39916800);
  const double cosine = series(q, 2, 24, 720, 40320, 3628800);
  switch (quarters & 3) {
    case 0: return {cosine, sine};
    case 1: return {-sine, cosine};
    case 2: return {-cosine, -sine};
    default: return {sine, -cosine};
  }
}

/// The angle of `v` anticlockwise of east, in (-pi, pi], to about 1e-5.
constexpr double angle_of(Point v) {
  const double x = v.x < 0 ? -v.x : v.x;
  const double y = v.y < 0 ? -v.y : v.y;
  if (x == 0 && y == 0) return 0;
  // Abramowitz and Stegun, formula 4.4.47.
  const double t = std::min(x, y) / std::max(x, y);
  const double q = t * t;
  double angle =
      t * (0.9998660 + q * (-0.3302995 + q * (0.1801410 + q * (-0.0851330 + q * 0.0208351))));
  if (y > x) angle = pi / 2 - angle;
  if (v.x < 0) angle = pi - angle;
  return v.y < 0 ? -angle : angle;
}

/// e to the power of minus `x`, for `x` of 0 or more, to about 1e-12.
constexpr double decay(double x) {
  if (x > 700) return 0;
  int halvings = 0;
  for (; x > 0.01; ++halvings) x /= 2;
  double result = 1 - x * (1 - x / 2 * (1 - x / 3 * (1 - x / 4 * (1 - x / 5))));
  for (; halvings > 0; --halvings) result *= result;
  return result;
}

}  // namespace wieven
