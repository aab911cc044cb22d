// The one Level: everything that the game, the plots and the viewer need, as flat arrays.
//
// Space is cells joined by portals. A forest is one open cell, in which the player keeps to the
// strips of trodden ground; a tile is a walled cell. A position is (cell, x, y), so floors stack.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/base/vec.hpp"
#include "core/graph/layout.hpp"

namespace wieven {

struct Place {
  int cell = 0;
  Vec2 at;
};

/// Bit i is set once lock i has been opened.
using OpenLocks = std::uint64_t;

/// A stretch of an array.
struct Slice {
  int first = 0;
  int count = 0;

  template <class T>
  std::span<const T> of(const std::vector<T>& all) const {
    return {all.data() + first, static_cast<std::size_t>(count)};
  }
};

struct Cell {
  Vec3 min;
  Vec3 max;
  bool walled = false;  ///< Walls and a ceiling all round. Otherwise only its strips can be walked.
  int style = 0;        ///< Cells of one style look alike; for a tile, its type.
  Slice portals;
  Slice obstacles;
};

/// One side of a doorway, in the wall of `cell`.
struct Portal {
  int cell = 0;
  int beyond = 0;
  Vec3 sill;
  Facing facing = Facing::east;  ///< Out of `cell`.
  float half_width = 0;
  float height = 0;
  int lock = none;  ///< Both sides name the same lock.

  bool open(OpenLocks opened) const { return lock == none || ((opened >> lock) & 1) != 0; }
};

/// A point of the walking network. Neighbouring spots are joined by a strip with nothing in the
/// way.
struct Spot {
  Place place;
  int section = 0;
  int area = none;      ///< Of layout.world.
  float progress = 0;   ///< 0 to 1 along the walk that solves the level; off it, that of the fork.
  bool astray = false;  ///< Not on that walk, nor on a loop.
};

/// Ground within `radius` of the line between two spots. A clearing has one spot at both ends.
struct Strip {
  int from = 0;
  int to = 0;
  float radius = 0;
  int portal = none;  ///< Either side of the doorway that it passes through.
};

/// A part of the level that is enabled and dropped as one: a leg of the route, or a tile.
struct Section {
  Vec3 min;  ///< With `max`, the box round its ground.
  Vec3 max;
  int entrance = 0;  ///< The spot where a walk through it begins.
};

struct Barrow {
  Place place;
  int section = 0;
};

enum class PickupKind : std::uint8_t { key, health };
constexpr auto names_of(PickupKind) { return words("key", "health"); }

struct Pickup {
  int spot = 0;
  PickupKind kind = PickupKind::key;
  int key = none;  ///< Its kind, for a key.
};

/// Scenery that no rule reads.
struct Prop {
  Place place;
  std::string name;
  Facing facing = Facing::east;  ///< Out through its door, or where its tile's east has turned to.
};

/// A step from a spot to a neighbour.
struct Way {
  int to = 0;
  int lock = none;
  float length = 0;
  bool on_loop = false;  ///< Its far end can also be reached some other way.
};

/// Square buckets over a cell.
struct Grid {
  Vec2 origin;
  float per_metre = 0;
  int columns = 1;
  int rows = 1;
  int first = 0;  ///< Its first bucket among those of all cells.

  int column(float x) const { return bucket((x - origin.x) * per_metre, columns); }
  int row(float y) const { return bucket((y - origin.y) * per_metre, rows); }
  int at(int row_index, int column_index) const {
    return first + row_index * columns + column_index;
  }

 private:
  static int bucket(float offset, int count) {
    return std::clamp(static_cast<int>(offset), 0, count - 1);
  }
};

/// A strip as the walking code wants it.
struct Ground {
  Vec2 from;
  Vec2 along;
  float per_length_squared = 0;
  float radius = 0;
  int from_spot = 0;
  int to_spot = 0;
};

/// What `index_level` works out from the rest of a Level. It is never stored.
struct LevelIndex {
  std::vector<Grid> obstacle_grids;  ///< By cell.
  std::vector<int> obstacle_starts;  ///< By bucket, with one more after each cell.
  /// Obstacles by bucket of their centres. Each cell's are followed by harmless padding, so that
  /// vector code may read past the end of a bucket.
  std::vector<float> obstacle_x, obstacle_y, obstacle_radius;
  float largest_obstacle = 0;

  std::vector<Grid> ground_grids;
  std::vector<int> ground_starts;
  std::vector<Ground> ground;  ///< By bucket; a strip is in every bucket that it comes near.

  std::vector<Slice> spot_ways;
  std::vector<Way> ways;
  std::vector<int>
      toward_exit;             ///< By spot: the next on the shortest walk out, were nothing locked.
  std::vector<float> to_exit;  ///< By spot: that walk's length.
  std::vector<int> pickup_at;  ///< By spot.

  std::vector<Slice> section_nearby;
  std::vector<int> nearby;  ///< The sections enabled while the player is in one, in rising order.
  std::vector<Slice> section_barrows;
};

struct Level {
  Layout layout;
  std::vector<Cell> cells;
  std::vector<Portal> portals;    ///< By cell.
  std::vector<Circle> obstacles;  ///< Trees in an open cell, pillars in a walled one; by cell.
  std::vector<Spot> spots;
  std::vector<Strip> strips;
  std::vector<Section> sections;
  std::vector<Barrow> barrows;  ///< By section.
  std::vector<Pickup> pickups;  ///< At most one on a spot.
  std::vector<Prop> props;
  std::vector<int> lock_keys;  ///< By lock: the kind of key that it spends.
  int start = 0;               ///< A spot.
  int exit = 0;                ///< A spot.
  float solution_length = 0;   ///< Metres from start to exit, keys fetched.
  LevelIndex index;

  std::span<const Way> ways_from(int spot) const { return index.spot_ways[spot].of(index.ways); }
  std::span<const int> sections_near(int section) const {
    return index.section_nearby[section].of(index.nearby);
  }
  Mood mood_at(int spot) const {
    return spots[spot].area == none ? Mood{} : layout.world->areas[spots[spot].area].mood;
  }
};

/// Sections this near the player's are enabled, in metres: beyond sight, with room to spare.
inline constexpr float section_reach = 40;

/// Fills `level.index`, but for a network that a builder has already indexed. Every builder and
/// loader ends with it.
void index_level(Level& level);

/// The section whose ground is nearest to a place, such as a tree's.
int section_at(const Level& level, Place place);

}  // namespace wieven
