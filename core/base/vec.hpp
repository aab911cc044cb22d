// Plain vectors for the rules. Metres; x is east, y is north, z is up.
#pragma once

#include <algorithm>
#include <cmath>

namespace wieven {

// For hot loops, where GCC takes the references of nested std::min and std::max through memory.
template <class T>
constexpr T least(T a, T b) {
  return a < b ? a : b;
}
template <class T>
constexpr T greatest(T a, T b) {
  return a > b ? a : b;
}

template <class T>
struct Vector2 {
  T x = 0;
  T y = 0;

  friend constexpr Vector2 operator+(Vector2 a, Vector2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vector2 operator-(Vector2 a, Vector2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vector2 operator-(Vector2 a) { return {-a.x, -a.y}; }
  friend constexpr Vector2 operator*(Vector2 a, T k) { return {a.x * k, a.y * k}; }
  constexpr Vector2& operator+=(Vector2 b) { return *this = *this + b; }
  friend constexpr bool operator==(Vector2, Vector2) = default;

  friend constexpr T dot(Vector2 a, Vector2 b) { return a.x * b.x + a.y * b.y; }
  /// Positive when `b` lies anticlockwise of `a`.
  friend constexpr T cross(Vector2 a, Vector2 b) { return a.x * b.y - a.y * b.x; }
  friend constexpr T squared(Vector2 a) { return dot(a, a); }
  friend T length(Vector2 a) { return std::sqrt(squared(a)); }
  friend T distance(Vector2 a, Vector2 b) { return length(a - b); }
  friend constexpr Vector2 left_of(Vector2 a) { return {-a.y, a.x}; }
  /// `a` turned by the angle that takes east to the unit vector `by`.
  friend constexpr Vector2 rotated(Vector2 a, Vector2 by) { return by * a.x + left_of(by) * a.y; }
  /// The direction of `a`; east if it has none.
  friend Vector2 unit(Vector2 a) {
    const T size = length(a);
    return size > 0 ? a * (1 / size) : Vector2{1, 0};
  }
  /// The point of the segment from `a` to `b` that is nearest to `p`.
  friend constexpr Vector2 nearest_on_segment(Vector2 p, Vector2 a, Vector2 b) {
    const Vector2 along = b - a;
    const T size = squared(along);
    return size > 0 ? a + along * std::clamp<T>(dot(p - a, along) / size, 0, 1) : a;
  }
};

using Vec2 = Vector2<float>;    ///< Levels and the game.
using Point = Vector2<double>;  ///< Worlds, whose turn rule must be exact.

constexpr Vec2 narrow(Point p) { return {static_cast<float>(p.x), static_cast<float>(p.y)}; }
constexpr Point widen(Vec2 p) { return {p.x, p.y}; }

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  constexpr Vec2 plan() const { return {x, y}; }
  friend constexpr bool operator==(Vec3, Vec3) = default;
};

struct Circle {
  Vec2 at;
  float radius = 0;
};

/// A compass direction; each is a quarter turn anticlockwise of the one before.
enum class Facing { east, north, west, south };

constexpr Facing turned(Facing facing, int quarter_turns) {
  return static_cast<Facing>((static_cast<int>(facing) + quarter_turns) & 3);
}

inline constexpr Vec2 compass[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

constexpr Vec2 outward(Facing facing) { return compass[static_cast<int>(facing)]; }

}  // namespace wieven
