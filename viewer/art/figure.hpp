// A Witte Wief's body: gown, veil, hair, face and arms, built afresh in each pose.
#pragma once

#include "sim/game/wief.hpp"
#include "viewer/art/mesh.hpp"

namespace wieven::viewer {

struct Pose {
  float lean = 0;  ///< Metres forward for each metre of height.
  float tilt = 0;  ///< The same, sideways, of the head.
  vec3 elbow{};    ///< The left one; x is ahead of her, y to her left.
  vec3 wrist{};
  float scream = 0;  ///< How far her mouth is open, 0 to 1.
  float stream = 0;  ///< How hard her cloth and hair blow back, 0 to 1.
  float flare = 0;   ///< How far they spread, 0 to 1.
  vec3 colour{};
  vec4 eyes{};  ///< Their colour and brightness.
};

const Pose& pose_of(WiefState state);
Pose between(const Pose& from, const Pose& to, float share);

/// Adds her to the ghost and glow surfaces, shaded as seen from `eye`.
void add_figure(Model& model, const Pose& pose, const mat4& placing, vec3 eye, float time,
                float opacity);

}  // namespace wieven::viewer
