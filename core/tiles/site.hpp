// The tiles placed so far, and every rule that a new tile or doorway must pass.
#pragma once

#include <boost/container/small_vector.hpp>
#include <optional>
#include <vector>

#include "core/base/random.hpp"
#include "core/tiles/tile_set.hpp"

namespace wieven::tiling {

/// One door of one placed tile.
struct Opening {
  int tile = none;
  int door = 0;
};

/// Tiles form a tree in which a parent comes before its children; the main path comes first.
struct Placed {
  Box box;
  int type = 0;
  int turns = 0;
  int entry = 0;   ///< Its door to its parent.
  Opening parent;  ///< No tile for the start.
  Doors used = 0;  ///< Its doors that lead somewhere.
  int fork = 0;    ///< The tile of the main path that it is, or hangs from.
  int branch = none;
  bool on_loop = false;  ///< Whether the doorway to its parent is.
  int lock = none;       ///< The kind of key that that doorway takes.
  int key = none;        ///< The kind of key that lies here.
};

/// A doorway outside the tree, which closes a loop.
struct Join {
  Opening from;
  Opening to;
};

class Site {
 public:
  Site(const TileSet& tile_set, Seed seed);

  const TileSet& set;
  Random random;
  std::vector<Placed> tiles;
  std::vector<Join> joins;
  TileCounts counts;
  std::int64_t steps = 0;  ///< The work done, over all attempts.

  int size() const { return static_cast<int>(tiles.size()); }
  bool spent() const { return steps >= set.flow.search_limit; }
  /// Counts the work of looking through so many things.
  void charge_scan(int things) {
    constexpr int things_per_step = 32;
    steps += things / things_per_step;
  }
  const TileType& type_of(int tile) const { return set.types[tiles[tile].type]; }
  bool is_goal(int tile) const { return tile == counts.main_path - 1; }
  bool is_dead_end(int tile) const {
    return tile >= counts.main_path && std::has_single_bit(tiles[tile].used);
  }
  /// Doors that a branch or a loop may still leave by. The goal has none: the game ends there.
  Doors spare_doors(int tile) const {
    return is_goal(tile) ? 0 : type_of(tile).ways_out & ~tiles[tile].used;
  }
  int beyond(int tile, int door) const { return beyond_[tile * most_doors_ + door]; }
  /// A door in world coordinates.
  Gate gate(Opening opening) const {
    const Placed& tile = tiles[opening.tile];
    Gate found = set.types[tile.type].poses[tile.turns].gates[opening.door];
    found.at = found.at + tile.box.min;
    return found;
  }

  /// Counts a rejection, and returns false.
  bool reject(Rejection rule) {
    if (rule == Rejection::socket) ++steps;  // The other rules come within a step that is counted.
    ++counts.rejections[rule];
    return false;
  }
  bool place_start(int type);
  /// Whether the tag and repeat rules let a `type` follow `tile`, at whichever door.
  bool may_follow(int tile, int type);
  /// Adds a tile that `may_follow`, by its door `entry`, if there is room. It may touch `neighbour`
  /// whatever the padding.
  bool place(Opening from, int type, int entry, int turns, int neighbour = none);
  /// Opens a doorway between two doors that meet, if the tag and repeat rules allow.
  bool join(Opening from, Opening to);
  /// Takes back the newest tiles until `count` are left. None of them may have been joined.
  void take_back_to(int count);
  void clear();

 private:
  void add(const Placed& tile);
  void connect(Opening opening, int tile);
  bool has_room(const Box& box, int parent, int neighbour);
  std::size_t bucket(int x, int y, int z) const;
  Mm3 cell_of(Mm3 p) const;
  int longest_row(int tile, int enough, int then_from);
  bool row_fits(int tile, int other, int most);

  std::size_t most_doors_ = 0;
  int padding_ = 0;
  std::vector<int> beyond_;

  // A hash grid of the tiles' lowest corners. Each bucket is a chain, newest first.
  Mm3 largest_;
  int plan_shift_ = 0;
  int height_shift_ = 0;
  std::vector<int> newest_;
  std::vector<int> older_;

  std::vector<std::uint8_t> in_row_;  ///< By tile: on the walk that longest_row is trying.
  int row_steps_ = 0;
};

/// Hands out the types of a pool in a random order that favours the heavy ones.
class Lottery {
 public:
  Lottery(const TileSet& set, const Pool& pool, float depth, bool main_path);
  /// The next type, or none.
  int draw(Random& random);

 private:
  struct Ticket {
    int type;
    float weight;
  };
  boost::container::small_vector<Ticket, 32> tickets_;
};

/// One of `doors` at random, which is then removed from them.
inline int take_any(Doors& doors, Random& random) {
  Doors rest = doors;
  if ((doors & (doors - 1)) != 0) {
    for (int skip = random.below(std::popcount(doors)); skip > 0; --skip) rest &= rest - 1;
  }
  const int door = std::countr_zero(rest);
  doors &= ~only(door);
  return door;
}

/// One of `items` at random, which is then removed from them.
template <class Items>
auto take_any_of(Items& items, Random& random) {
  std::swap(items[random.below(static_cast<int>(items.size()))], items.back());
  const auto taken = items.back();
  items.pop_back();
  return taken;
}

}  // namespace wieven::tiling
