// Things that stand in a level. Each is made at the origin, facing east.
#pragma once

#include <string_view>

#include "viewer/art/mesh.hpp"

namespace wieven::viewer {

/// A model with the lamps that belong to it.
struct Fixture {
  Model model;
  std::vector<Lamp> lamps;

  void add(const Fixture& other, const mat4& placing);
};

/// A mound with a ring of boulders and a capped doorway.
Fixture barrow_mound();
/// An open grave, flush with the floor.
Fixture barrow_grave();
/// A lantern-lit gate under a shaft of light.
Fixture exit_gate();
/// A ring of candles under a shaft of light `height` metres tall.
Fixture exit_shaft(float height);
/// On a wall, reaching out of it.
Fixture sconce();
/// Scenery by the name that a tile set gives it. An unknown name gets a crate.
Fixture prop_named(std::string_view name);

/// The colour of a kind of key, of its locks, and of both on the map.
vec3 key_colour(int kind);
Model key_model(int kind);
Model flask_model();
/// A barred gate across a doorway.
Model gate_model(float half_width, float height, int key);

/// A soft light that looks the same from every side.
void add_halo(Model& model, vec3 at, float radius, vec4 tint, float piercing = 0);

}  // namespace wieven::viewer
