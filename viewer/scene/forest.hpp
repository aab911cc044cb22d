// An open cell, drawn a square patch at a time.
#pragma once

#include "core/level/level.hpp"
#include "viewer/art/mesh.hpp"

namespace wieven::viewer {

inline constexpr float patch_size = 10;  ///< Metres.

/// The ground and all that stands on it, north-east of `corner`. It is the same every time.
Model forest_patch(const Level& level, Place corner);

/// Stars and clouds, on a dome round the eye. Its shader adds the moon.
Model night_sky();

}  // namespace wieven::viewer
