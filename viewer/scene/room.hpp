// A walled cell: floor or stairs, walls with doorways, ceiling, pillars and furnishings.
#pragma once

#include "core/level/level.hpp"
#include "viewer/art/mesh.hpp"

namespace wieven::viewer {

Model room_model(const Level& level, int cell);

/// The cells that could be seen from a place, looking any way, through doorways.
std::vector<int> rooms_in_sight(const Level& level, Place from, float reach);

}  // namespace wieven::viewer
