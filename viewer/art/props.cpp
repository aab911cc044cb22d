#include "viewer/art/props.hpp"

#include "core/base/limits.hpp"
#include "core/level/forest.hpp"

namespace wieven::viewer {

namespace {

constexpr vec4 granite{0.56F, 0.57F, 0.55F, 1};
constexpr vec4 iron{0.25F, 0.24F, 0.25F, 1};
constexpr vec4 ivory{0.95F, 0.9F, 0.76F, 1};
constexpr vec4 timber{0.62F, 0.45F, 0.3F, 1};
constexpr vec4 pitch_black{0.02F, 0.02F, 0.03F, 1};
constexpr vec3 firelight{1.0F, 0.55F, 0.2F};
constexpr vec3 dawn{1.0F, 0.8F, 0.45F};
constexpr vec3 grave_light{0.3F, 0.7F, 0.8F};

/// Turned on a lathe: each point is a radius and a height.
void add_turned(Mesh& mesh, vec3 at, std::initializer_list<vec2> profile, vec4 tint,
                int sides = 8) {
  std::vector<Ring> rings;
  for (const vec2 point : profile) rings.push_back({at + up * point.y, point.x});
  mesh.tube(rings, sides, tint);
}

void add_flame(Fixture& fixture, vec3 at, float size) {
  add_halo(fixture.model, at, size * 9, {firelight, 0.3F});
  fixture.model[Surface::glow].billboard(at + up * size * 0.5F, {size, size * 2.2F},
                                         {1, 0.62F, 0.25F, 5});
}

void add_candle(Fixture& fixture, vec3 at, float height) {
  add_turned(fixture.model[Surface::rock], at,
             {{0.05F, 0}, {0.035F, height}, {0.001F, height + 0.01F}}, ivory, 5);
  add_flame(fixture, at + up * (height + 0.05F), 0.04F);
}

void add_shaft(Model& model, float radius, float height, float strength) {
  model[Surface::glow].billboard(up * height / 2.0F, {radius, height / 2}, {dawn, strength},
                                 {{0, 0.06F}, {1, 0.42F}}, {1, 0});
}

Fixture candles() {
  Fixture fixture{{}, {{up * 0.7F, firelight * 2.2F}}};
  for (int i = 0; i < 5; ++i)
    add_candle(fixture, compass(2.4F * i) * (0.08F + 0.06F * i), 0.5F - 0.08F * i);
  return fixture;
}

void add_bones(Mesh& mesh) {
  Random random = art_chance(3);
  for (int i = 0; i < 9; ++i) {
    const vec3 at = compass(2.4F * i) * 0.05F * (i + 1.0F) + up * 0.04F;
    const vec3 half = compass(random.between(0, full_turn)) * 0.2F;
    mesh.tube({{at - half, 0.035F},
               {at - half * 0.7F, 0.016F},
               {at + half * 0.7F, 0.016F},
               {at + half, 0.035F}},
              4, ivory);
  }
  mesh.ball({0, 0, 0.15F}, {0.12F, 0.1F, 0.11F}, ivory);
  mesh.box({0.07F, 0, 0.06F}, {0.04F, 0.05F, 0.04F}, ivory);
  for (const float side : {-0.04F, 0.04F})
    mesh.ball({0.1F, side, 0.15F}, vec3(0.028F), pitch_black, 6);
}

/// A hooded mourner on a plinth.
void add_statue(Mesh& mesh) {
  mesh.box({0, 0, 0.25F}, {0.4F, 0.4F, 0.25F}, granite);
  add_turned(mesh, {}, {{0.34F, 0.5F}, {0.25F, 1.2F}, {0.28F, 1.75F}, {0.13F, 1.95F}}, granite);
  mesh.ball({0.06F, 0, 2.05F}, {0.18F, 0.16F, 0.21F}, granite);
  mesh.ball({0.17F, 0, 2.02F}, {0.08F, 0.09F, 0.12F}, pitch_black);
  for (const float side : {-1.0F, 1.0F}) {
    mesh.tube({{{0, side * 0.24F, 1.75F}, 0.08F},
               {{0.16F, side * 0.27F, 1.38F}, 0.09F},
               {{0.34F, 0, 1.62F}, 0.04F}},
              5, granite);
  }
}

}  // namespace

void Fixture::add(const Fixture& other, const mat4& placing) {
  model.append(other.model, placing);
  for (const Lamp& lamp : other.lamps) lamps.push_back({placing * vec4(lamp.at, 1), lamp.colour});
}

void add_halo(Model& model, vec3 at, float radius, vec4 tint, float piercing) {
  model[Surface::glow].billboard(at, vec2(radius), tint * vec4(1, 1, 1, 2.2F), {}, {piercing, 0});
}

Fixture barrow_mound() {
  Fixture barrow{{}, {{{barrow_radius + 0.6F, 0, 0.9F}, grave_light * 1.6F}}};
  barrow.model[Surface::ground].ball({}, {barrow_radius, barrow_radius, 1.75F},
                                     {0.45F, 0.6F, 0.36F, 0}, 12);
  Mesh& rock = barrow.model[Surface::rock];
  constexpr int kerbs = 9;
  for (int i = 1; i < kerbs; ++i) {
    rock.ball(compass(full_turn * i / kerbs) * barrow_radius + up * 0.4F,
              {0.32F, 0.3F, 0.6F + 0.25F * (i % 3)}, granite, 6, 0.35F);
  }
  const float door = barrow_radius - 0.3F;
  for (const float side : {-0.75F, 0.75F})
    rock.ball({door, side, 0.7F}, {0.5F, 0.3F, 0.95F}, granite, 8, 0.3F);
  rock.ball({door - 0.2F, 0, 1.85F}, {1, 1.35F, 0.33F}, granite, 9, 0.3F);
  rock.box({door - 0.2F, 0, 0.8F}, {0.5F, 0.6F, 0.8F}, pitch_black);
  add_halo(barrow.model, {door + 0.6F, 0, 0.8F}, 1.1F, {grave_light, 0.2F});
  return barrow;
}

Fixture barrow_grave() {
  Fixture grave{{}, {{up * 0.5F, grave_light * 0.6F}}};
  Mesh& rock = grave.model[Surface::rock];
  rock.box({}, {0.48F, 0.95F, 0.05F}, granite);
  rock.box({}, {0.36F, 0.82F, 0.06F}, pitch_black);
  Mesh lid;
  lid.box({0, 0.45F, 0.1F}, {0.42F, 0.55F, 0.04F}, granite);
  lid.box({0, 0.45F, 0.14F}, {0.04F, 0.4F, 0.015F}, iron);
  lid.box({0, 0.6F, 0.14F}, {0.22F, 0.04F, 0.015F}, iron);
  rock.append(lid, standing({}, 0.25F));
  add_halo(grave.model, {0, -0.4F, 0.3F}, 0.7F, {grave_light, 0.14F});
  return grave;
}

Fixture exit_gate() {
  Fixture gate{{}, {{{-1.5F, 0, 3}, dawn * 22.0F}}};
  Mesh& stone = gate.model[Surface::masonry];
  constexpr float span = 2.1F;
  constexpr float spring = 3.2F;
  std::vector<Ring> arch;
  for (int i = 0; i <= 10; ++i) {
    const vec3 round = compass(full_turn * i / 20);
    arch.push_back({{0, round.x * span, spring + round.y * span * 1.1F}, 0.36F});
  }
  stone.tube(arch, 6, ivory, {1, 0.5F});
  stone.box({0, 0, 6.4F}, {0.09F, 0.09F, 0.75F}, ivory);
  stone.box({0, 0, 6.65F}, {0.08F, 0.42F, 0.09F}, ivory);
  for (const float side : {-span, span}) {
    stone.box({0, side, spring / 2}, {0.38F, 0.38F, spring / 2}, ivory);
    stone.box({0, side, spring}, {0.48F, 0.48F, 0.12F}, ivory);
    gate.add(sconce(), standing({-0.38F, side, 0}, full_turn / 2));
    add_halo(gate.model, {-0.7F, side, 2.3F}, 1.6F, {firelight, 0.25F}, 0.7F);
  }
  add_shaft(gate.model, 5, 45, 0.8F);
  return gate;
}

Fixture exit_shaft(float height) {
  Fixture shaft{{}, {{up * 2.0F, dawn * 12.0F}}};
  constexpr int count = 10;
  for (int i = 0; i < count; ++i) add_candle(shaft, compass(full_turn * i / count) * 1.5F, 0.3F);
  add_turned(shaft.model[Surface::rock], {}, {{1.3F, 0}, {1.25F, 0.06F}, {0.001F, 0.07F}}, ivory,
             16);
  Mesh& ladder = shaft.model[Surface::bark];
  for (const float side : {-0.3F, 0.3F})
    ladder.box({0, side, height / 2}, {0.03F, 0.03F, height / 2}, timber);
  constexpr float rung = 0.35F;
  for (int i = 1; i * rung < height; ++i) ladder.box(up * (i * rung), {0.02F, 0.3F, 0.02F}, timber);
  shaft.model[Surface::glow].card(up * (height - 0.5F), {2, 0, 0}, {0, 2, 0}, {dawn, 5});
  add_shaft(shaft.model, 2.6F, height, 0.9F);
  return shaft;
}

Fixture sconce() {
  const vec3 bowl{0.25F, 0, 2.15F};
  Fixture fixture{{}, {{bowl + vec3(0.3F, 0, 0.2F), firelight * 3.0F}}};
  Mesh& metal = fixture.model[Surface::rock];
  metal.tube({{{0, 0, 1.75F}, 0.025F}, {{0.2F, 0, 1.85F}, 0.02F}, {bowl, 0.025F}}, 4, iron);
  add_turned(metal, bowl, {{0.03F, -0.1F}, {0.11F, 0.04F}}, iron, 6);
  add_flame(fixture, bowl + up * 0.12F, 0.1F);
  return fixture;
}

Fixture prop_named(std::string_view name) {
  if (name == "candles") return candles();
  Fixture fixture;
  Mesh& rock = fixture.model[Surface::rock];
  if (name == "bones" || name == "skulls") {
    add_bones(rock);
  } else if (name == "statue") {
    add_statue(rock);
  } else if (name == "urn") {
    add_turned(rock, {},
               {{0.16F, 0},
                {0.12F, 0.08F},
                {0.28F, 0.4F},
                {0.29F, 0.58F},
                {0.12F, 0.78F},
                {0.18F, 0.88F},
                {0.001F, 0.89F}},
               timber, 10);
  } else if (name == "coffin" || name == "altar") {
    rock.box({0, 0, 0.35F}, {0.4F, 1, 0.35F}, granite);
    rock.box({0, 0, 0.75F}, {0.47F, 1.08F, 0.06F}, granite);
    rock.ball({0, -0.1F, 0.83F}, {0.24F, 0.75F, 0.15F}, ivory);
    rock.ball({0, 0.75F, 0.9F}, vec3(0.13F), ivory);
  } else if (name == "rubble") {
    for (int i = 0; i < 10; ++i) {
      rock.ball({0.15F * (i % 3), 0.9F * std::sin(2.4F * i) * (1 - 0.08F * i), 0.1F + 0.08F * i},
                vec3(0.32F - 0.012F * i), granite, 6, 0.5F);
    }
  } else {
    fixture.model[Surface::bark].box(up * 0.3F, vec3(0.3F), timber);
  }
  return fixture;
}

vec3 key_colour(int kind) {
  constexpr std::array<vec3, limits::key_kinds> colours{
      vec3{1, 0.72F, 0.15F}, {0.25F, 0.6F, 1},    {0.3F, 0.9F, 0.35F}, {0.85F, 0.35F, 1},
      {1, 0.3F, 0.25F},      {0.2F, 0.9F, 0.85F}, {1, 0.55F, 0.75F},   {0.9F, 0.9F, 0.9F}};
  return colours[kind % limits::key_kinds];
}

Model key_model(int kind) {
  Model key;
  const vec4 metal{key_colour(kind), 1};
  std::vector<Ring> bow;
  for (int i = 0; i <= 10; ++i) {
    const vec3 round = compass(full_turn * i / 10) * 0.1F;
    bow.push_back({{0, round.x, 0.2F + round.y}, 0.022F});
  }
  Mesh& mesh = key[Surface::rock];
  mesh.tube(bow, 5, metal);
  mesh.box({0, 0, -0.1F}, {0.018F, 0.018F, 0.2F}, metal);
  for (const float z : {-0.27F, -0.18F}) mesh.box({0, 0.06F, z}, {0.012F, 0.06F, 0.022F}, metal);
  for (Vertex& vertex : mesh.vertices) vertex.glow = vec3(2);
  add_halo(key, {}, 0.75F, {key_colour(kind), 0.16F});
  return key;
}

Model flask_model() {
  Model flask;
  constexpr vec3 cordial{1, 0.18F, 0.2F};
  Mesh& mesh = flask[Surface::rock];
  add_turned(mesh, {},
             {{0.001F, -0.16F}, {0.11F, -0.14F}, {0.13F, -0.03F}, {0.04F, 0.08F}, {0.04F, 0.17F}},
             {cordial, 1});
  add_turned(mesh, {}, {{0.05F, 0.17F}, {0.05F, 0.22F}, {0.001F, 0.23F}}, ivory);
  for (Vertex& vertex : mesh.vertices) vertex.glow = vec3(1);
  add_halo(flask, {}, 0.55F, {cordial, 0.16F});
  return flask;
}

Model gate_model(float half_width, float height, int key) {
  Model gate;
  Mesh& mesh = gate[Surface::rock];
  const int bars = static_cast<int>(half_width / 0.1F) + 1;
  for (int i = 0; i <= bars; ++i) {
    mesh.box({0, half_width * (2.0F * i / bars - 1), height / 2}, {0.022F, 0.022F, height / 2},
             iron * 1.6F);
  }
  for (const float share : {0.12F, 0.5F, 0.88F})
    mesh.box(up * height * share, {0.035F, half_width, 0.04F}, iron * 1.6F);
  const vec3 lock = up * 1.25F;
  mesh.box(lock, {0.07F, 0.19F, 0.22F}, {key_colour(key), 1});
  mesh.box(lock + up * 0.04F, {0.08F, 0.045F, 0.045F}, pitch_black);
  mesh.box(lock - up * 0.05F, {0.08F, 0.02F, 0.07F}, pitch_black);
  for (Vertex& vertex : mesh.vertices) vertex.glow = vec3(0.3F);
  add_halo(gate, lock, 0.7F, {key_colour(key), 0.14F});
  return gate;
}

}  // namespace wieven::viewer
