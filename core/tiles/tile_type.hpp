// One kind of tile: a box with doors, and what stands in it.
#pragma once

#include <bit>
#include <optional>
#include <string>
#include <vector>

#include "core/graph/world.hpp"
#include "core/parameters/reader.hpp"
#include "core/tiles/box.hpp"

namespace wieven::tiling {

/// Bit i stands for a type's door i.
using Doors = std::uint32_t;
inline constexpr std::size_t most_doors = 32;
constexpr Doors only(int door) { return Doors{1} << door; }

/// The first of `doors`, which is then removed from them.
constexpr int take_first(Doors& doors) {
  const int door = std::countr_zero(doors);
  doors &= doors - 1;
  return door;
}

enum class Repeat : std::uint8_t { allow, not_immediately, once, max_in_row, max_total };
constexpr auto names_of(Repeat) {
  return words("allow", "not_immediately", "once", "max_in_row", "max_total");
}

enum class DoorUse : std::uint8_t { any, entrance, exit };
constexpr auto names_of(DoorUse) { return words("any", "entrance", "exit"); }

struct DoorType {
  Triple at{};
  Facing facing = Facing::east;
  std::string socket;
  float width = 0;
  float height = 0;
  DoorUse use = DoorUse::any;
  std::string blocker;
  std::string frame;
};

/// A door as placement sees it.
struct Gate {
  Mm3 at;
  Facing facing = Facing::east;
  int socket = 0;
};

/// A type after some quarter turns, with its lowest south-west corner at the origin.
struct Pose {
  Mm3 size;
  std::vector<Gate> gates;
};

struct Pillar {
  Point at;
  double radius = 0;
};

/// A place where a prop or a health pickup may stand.
struct Furnishing {
  std::string name;
  Point at;
  float chance = 1;
  int rule = none;  ///< The `[[props]]` entry that counts it across the level.
};

/// A point of the tree of straight walks inside a tile. Point 0 is the root, or hub.
struct Stop {
  Point at;
  int toward_hub = none;
};

struct Interior {
  std::vector<Stop> stops;
  std::vector<int> door_stops;
  std::vector<int> pickup_stops;
};

struct TileType {
  std::string id;
  Triple size{};
  Texts tags;
  float weight = 1;
  float main_weight = 1;
  float branch_weight = 1;
  std::vector<double> depth_curve;
  bool rotate = true;
  Repeat repeat = Repeat::allow;
  int limit = 1;
  bool holds_keys = true;
  Mood mood;
  std::vector<DoorType> doors;
  std::vector<Pillar> pillars;
  Points barrows;
  std::vector<Furnishing> pickups;
  std::vector<Furnishing> props;
  IntRange prop_count;

  // Worked out from the above.
  std::array<Pose, 4> poses;
  Doors ways_in = 0;
  Doors ways_out = 0;   ///< For branches and loops.
  Doors main_ways = 0;  ///< For the main path.
  int most_in_row = 0;
  int most_in_all = 0;
  Interior interior;

  /// Whether a path that enters by `entry` can go on.
  bool leads_on(int entry, bool main_path) const {
    return ((main_path ? main_ways : ways_out) & ~only(entry)) != 0;
  }
  /// The turns that bring its door `entry` up against a door that faces `from`, if it may turn so.
  std::optional<int> turns_to_meet(int entry, Facing from) const {
    const int turns = turns_between(poses[0].gates[entry].facing, opposite(from));
    if (turns != 0 && !rotate) return {};
    return turns;
  }
  /// Its weight at `depth`, from 0 to 1 along the main path or a branch.
  float weight_at(float depth, bool main_path) const;
  /// Where one of its own points lies after `turns`, from the new south-west corner.
  Point turned_point(Point p, int turns) const;
};

/// Reads one `[[tiles]]`. Socket names that are new are added to `sockets`.
TileType read_tile_type(const Reader& item, Texts& sockets);

/// Lays out the walks inside a tile, and reports doors and pickups that pillars shut off.
Interior plan_interior(const TileType& type, const Reader& item);

}  // namespace wieven::tiling
