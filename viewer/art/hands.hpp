// What the player holds. It is made in the eye's own space: x right, y up, and -z ahead.
#pragma once

#include "viewer/art/mesh.hpp"

namespace wieven::viewer {

/// The right hand round the flashlight. `lowered` is 0 in use and 1 out of view; `kick` is its
/// recoil, and `lens` the light at its rim.
void add_flashlight(Model& model, vec2 sway, float lowered, float kick, vec3 lens);

/// Both hands on the map. At any `raised` from 0 to 1, all of it is below the middle of the view.
void add_map(Model& model, vec2 sway, float raised);

}  // namespace wieven::viewer
