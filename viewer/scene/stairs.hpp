// A room's floor. Where the rules' floor slopes, it is cut into steps along its contours.
#pragma once

#include "core/level/level.hpp"
#include "viewer/art/mesh.hpp"

namespace wieven::viewer {

inline constexpr float stone_repeat = 2;  ///< Metres that a stone texture covers.

/// How many squares of about `size` span `metres`. A huge room gets larger ones.
int squares_across(float metres, float size);

void add_floor(Mesh& mesh, const Level& level, int cell, vec4 tint);

}  // namespace wieven::viewer
