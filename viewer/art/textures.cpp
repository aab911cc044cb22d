#include "viewer/art/textures.hpp"

namespace wieven::viewer {

namespace {

using glm::smoothstep;

constexpr int side = 256;

/// Three octaves, with `cells` of the coarsest across a picture that tiles.
float clouds(vec2 at, vec2 cells) {
  float sum = 0;
  for (const float octave : {1.0F, 2.0F, 4.0F})
    sum += noise(at * cells * octave, cells * octave) / octave;
  return sum * 0.7F;
}

float speck(vec2 at) {
  return art_chance(combine(static_cast<int>(at.x * 4096), static_cast<int>(at.y * 4096))).share();
}

vec4 grey(float value) { return {vec3(value), 1}; }

Canvas shaded(int width, int height, const std::function<vec4(vec2)>& colour) {
  Canvas canvas(width, height);
  canvas.shade([&](vec2 at, vec4) { return colour(at); });
  return canvas;
}

/// Courses of blocks, each with its own shade and a worn edge.
vec4 blocks(vec2 at, vec2 count, float joint) {
  const float wear = clouds(at, {8, 8});
  const float row = std::floor(at.y * count.y);
  const vec2 grid{at.x * count.x + speck({row, 1}), at.y * count.y};
  const vec2 inside = (0.5F - glm::abs(glm::fract(grid) - 0.5F)) / count;
  const float face = smoothstep(0.0F, joint, std::min(inside.x, inside.y) + wear * joint * 0.6F);
  const float own = speck({glm::mod(std::floor(grid.x), count.x), row});
  const float stone =
      0.56F + 0.24F * own + 0.2F * wear + 0.1F * speck(at) + 0.1F * (glm::fract(grid.y) - 0.5F);
  const vec3 damp =
      glm::mix(vec3(1), vec3(0.66F, 0.76F, 0.58F), smoothstep(0.05F, 0.5F, clouds(at, {3, 2})));
  return {damp * glm::mix(0.2F, stone, face), 1};
}

vec4 bark(vec2 at) {
  const float furrow = std::abs(clouds(at, {10, 2}));
  const float moss = smoothstep(0.0F, 0.5F, noise(at * 3.0F, {3, 3}));
  return {glm::mix(vec3(1), vec3(0.7F, 0.92F, 0.6F), moss) *
              (0.3F + 0.55F * smoothstep(0.0F, 0.3F, furrow) + 0.14F * speck(at)),
          1};
}

vec4 birch_bark(vec2 at) {
  const float scar = smoothstep(0.2F, 0.34F, clouds(at, {3, 14}));
  return grey(glm::mix(0.82F + 0.1F * speck(at), 0.16F, scar));
}

/// Three pictures in one, as the ground's shader wants them.
Canvas ground() {
  constexpr int size = 2 * side;
  Canvas canvas(size, size);
  canvas.shade([](vec2, vec4) { return vec4(0.66F, 0.45F, 0.5F, 1); });
  Random random = art_chance(1);
  for (int i = 0; i < 2600; ++i) {
    const vec2 at{random.between(0, size), random.between(0, size)};
    const bool pebble = random.chance(0.07F);
    const vec2 radii = vec2(1.6F, 0.9F) * random.between(1.2F, 4);
    if (pebble) canvas.oval(at + 1.2F, radii, {0.36F, 0.2F, 0.5F, 1});
    canvas.oval(at, radii,
                {pebble ? random.between(0.6F, 0.9F) : random.between(0.58F, 0.72F),
                 random.between(0.2F, 1), random.between(0.25F, 0.75F), 1},
                pebble ? 0 : random.between(0, full_turn));
  }
  canvas.shade([](vec2 at, vec4 was) {
    const float patch = clouds(at, {5, 5});
    return was + vec4(0.17F * patch + 0.16F * (speck(at) - 0.5F), 0.25F * patch, 0.6F * patch, 0);
  });
  return canvas;
}

/// The sky from below, with the zenith in the middle.
Canvas sky() {
  return shaded(2 * side, 2 * side, [](vec2 at) {
    const float cloud = smoothstep(-0.1F, 0.6F, clouds(at, {5, 8}));
    const float star = smoothstep(0.9975F, 1.0F, speck(at)) * (1 - cloud);
    return vec4(vec3(0.09F, 0.11F, 0.14F) * cloud + 0.5F * star, 1);
  });
}

/// Cloth that frays away toward its hem.
vec4 cloth(vec2 at) {
  const float thread = clouds(at, {18, 1});
  const float tatter = smoothstep(1.0F, 0.72F, at.y + 0.3F * std::abs(clouds(at, {11, 1})));
  return {vec3(0.9F + 0.22F * thread), tatter};
}

/// A gaunt face, round the front of a head. The mouth and the light in the eyes are meshes.
vec4 face(vec2 at) {
  const vec2 half{std::abs(at.x - 0.5F), at.y};
  const auto hollow = [&](vec2 centre, vec2 radii, float slant) {
    vec2 offset = half - centre;
    offset.y += slant * offset.x;
    return smoothstep(1.25F, 0.55F, glm::length(offset / radii));
  };
  const float dark = std::max({hollow({0.125F, 0.46F}, {0.1F, 0.08F}, 0.3F),
                               0.35F * hollow({0.125F, 0.58F}, {0.02F, 0.15F}, 0),
                               0.35F * hollow({0.22F, 0.69F}, {0.08F, 0.11F}, 0.5F),
                               0.6F * hollow({0.02F, 0.615F}, {0.022F, 0.018F}, 0),
                               0.2F * hollow({0.045F, 0.54F}, {0.018F, 0.08F}, 0)});
  const float hair = smoothstep(0.0F, 0.04F, half.x - 0.85F * (at.y - 0.14F));
  return grey(0.02F + (1 - dark) * (1 - 0.85F * hair));
}

float radial(vec2 at) { return std::max(0.0F, 1 - 2 * glm::distance(at, vec2(0.5F))); }

}  // namespace

Canvas paint(Surface surface) {
  constexpr int small = side / 2;
  switch (surface) {
    case Surface::rock:
      return shaded(side, side, [](vec2 at) {
        return grey(0.72F + 0.3F * clouds(at, {6, 6}) + 0.14F * speck(at));
      });
    case Surface::masonry:
      return shaded(side, side, [](vec2 at) { return blocks(at, {3, 6}, 0.014F); });
    case Surface::paving:
      return shaded(side, side, [](vec2 at) { return blocks(at, {2, 3}, 0.013F); });
    case Surface::bark: return shaded(side, side, bark);
    case Surface::birch: return shaded(small, side, birch_bark);
    case Surface::foliage: return paint_foliage();
    case Surface::ground: return ground();
    case Surface::sky: return sky();
    case Surface::ghost:
      return shaded(side, side, [](vec2 at) {
        return at.x < 0.5F ? cloth({at.x * 2, at.y}) : face({at.x * 2 - 1, at.y});
      });
    case Surface::mist:
      return shaded(small, small, [](vec2 at) {
        return vec4(1, 1, 1, smoothstep(0.0F, 1.0F, radial(at)) * (0.7F + clouds(at, {4, 3})));
      });
    case Surface::glow:
      return shaded(small, small,
                    [](vec2 at) { return vec4(1, 1, 1, std::pow(radial(at), 2.5F)); });
    default:
      return shaded(small, small, [](vec2 at) { return grey(0.92F + 0.1F * clouds(at, {6, 6})); });
  }
}

}  // namespace wieven::viewer
