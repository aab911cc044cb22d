// Tiles are placed in whole millimetres, so that doors meet and walls touch exactly.
#pragma once

#include <array>
#include <cmath>

#include "core/base/limits.hpp"
#include "core/base/vec.hpp"

namespace wieven::tiling {

inline constexpr int per_metre = 1000;

inline int millimetres(double length) { return static_cast<int>(std::lround(length * per_metre)); }
constexpr double metres(int length) { return static_cast<double>(length) / per_metre; }

struct Mm3 {
  int x = 0;
  int y = 0;
  int z = 0;

  friend constexpr Mm3 operator+(Mm3 a, Mm3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Mm3 operator-(Mm3 a, Mm3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr bool operator==(Mm3, Mm3) = default;
};

using Triple = std::array<double, 3>;

inline Mm3 millimetres(Triple p) {
  return {millimetres(p[0]), millimetres(p[1]), millimetres(p[2])};
}
constexpr Point plan_of(Mm3 p) { return {metres(p.x), metres(p.y)}; }
constexpr Vec3 metres(Mm3 p) {
  const Vec2 at = narrow(plan_of(p));
  return {at.x, at.y, static_cast<float>(metres(p.z))};
}

/// `p` after quarter turns anticlockwise about the origin.
constexpr Mm3 turned(Mm3 p, int turns) {
  // Without a branch, which the loop search would mispredict half the time.
  const int cosine = (1 - (turns & 2)) * (~turns & 1);
  const int sine = (1 - (turns & 2)) * (turns & 1);
  return {p.x * cosine - p.y * sine, p.x * sine + p.y * cosine, p.z};
}

constexpr Facing opposite(Facing facing) { return turned(facing, 2); }
/// The quarter turns that take one facing to another.
constexpr int turns_between(Facing from, Facing to) {
  return (static_cast<int>(to) - static_cast<int>(from)) & 3;
}

struct Box {
  Mm3 min;
  Mm3 max;
};

/// Whether two boxes share more than a face.
constexpr bool overlap(const Box& a, const Box& b) {
  // One test of six signs, because each alone is as good as a coin to the branch predictor.
  return ((a.min.x - b.max.x) & (b.min.x - a.max.x) & (a.min.y - b.max.y) & (b.min.y - a.max.y) &
          (a.min.z - b.max.z) & (b.min.z - a.max.z)) < 0;
}

constexpr bool holds(const Box& outer, const Box& inner) {
  return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
         inner.max.x <= outer.max.x && inner.max.y <= outer.max.y && inner.max.z <= outer.max.z;
}

/// Wider by `margin` on each of its four sides.
constexpr Box widened(const Box& box, int margin) {
  return {box.min - Mm3{margin, margin, 0}, box.max + Mm3{margin, margin, 0}};
}

inline constexpr int extent = static_cast<int>(limits::extent) * per_metre;
inline constexpr Box whole_world{{-extent, -extent, -extent}, {extent, extent, extent}};

}  // namespace wieven::tiling
