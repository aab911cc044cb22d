// Builds the rooms of a tile layout.
#pragma once

#include "core/level/level.hpp"
#include "core/tiles/tile_set.hpp"

namespace wieven {

/// Fills all of `level` but its index from `level.layout`, which `set` generated. Cell i and
/// section i are tile i. Throws GenerationError if the layout is a failure.
void build_rooms(const TileSet& set, Level& level);

}  // namespace wieven
