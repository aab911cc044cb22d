// Closes loops on purpose: a chain of tiles is steered from one spare door to another.
//
// Blind search would rarely land on a door to the millimetre. So the tile set keeps a table of the
// fewest tiles that span each way in which two doors can lie, and the search takes only steps from
// which the table says that the rest can be done.
#pragma once

#include "core/tiles/tile_set.hpp"

namespace wieven::tiling {

class Site;

Spans measure_spans(const TileSet& set);

/// Leads a loop from one of the spare doors of `tile`, with new tiles from `pool`.
bool close_loop(Site& site, int tile, const Pool& pool);

/// Joins spare doors that happen to meet, each pair with `flow.join_chance`.
void join_by_chance(Site& site);

}  // namespace wieven::tiling
