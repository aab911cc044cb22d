// The tiles, doors and locks of a layout, in world metres.
#pragma once

#include <string>
#include <vector>

#include "core/base/vec.hpp"
#include "core/graph/world.hpp"

namespace wieven {

struct Tile {
  int type = 0;  ///< Into TilePlan::type_names.
  Vec3 min;
  Vec3 max;
  bool main_path = false;
};

/// A doorway that joins two tiles.
struct Door {
  int from = 0;
  int to = 0;
  Vec3 sill;                     ///< The middle of the threshold.
  Facing facing = Facing::east;  ///< Out of `from`.
  float width = 0;
  float height = 0;
  int key = none;  ///< The kind of key that its lock spends.
};

/// A key that lies in a tile.
struct PlacedKey {
  int tile = 0;
  int key = 0;
};

struct TilePlan {
  std::vector<std::string> type_names;
  std::vector<std::string> key_names;
  std::vector<Tile> tiles;
  std::vector<Door> doors;
  std::vector<PlacedKey> keys;
};

}  // namespace wieven
