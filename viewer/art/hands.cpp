#include "viewer/art/hands.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace wieven::viewer {

namespace {

constexpr vec4 skin{0.88F, 0.7F, 0.6F, 1};
constexpr vec4 nail{1, 0.84F, 0.78F, 1};
constexpr vec4 coat{0.24F, 0.29F, 0.25F, 1};
constexpr vec4 steel{0.36F, 0.38F, 0.42F, 1};
constexpr vec4 brass{0.85F, 0.68F, 0.34F, 1};
constexpr vec2 paper_half{0.275F, 0.1375F};

/// A digit through its joints, with swollen knuckles and a round tip.
void add_digit(Mesh& mesh, std::initializer_list<vec3> joints, float radius) {
  std::vector<Ring> rings;
  for (const vec3 joint : joints) {
    if (!rings.empty()) rings.push_back({glm::mix(rings.back().at, joint, 0.5F), radius * 0.97F});
    rings.push_back({joint, radius});
    radius *= 0.91F;
  }
  mesh.tube(rings, 10, skin);
  mesh.ball(rings.front().at, vec3(rings.front().radius * 1.08F), skin);
  mesh.ball(rings.back().at, vec3(rings.back().radius), skin);
}

void add_forearm(Mesh& mesh, vec3 palm, vec3 back) {
  mesh.tube({{palm, 0.032F}, {palm + back * 0.05F, 0.025F}, {palm + back * 0.09F, 0.028F}}, 10,
            skin);
  mesh.tube({{palm + back * 0.07F, 0.026F},
             {palm + back * 0.072F, 0.037F},
             {palm + back * 0.1F, 0.038F},
             {palm + back * 0.105F, 0.043F},
             {palm + back * 0.3F, 0.052F}},
            10, coat, {3, 12});
}

/// The right hand at the paper's edge, which is the y axis: thumb in front, fingers behind.
Mesh pinching_hand() {
  Mesh hand;
  const vec3 palm{0.045F, -0.025F, 0};
  hand.ball(palm, {0.036F, 0.05F, 0.02F}, skin, 12);
  add_forearm(hand, palm - vec3(0, 0.012F, 0), glm::normalize(vec3(0.5F, -0.8F, 0.3F)));
  for (int i = 0; i < 4; ++i) {
    const vec3 fan = vec3(0.0135F, 0.006F, -0.012F) * (1.0F * i);
    add_digit(hand,
              {vec3(0.036F, 0.004F, 0) + fan * vec3(0.9F, -0.6F, 1),
               vec3(0.026F, 0.056F, -0.006F) + fan * vec3(1.3F, 0.5F, 1),
               vec3(0.004F, 0.076F, -0.022F) + fan * vec3(1.1F, 2, 1),
               vec3(-0.022F, 0.08F, -0.03F) + fan * vec3(0.6F, 2.7F, 1)},
              0.0108F);
  }
  hand.ball({0.034F, -0.036F, 0.006F}, {0.028F, 0.034F, 0.02F}, skin, 14);
  const vec3 tip{-0.03F, 0.014F, 0.016F};
  add_digit(hand, {{0.028F, -0.036F, 0.009F}, {-0.002F, -0.015F, 0.022F}, tip}, 0.0155F);
  hand.ball(tip + vec3(0.001F, 0, 0.0105F), {0.008F, 0.008F, 0.004F}, nail);
  return hand;
}

/// The flashlight points along -z, with the fist round its barrel.
Mesh flashlight_hand(vec3 lens) {
  Mesh hand;
  const auto barrel = [&](std::initializer_list<vec2> profile, vec4 tint) {
    std::vector<Ring> rings;
    for (const vec2 point : profile) rings.push_back({{0, 0, point.y}, point.x});
    hand.tube(rings, 14, tint);
  };
  barrel({{0.001F, 0.072F},
          {0.019F, 0.07F},
          {0.02F, 0.06F},
          {0.02F, -0.085F},
          {0.022F, -0.09F},
          {0.034F, -0.125F},
          {0.035F, -0.15F}},
         steel);
  barrel({{0.02F, -0.068F}, {0.023F, -0.07F}, {0.023F, -0.08F}}, brass);
  barrel({{0.035F, -0.142F}, {0.038F, -0.144F}, {0.038F, -0.158F}}, brass);
  const std::size_t first = hand.vertices.size();
  barrel({{0.037F, -0.158F}, {0.04F, -0.16F}, {0.04F, -0.168F}}, vec4(1));
  for (std::size_t i = first; i < hand.vertices.size(); ++i) hand.vertices[i].glow = lens;

  const vec3 palm{0.027F, -0.006F, 0.022F};
  hand.ball(palm, {0.022F, 0.036F, 0.052F}, skin, 12);
  add_forearm(hand, palm + vec3(0, -0.006F, 0.025F), glm::normalize(vec3(0.35F, -0.45F, 0.8F)));
  for (int i = 0; i < 4; ++i) {
    const float z = -0.04F + 0.021F * i;
    add_digit(hand,
              {{0.028F, -0.02F, z + 0.012F},
               {-0.004F, -0.033F, z},
               {-0.028F, -0.014F, z},
               {-0.026F, 0.008F, z + 0.003F}},
              0.0118F);
  }
  const vec3 tip{0, 0.028F, -0.042F};
  add_digit(hand, {{0.022F, 0.018F, 0.035F}, {0.008F, 0.033F, -0.008F}, tip}, 0.014F);
  hand.ball(tip + vec3(0, 0.009F, 0), {0.007F, 0.004F, 0.009F}, nail);
  return hand;
}

mat4 held_at(vec3 at, float yaw, float pitch) {
  return glm::rotate(glm::rotate(glm::translate(mat4(1), at), yaw, {0, 1, 0}), pitch, {1, 0, 0});
}

}  // namespace

void add_flashlight(Model& model, vec2 sway, float lowered, float kick, vec3 lens) {
  const vec3 at{0.25F + sway.x, -0.215F + sway.y - 0.25F * lowered, -0.5F + 0.035F * kick};
  model[Surface::hand].append(flashlight_hand(lens),
                              held_at(at, 0.22F, 0.14F + 0.2F * kick - 0.6F * lowered));
}

void add_map(Model& model, vec2 sway, float raised) {
  const float down = 1 - glm::smoothstep(0.0F, 1.0F, raised);
  const mat4 placing =
      held_at({sway.x * 0.4F, -0.144F - std::abs(sway.y) * 0.4F - 0.25F * down, -0.512F}, 0,
              -0.1F - 0.9F * down);
  Mesh paper;
  constexpr int panels = 4;
  for (int panel = 0; panel < panels; ++panel) {
    paper.sheet(2, 4, [&](float u, float v) {
      const float across = (panel + u) / panels;
      const float crease = panel % 2 == 0 ? u : 1 - u;
      return Vertex{vec3((vec2(across, v) * 2.0F - 1.0F) * paper_half,
                         -0.011F * crease - 0.004F * std::sin(v * full_turn / 2)),
                    up,
                    {across, 1 - v},
                    vec4(1),
                    vec3(0.3F, 0.27F, 0.2F)};
    });
  }
  model[Surface::paper].append(paper, placing);
  static const Mesh hand = pinching_hand();
  for (const float side : {-1.0F, 1.0F}) {
    const mat4 edge = glm::translate(placing, {side * paper_half.x, -0.02F, 0});
    model[Surface::hand].append(hand, glm::scale(edge, {side * 1.1F, 1.1F, 1.1F}));
  }
}

}  // namespace wieven::viewer
