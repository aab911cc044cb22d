// Placing the tiles: the cheap stage of generation, and all that statistics need.
#pragma once

#include <vector>

#include "core/tiles/site.hpp"

namespace wieven::tiling {

/// The stages of one attempt, in order. Where one fails, the next attempt starts afresh.
enum class Stage : std::uint8_t { start, injection, main_path, branches, loops, locks };
constexpr auto names_of(Stage) {
  return words("placing the start", "placing required tiles", "laying the main path",
               "growing branches", "closing loops", "placing locks and keys");
}

/// How often a path could not go on from one door of one type.
struct Impasse {
  int type = 0;
  int door = 0;
  int times = 0;
};

struct Placement {
  Failure failure = Failure::nothing;
  std::vector<Placed> tiles;  ///< The main path first. Empty after a failure.
  std::vector<Join> joins;
  TileCounts counts;
  std::array<int, count_of<Stage>> failures{};  ///< By stage: the attempts that ended there.
  int furthest = 0;                             ///< The most tiles that any main path reached.
  Impasse impasse;                              ///< The commonest, after a failure.
};

Placement place_tiles(const TileSet& set, Seed seed);

}  // namespace wieven::tiling
