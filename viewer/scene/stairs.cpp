#include "viewer/scene/stairs.hpp"

#include "viewer/scene/moment.hpp"

namespace wieven::viewer {

namespace {

using Outline = std::vector<vec3>;

constexpr float usual_rise = 0.2F;  // Metres.
constexpr float most_steps = 200;

/// The part of a polygon above a height (`side` 1) or below it (-1). `cut` gets the new edge.
Outline clipped(const Outline& outline, float height, float side, Outline& cut) {
  Outline kept;
  cut.clear();
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const vec3 a = outline[i];
    const vec3 b = outline[(i + 1) % outline.size()];
    const bool inside = (a.z - height) * side >= 0;
    if (inside) kept.push_back(a);
    if (inside == ((b.z - height) * side >= 0)) continue;
    kept.push_back(glm::mix(a, b, (height - a.z) / (b.z - a.z)));
    cut.push_back(kept.back());
  }
  return kept;
}

struct Flight {
  Mesh& mesh;
  vec4 tint;
  float lowest;
  float rise;

  int step_at(float height) const {
    return static_cast<int>(std::lround((height - lowest) / rise));
  }

  void add(const Outline& triangle) const {
    const auto [low, high] = std::minmax({triangle[0].z, triangle[1].z, triangle[2].z});
    const vec3 slope = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    for (int step = step_at(low); step <= step_at(high); ++step) {
      const float tread = lowest + step * rise;
      Outline edge;
      const Outline below = clipped(triangle, tread + rise / 2, -1, edge);
      std::vector<Vertex> corners;
      // Each tread is worn pale at its nose and dark at its back.
      for (const vec3 p : clipped(below, tread - rise / 2, 1, edge)) {
        corners.push_back({{p.x, p.y, tread},
                           up,
                           vec2(p) / stone_repeat,
                           tint * (1 - 0.7F * (p.z - tread) / rise)});
      }
      mesh.polygon(corners);
      if (edge.size() == 2) add_riser(edge[0], edge[1], glm::normalize(slope * vec3(1, 1, 0)));
    }
  }

  void add_riser(vec3 a, vec3 b, vec3 downhill) const {
    const vec3 half = up * rise / 2.0F;
    std::vector<Vertex> corners;
    for (const vec3 p : {a - half, b - half, b + half, a + half})
      corners.push_back({p, downhill, vec2(p.x + p.y, p.z) / stone_repeat,
                         tint * (0.62F + 0.5F * (p.z - a.z) / rise)});
    mesh.polygon(corners);
  }
};

}  // namespace

int squares_across(float metres, float size) {
  constexpr int most = 64;
  return std::clamp(static_cast<int>(std::ceil(metres / size)), 1, most);
}

void add_floor(Mesh& mesh, const Level& level, int index, vec4 tint) {
  const Cell& cell = level.cells[index];
  float lowest = floor_height(level, {index, cell.min.plan()});
  float highest = lowest;
  for (const Portal& portal : cell.portals.of(level.portals)) {
    lowest = std::min(lowest, portal.sill.z);
    highest = std::max(highest, portal.sill.z);
  }
  const float steps = std::min(most_steps, std::round((highest - lowest) / usual_rise));
  const Flight flight{mesh, tint, lowest, steps > 0 ? (highest - lowest) / steps : 1};
  const Vec2 size = cell.max.plan() - cell.min.plan();
  const float square = steps > 0 ? 0.5F : 1;
  Mesh slope;
  slope.sheet(
      squares_across(size.x, square), squares_across(size.y, square), [&](float u, float v) {
        const vec3 at = on_floor(level, {index, cell.min.plan() + Vec2{size.x * u, size.y * v}});
        return Vertex{at, up, vec2(at) / stone_repeat, tint};
      });
  if (steps == 0) return mesh.append(slope, mat4(1));
  const auto corner = [&](std::size_t i) { return slope.vertices[slope.indices[i]].at; };
  for (std::size_t i = 0; i < slope.indices.size(); i += 3)
    flight.add({corner(i), corner(i + 1), corner(i + 2)});
}

}  // namespace wieven::viewer
