#include "viewer/art/mesh.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/noise.hpp>

namespace wieven::viewer {

namespace {

constexpr float metres_a_repeat = 2;  ///< Of the texture on a box.

vec3 unit_or_up(vec3 v) {
  const float size = glm::length(v);
  return size > 0 ? v / size : up;
}

}  // namespace

mat4 standing(vec3 at, float heading, float scale) {
  return glm::scale(glm::rotate(glm::translate(mat4(1), at), heading, up), vec3(scale));
}

float noise(vec2 at, vec2 period) { return glm::perlin(at, period); }

void Mesh::polygon(const std::vector<Vertex>& corners) {
  const auto first = static_cast<std::uint32_t>(vertices.size());
  vertices.insert(vertices.end(), corners.begin(), corners.end());
  for (std::uint32_t i = 2; i < corners.size(); ++i) {
    const vec3 facing =
        glm::cross(corners[i - 1].at - corners[0].at, corners[i].at - corners[0].at);
    const std::uint32_t swap = glm::dot(facing, corners[0].normal) < 0 ? 1 : 0;
    indices.insert(indices.end(), {first, first + i - 1 + swap, first + i - swap});
  }
}

void Mesh::sheet(int columns, int rows, const std::function<Vertex(float, float)>& point) {
  const auto first = static_cast<std::uint32_t>(vertices.size());
  const auto index = [&](int column, int row) -> std::uint32_t {
    return first + std::clamp(row, 0, rows) * (columns + 1) + std::clamp(column, 0, columns);
  };
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column)
      vertices.push_back(point(1.0F * column / columns, 1.0F * row / rows));
  }
  const auto at = [&](int column, int row) { return vertices[index(column, row)].at; };
  constexpr float seam = 1e-4F;
  for (int row = 0; row <= rows; ++row) {
    const bool closed = glm::distance(at(0, row), at(columns, row)) < seam;
    for (int column = 0; column <= columns; ++column) {
      const int left = closed && column == 0 ? columns - 1 : column - 1;
      const int right = closed && column == columns ? 1 : column + 1;
      vertices[index(column, row)].normal = unit_or_up(
          glm::cross(at(right, row) - at(left, row), at(column, row + 1) - at(column, row - 1)));
      if (row == rows || column == columns) continue;
      indices.insert(indices.end(),
                     {index(column, row), index(column + 1, row), index(column + 1, row + 1),
                      index(column, row), index(column + 1, row + 1), index(column, row + 1)});
    }
  }
}

void Mesh::tube(const std::vector<Ring>& rings, int sides, vec4 tint, vec2 repeats) {
  const int last = static_cast<int>(rings.size()) - 1;
  vec3 across{0.48F, 0.8F, 0.36F};  // Any direction that no tube starts along.
  vec3 other{};
  float gone = 0;
  sheet(sides, last, [&](float u, float v) {
    const int i = static_cast<int>(std::lround(v * last));
    if (u == 0) {
      const vec3 before = rings[std::max(i - 1, 0)].at;
      const vec3 axis = unit_or_up(rings[std::min(i + 1, last)].at - before);
      across = unit_or_up(across - axis * glm::dot(across, axis));
      other = glm::cross(axis, across);
      gone += glm::distance(before, rings[i].at);
    }
    const vec3 round = compass(u * full_turn) * rings[i].radius;
    return Vertex{rings[i].at + across * round.x + other * round.y, up, vec2(u, gone) * repeats,
                  tint};
  });
}

void Mesh::ball(vec3 centre, vec3 radii, vec4 tint, int sides, float roughness) {
  sheet(sides, sides * 2 / 3, [&](float u, float v) {
    const float slope = (v - 0.5F) * 3.1F;  // Short of the poles, so that they have normals.
    vec3 out = compass(u * full_turn) * std::cos(slope) + up * std::sin(slope);
    if (roughness > 0) {
      out = glm::clamp(out * 1.25F, -1.0F, 1.0F);
      out *= 1 + roughness * noise(vec2(out) * 1.3F + out.z + vec2(centre) * 3.7F);
    }
    return Vertex{centre + out * radii, up, {2 * u, v}, tint};
  });
}

void Mesh::box(vec3 centre, vec3 half, vec4 tint) {
  for (int axis = 0; axis < 3; ++axis) {
    const int a = axis == 0 ? 1 : 0;
    const int b = axis == 2 ? 1 : 2;
    for (const float side : {-1.0F, 1.0F}) {
      vec3 normal{0};
      normal[axis] = side;
      std::vector<Vertex> corners;
      for (const vec2 corner : {vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, 1)}) {
        vec3 at = normal;
        at[a] = corner.x;
        at[b] = corner.y;
        at = centre + at * half;
        corners.push_back({at, normal, vec2(at[a], at[b]) / metres_a_repeat, tint});
      }
      polygon(corners);
    }
  }
}

void Mesh::card(vec3 centre, vec3 across, vec3 upward, vec4 tint, Frame frame, vec3 glow) {
  sheet(1, 1, [&](float u, float v) {
    return Vertex{centre + across * (2 * u - 1) + upward * (2 * v - 1), up, frame.at(u, 1 - v),
                  tint, glow};
  });
}

void Mesh::billboard(vec3 centre, vec2 half, vec4 tint, Frame frame, vec2 glow) {
  sheet(1, 1, [&](float u, float v) {
    return Vertex{centre + up * half.y * (2 * v - 1),
                  up,
                  frame.at(u, 1 - v),
                  tint,
                  {glow, half.x * (2 * u - 1)}};
  });
}

void Mesh::append(const Mesh& other, const mat4& placing) {
  const auto first = static_cast<std::uint32_t>(vertices.size());
  for (Vertex vertex : other.vertices) {
    vertex.at = placing * vec4(vertex.at, 1);
    vertex.normal = unit_or_up(placing * vec4(vertex.normal, 0));
    vertices.push_back(vertex);
  }
  for (const std::uint32_t index : other.indices) indices.push_back(first + index);
}

void Model::append(const Model& other, const mat4& placing) {
  for (int i = 0; i < surface_count; ++i) meshes[i].append(other.meshes[i], placing);
}

void bake(Model& model, const std::vector<Lamp>& lamps) {
  constexpr float reach = 11;     // Metres.
  constexpr float softness = 1;   // Square metres: keeps the light finite at the flame.
  constexpr float bounce = 0.3F;  // The share that reaches a surface turned away.
  for (int i = 0; i < static_cast<int>(Surface::sky); ++i) {
    for (Vertex& vertex : model.meshes[i].vertices) {
      for (const Lamp& lamp : lamps) {
        const float apart = glm::distance(lamp.at, vertex.at);
        if (apart >= reach) continue;
        const float facing =
            std::max(0.0F, glm::dot(vertex.normal, unit_or_up(lamp.at - vertex.at)));
        vertex.glow +=
            lamp.colour * (bounce + facing) * (1 - apart / reach) / (softness + apart * apart);
      }
    }
  }
}

}  // namespace wieven::viewer
