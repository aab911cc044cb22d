// Triangles made by code. Metres; x is east, y is north, z is up.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <vector>

#include "core/base/maths.hpp"
#include "core/base/random.hpp"

namespace wieven::viewer {

using glm::mat4;
using glm::vec2;
using glm::vec3;
using glm::vec4;

inline constexpr float full_turn = 2 * pi;
inline constexpr vec3 up{0, 0, 1};

inline vec3 lifted(Vec2 at, float z = 0) { return {at.x, at.y, z}; }
inline vec3 lifted(Vec3 at) { return {at.x, at.y, at.z}; }
inline Vec2 plan_of(vec3 at) { return {at.x, at.y}; }
inline vec3 compass(float angle) { return {std::cos(angle), std::sin(angle), 0}; }
inline float heading_of(Vec2 along) { return std::atan2(along.y, along.x); }
/// Turns a model that faces east to `heading`, and puts it at `at`.
mat4 standing(vec3 at, float heading, float scale = 1);

/// Chance for looks and sounds, which no rule reads.
inline Random art_chance(Seed seed) { return {seed, Stream::forest}; }

struct Vertex {
  vec3 at{};
  vec3 normal = up;
  vec2 uv{};
  vec4 tint{1};  ///< Alpha is opacity; for foliage, sway; for ground, how trodden it is.
  /// Light baked in. For mist, x and y are metres of drift and its phase; for a glow, x is how well
  /// it pierces the fog. For both, z is metres to the right of `at`, as the eye sees it.
  vec3 glow{};
};

/// A cross-section of a tube.
struct Ring {
  vec3 at;
  float radius;
};

/// A part of a texture.
struct Frame {
  vec2 from{0};
  vec2 to{1};
  vec2 at(float u, float v) const { return glm::mix(from, to, vec2(u, v)); }
};

struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;

  /// A convex polygon, which faces the way that its first normal points.
  void polygon(const std::vector<Vertex>& corners);
  /// A grid over u and v from 0 to 1. It faces the side from which v is anticlockwise of u.
  void sheet(int columns, int rows, const std::function<Vertex(float u, float v)>& point);
  /// `repeats` is how often the texture comes round, and how often along each metre.
  void tube(const std::vector<Ring>& rings, int sides, vec4 tint, vec2 repeats = {1, 1});
  /// `roughness` makes a boulder of it.
  void ball(vec3 centre, vec3 radii, vec4 tint, int sides = 8, float roughness = 0);
  void box(vec3 centre, vec3 half, vec4 tint);
  /// A picture that spans `centre` ± `across` ± `upward`.
  void card(vec3 centre, vec3 across, vec3 upward, vec4 tint, Frame frame = {}, vec3 glow = {});
  /// An upright card of mist or glow that turns to face the eye.
  void billboard(vec3 centre, vec2 half, vec4 tint, Frame frame = {}, vec2 glow = {});
  void append(const Mesh& other, const mat4& placing);
};

/// In the order in which they are drawn.
enum class Surface : std::uint8_t {
  hand,
  paper,
  rock,
  masonry,
  paving,
  bark,
  birch,
  foliage,
  ground,
  sky,
  ghost,
  mist,
  glow
};
inline constexpr int surface_count = static_cast<int>(Surface::glow) + 1;

/// A mesh for each surface.
struct Model {
  std::array<Mesh, surface_count> meshes;

  Mesh& operator[](Surface surface) { return meshes[static_cast<int>(surface)]; }
  void append(const Model& other, const mat4& placing);
};

/// A flame or lantern, whose light is baked into what stands near it.
struct Lamp {
  vec3 at;
  vec3 colour;
};

void bake(Model& model, const std::vector<Lamp>& lamps);

/// Smooth noise from about -1 to 1, which repeats after `period`.
float noise(vec2 at, vec2 period = vec2(256));

}  // namespace wieven::viewer
