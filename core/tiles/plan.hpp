// The tiles, doors and locks of a layout, in world metres.
#pragma once

#include <array>
#include <cstdint>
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
  int turns = 0;      ///< Quarter turns anticlockwise.
  int branch = none;  ///< Which branch it belongs to. Tiles that close a loop belong to none.
};

/// A doorway that joins two tiles.
struct Door {
  int from = 0;
  int to = 0;
  Vec3 sill;                     ///< The middle of the threshold.
  Facing facing = Facing::east;  ///< Out of `from`.
  float width = 0;
  float height = 0;
  int key = none;     ///< The kind of key that its lock spends.
  int from_door = 0;  ///< Among the doors of `from`'s type.
  int to_door = 0;
};

/// A key that lies in a tile.
struct PlacedKey {
  int tile = 0;
  int key = 0;
};

/// One shape of the bounds, seen from above.
struct Outline {
  Points corners;
  double low = 0;
  double high = 0;
  bool keep_out = false;
};

/// The rule that refused a placement. `socket`: the tile has no door that fits.
enum class Rejection : std::uint8_t { socket, tags, repeat, bounds, keep_out, overlap, padding };
constexpr auto names_of(Rejection) {
  return words("socket", "tags", "repeat", "bounds", "keep_out", "overlap", "padding");
}

struct Rejections {
  std::array<int, count_of<Rejection>> by_rule{};

  int& operator[](Rejection rule) { return by_rule[static_cast<int>(rule)]; }
  int operator[](Rejection rule) const { return by_rule[static_cast<int>(rule)]; }
};

/// What a generation made and what it took. The last three cover every attempt.
struct TileCounts {
  std::vector<int> by_type;
  int main_path = 0;
  int branches = 0;
  int dead_ends = 0;  ///< Tiles with one doorway, other than the start and the goal.
  int loops = 0;
  int locks = 0;
  int retries = 0;     ///< Fresh starts.
  int backtracks = 0;  ///< Tiles taken back.
  Rejections rejections;
};

struct TilePlan {
  std::vector<std::string> type_names;
  std::vector<std::string> key_names;
  std::vector<Tile> tiles;
  std::vector<Door> doors;
  std::vector<PlacedKey> keys;
  std::vector<Outline> bounds;
  TileCounts counts;
};

}  // namespace wieven
