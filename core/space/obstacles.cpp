#include "core/space/obstacles.hpp"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace wieven {

namespace {

// Four obstacles at once. Each lane does what scalar code would, so the bits are the same anywhere.
using Lanes = float __attribute__((vector_size(sizeof(float) * obstacle_lanes)));

Lanes load(const float* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

Lanes root(Lanes v) {
#ifdef __SSE__
  return _mm_sqrt_ps(v);
#else
  return Lanes{std::sqrt(v[0]), std::sqrt(v[1]), std::sqrt(v[2]), std::sqrt(v[3])};
#endif
}

}  // namespace

float obstacle_clearance(const Level& level, int cell, Vec2 a, Vec2 b, float most) {
  if (level.cells[cell].obstacles.count == 0) return most;
  const LevelIndex& index = level.index;
  const Vec2 along = b - a;
  const float size = squared(along);
  const Vec2 scaled = along * (size > 0 ? 1 / size : 0);
  const Lanes zero{};
  Lanes nearest = zero + most;
  for_obstacles_near(level, cell, a, b, most, [&](int first, int last) {
    int i = first;
    do {
      const Lanes x = load(index.obstacle_x.data() + i) - a.x;
      const Lanes y = load(index.obstacle_y.data() + i) - a.y;
      const Lanes t = least(greatest(x * scaled.x + y * scaled.y, zero), zero + 1);
      const Lanes off_x = x - t * along.x;
      const Lanes off_y = y - t * along.y;
      nearest = least(nearest,
                      root(off_x * off_x + off_y * off_y) - load(index.obstacle_radius.data() + i));
      i += obstacle_lanes;
    } while (i < last);
  });
  return least(least(nearest[0], nearest[1]), least(nearest[2], nearest[3]));
}

float obstacle_reach(const Level& level, Place from, Vec2 toward, float range) {
  const LevelIndex& index = level.index;
  float reach = range;
  for_obstacles_near(
      level, from.cell, from.at, from.at + toward * range, 0, [&](int first, int last) {
        for (int i = first; i < last; ++i) {
          const Vec2 offset = Vec2{index.obstacle_x[i], index.obstacle_y[i]} - from.at;
          const float aside = cross(toward, offset);
          const float inside = index.obstacle_radius[i] * index.obstacle_radius[i] - aside * aside;
          if (inside <= 0) continue;
          const float half_chord = std::sqrt(inside);
          const float ahead = dot(toward, offset);
          if (ahead + half_chord > 0) reach = std::min(reach, std::max(0.0F, ahead - half_chord));
        }
      });
  return reach;
}

void push_from_obstacles(const Level& level, Place& body, float radius) {
  const LevelIndex& index = level.index;
  for_obstacles_near(level, body.cell, body.at, body.at, radius, [&](int first, int last) {
    for (int i = first; i < last; ++i) {
      const Vec2 centre{index.obstacle_x[i], index.obstacle_y[i]};
      const float apart = index.obstacle_radius[i] + radius;
      if (squared(body.at - centre) < apart * apart)
        body.at = centre + unit(body.at - centre) * apart;
    }
  });
}

}  // namespace wieven
