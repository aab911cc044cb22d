#include "viewer/art/trees.hpp"

#include "viewer/art/textures.hpp"

namespace wieven::viewer {

namespace {

constexpr vec3 oak_bark{0.62F, 0.54F, 0.45F};
constexpr vec3 pine_bark{0.66F, 0.47F, 0.36F};
constexpr vec3 dead_wood{0.66F, 0.66F, 0.64F};
constexpr vec3 birch_bark{0.86F, 0.86F, 0.82F};
constexpr vec3 leaf_green{0.36F, 0.48F, 0.27F};
constexpr vec3 needle_green{0.2F, 0.34F, 0.26F};
constexpr vec3 withered{0.62F, 0.45F, 0.24F};

vec3 any_way(Random& random) { return compass(random.between(0, full_turn)); }

/// A picture of a plant that grows from `root` along `growth`, and sways at its tip.
void add_spray(Model& model, Plant plant, vec3 root, vec3 growth, vec3 across, vec3 colour,
               float droop = 0) {
  const Frame frame = frame_of(plant);
  const vec2 widths = widths_of(plant);
  Mesh& mesh = model[Surface::foliage];
  const std::size_t first = mesh.vertices.size();
  mesh.sheet(1, droop > 0 ? 2 : 1, [&](float u, float v) {
    const float aside = (2 * u - 1) * glm::mix(widths.x, widths.y, v);
    return Vertex{root + growth * v + across * aside - up * droop * v * v, up,
                  frame.at(0.5F + aside / 2, 1 - v), vec4(colour * (0.6F + 0.4F * v), v)};
  });
  for (std::size_t i = first; i < mesh.vertices.size(); ++i) mesh.vertices[i].normal = up;
}

void add_crossed(Model& model, Plant plant, vec3 root, vec2 size, vec3 colour, Random& random) {
  const vec3 across = any_way(random) * size.x;
  add_spray(model, plant, root, up * size.y, across, colour);
  add_spray(model, plant, root, up * size.y, glm::cross(up, across), colour);
}

/// Flared at the roots, straight to above head height, then crooked.
std::vector<Ring> stem(Circle trunk, float height, float crook, Random& random) {
  const vec3 foot = lifted(trunk.at);
  const float r = trunk.radius;
  std::vector<Ring> rings{
      {foot - up * 0.1F, r * 1.55F}, {foot + up * 0.55F, r * 1.1F}, {foot + up * 2.0F, r * 0.96F}};
  vec3 at = rings.back().at;
  for (const float taper : {0.84F, 0.62F, 0.12F}) {
    at += up * (height - 2) / 3.0F + any_way(random) * crook;
    rings.push_back({at, r * taper});
  }
  return rings;
}

/// The middle of a stem at a height.
vec3 on_stem(const std::vector<Ring>& rings, float height) {
  std::size_t i = 1;
  while (i + 1 < rings.size() && rings[i].at.z < height) ++i;
  const vec3 below = rings[i - 1].at;
  return glm::mix(below, rings[i].at, (height - below.z) / (rings[i].at.z - below.z));
}

struct Broadleaf {
  Surface wood;
  vec3 bark;
  Plant leaves;
  vec3 colour;
  float height;
  float crook;
  int limbs;
  float spread;
};

void add_broadleaf(Model& model, Circle trunk, const Broadleaf& kind, Random& random) {
  const float height = kind.height * random.between(0.8F, 1.25F);
  const vec4 bark{kind.bark * random.between(0.8F, 1.1F), 1};
  const std::vector<Ring> rings = stem(trunk, height, kind.crook, random);
  model[kind.wood].tube(rings, 7, bark, {2, 0.45F});
  const float twist = random.between(0, full_turn);
  for (int i = 0; i < kind.limbs; ++i) {
    const vec3 out = compass(twist + 2.4F * i);
    vec3 at = on_stem(rings, glm::mix(2.7F, height * 0.8F, 1.0F * i / kind.limbs));
    const float reach = kind.spread * random.between(0.25F, 0.42F);
    std::vector<Ring> limb;
    for (const float taper : {0.45F, 0.3F, 0.18F, 0.04F}) {
      if (!limb.empty()) {
        const vec3 kink = any_way(random) * 0.45F;
        at += (out + kink + up * random.between(0, 1)) * reach;
      }
      limb.push_back({at, trunk.radius * taper});
    }
    model[kind.wood].tube(limb, 4, bark, {1, 0.45F});
    add_spray(model, kind.leaves, limb[1].at, (out + up * random.between(0.3F, 1)) * reach * 2.8F,
              (glm::cross(up, out) + up * random.between(-0.6F, 0.6F)) * reach * 1.7F, kind.colour);
  }
  add_crossed(model, kind.leaves, on_stem(rings, height * 0.8F), {kind.spread * 0.5F, kind.spread},
              kind.colour, random);
}

void add_pine(Model& model, Circle trunk, Random& random) {
  const float height = random.between(10, 15);
  const std::vector<Ring> rings = stem(trunk, height, 0.12F, random);
  model[Surface::bark].tube(rings, 7, {pine_bark, 1}, {2, 0.3F});
  constexpr int boughs = 20;
  const float lowest = random.between(3.6F, 5.5F);
  for (int i = 0; i < boughs; ++i) {
    const float share = 1.0F * i / boughs;
    const vec3 out = compass(2.4F * i + lowest);
    const float reach = glm::mix(3.3F, 1.0F, share) * random.between(0.8F, 1.1F);
    add_spray(model, Plant::pine, on_stem(rings, glm::mix(lowest, height, share)), out * reach,
              (glm::cross(up, out) + up * random.between(-0.7F, 0.7F)) * reach * 0.42F,
              needle_green, reach * 0.45F);
  }
}

vec3 undergrowth_colour(Random& random) {
  const float season = random.share();
  return glm::mix(leaf_green, withered, season * season * season) * random.between(0.8F, 1.25F);
}

}  // namespace

void add_tree(Model& model, Circle trunk, Random& random) {
  constexpr Broadleaf oak{Surface::bark, oak_bark, Plant::oak, leaf_green, 9, 0.6F, 5, 4.2F};
  constexpr Broadleaf dead{Surface::bark, dead_wood, Plant::twigs, dead_wood, 7, 0.8F, 5, 3.4F};
  constexpr Broadleaf birch{Surface::birch, birch_bark, Plant::birch, withered, 11, 0.35F, 4, 3};
  constexpr float thickest_birch = 0.27F;
  constexpr float stand_size = 30;  // Metres across a stand of pines.
  const bool among_pines = noise(vec2(lifted(trunk.at)) / stand_size) > 0;
  if (random.chance(0.17F)) return add_broadleaf(model, trunk, dead, random);
  if (random.chance(among_pines ? 0.7F : 0.1F)) return add_pine(model, trunk, random);
  add_broadleaf(model, trunk, trunk.radius < thickest_birch ? birch : oak, random);
}

void add_herb(Model& model, vec3 at, Random& random) {
  const vec3 colour = undergrowth_colour(random);
  const float size = random.between(0.5F, 0.85F);
  if (random.coin())
    return add_crossed(model, Plant::grass, at, {size * 0.7F, size * 0.75F}, colour * 1.3F, random);
  constexpr int fronds = 5;
  for (int i = 0; i < fronds; ++i) {
    const vec3 out = compass(full_turn * (i + random.share()) / fronds);
    add_spray(model, Plant::fern, at, (out * 0.9F + up * 1.6F) * size,
              glm::cross(up, out) * size * 0.5F, colour * 1.15F, size * 0.85F);
  }
}

void add_shrub(Model& model, vec3 at, Random& random) {
  const Plant plant =
      std::array{Plant::bramble, Plant::thicket, Plant::thicket, Plant::twigs}[random.below(4)];
  const float height = random.between(1.0F, 1.55F);
  add_crossed(model, plant, at - up * 0.15F, {height * 0.8F, height}, undergrowth_colour(random),
              random);
}

void add_sapling(Model& model, vec3 at, Random& random) {
  const float radius = random.between(0.05F, 0.1F);
  const float height = random.between(5, 9);
  const std::vector<Ring> rings = stem({plan_of(at), radius}, height, 0.3F, random);
  const bool pale = random.chance(0.35F);
  model[pale ? Surface::birch : Surface::bark].tube(rings, 4, {pale ? birch_bark : oak_bark, 1},
                                                    {1, 0.6F});
  add_spray(model, Plant::twigs, on_stem(rings, height * 0.55F), up * height * 0.5F,
            any_way(random) * 1.6F, dead_wood);
}

}  // namespace wieven::viewer
