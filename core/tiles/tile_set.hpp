// The tile generator: a tile set, and the layouts that it gives. docs/tiles.md has the rules.
#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/graph/layout.hpp"
#include "core/tiles/bounds.hpp"
#include "core/tiles/tile_type.hpp"

namespace wieven {

namespace tiling {

/// The types that may fill a place.
struct Pool {
  std::vector<int> types;
  bool demanded = false;  ///< The flow asks for one of these here, so even a weight of 0 will do.
};

/// The character of a stretch of the main path and of its branches.
struct Archetype {
  std::string id;
  Pool tiles;
  Pool branch_tiles;
  Pool cap_tiles;  ///< Empty if any branch tile may end a branch.
  IntRange branch_depth;
  float branching = 1;
  float straighten = 0;
};

/// A part of the main path: one tile from `node`, or a share of the rest in one of `archetypes`.
struct LinePart {
  Pool node;
  std::vector<int> archetypes;
  double length = 1;
};

enum class Where : std::uint8_t { main, branch, any };
constexpr auto names_of(Where) { return words("main", "branch", "any"); }

/// Something that the flow asks for a number of times along a stretch of the main path.
struct Request {
  IntRange count;
  Where on = Where::main;
  Point depth;  ///< From x to y, as shares of the main path.

  /// The stretch, as positions on a main path of `length` tiles.
  IntRange stretch(int length) const {
    return {static_cast<int>(std::lround(depth.x * (length - 1))),
            static_cast<int>(std::lround(depth.y * (length - 1)))};
  }
};

struct Injection : Request {
  Pool tiles;
  bool required = true;
  float chance = 1;
  Point along_branch;
};

struct LockKind : Request {
  std::string id;
};

struct PropRule {
  std::string id;
  IntRange count;
};

enum class PairRule : std::uint8_t { reject, accept };
constexpr auto names_of(PairRule) { return words("reject", "accept"); }

struct Flow {
  IntRange main_path;
  IntRange branches;
  IntRange loops;
  IntRange loop_size;
  int loop_tiles = 0;
  int max_dead_ends = 0;
  float join_chance = 0;
  double padding = 0;
  Triple start_at{};
  BoundsFit bounds_fit = BoundsFit::whole_union;
  PairRule pair_rule = PairRule::reject;
  int attempts = 0;
  int search_limit = 0;
};

/// The fewest tiles that could lead from one door to another, by how the two lie (loops.hpp).
class Spans {
 public:
  /// Says whether the key is new.
  bool add(std::uint64_t key, int tiles) {
    if (hints_.empty()) hints_.assign(hint_count, UINT8_MAX);
    std::uint8_t& hint = hints_[key % hint_count];
    hint = static_cast<std::uint8_t>(std::min<int>(hint, tiles));
    return fewest_.try_emplace(key, tiles).second;
  }
  bool within(std::uint64_t key, int tiles) const {
    if (hints_.empty() || hints_[key % hint_count] > tiles) return false;
    const auto found = fewest_.find(key);
    return found != fewest_.end() && found->second <= tiles;
  }
  std::size_t size() const { return fewest_.size(); }

 private:
  static constexpr std::size_t hint_count = 1 << 16;
  /// No more than the fewest tiles of any key that falls there. Nearly every question is settled
  /// by this, without a walk through the map.
  std::vector<std::uint8_t> hints_;
  std::unordered_map<std::uint64_t, int> fewest_;
};

}  // namespace tiling

struct TileSet {
  tiling::Flow flow;
  std::vector<tiling::TileType> types;
  Texts sockets;
  tiling::Pool start;
  tiling::Pool goal;
  std::vector<tiling::Archetype> archetypes;  ///< The first is the flow's own.
  std::vector<tiling::LinePart> line;
  std::vector<tiling::Injection> injections;  ///< The required ones first.
  std::vector<tiling::LockKind> locks;
  std::vector<tiling::PropRule> props;
  tiling::Confines confines;
  std::vector<bool> pairs;  ///< By two types: whether they may join. Empty if all may.
  tiling::Spans spans;

  bool may_join(int a, int b) const { return pairs.empty() || pairs[a * types.size() + b]; }
  int node_count() const;
};

/// Reads `flow`, `tiles`, `archetypes`, `inject`, `locks`, `props` and `bounds`. If that adds a
/// problem to the reading, the result must not be used.
std::shared_ptr<const TileSet> read_tile_set(const Reader& root);

/// The reasons, found without searching, why the set can never generate or a door can never open.
std::vector<std::string> hopeless_cases(const TileSet& set);

/// A failure is `no_fit` or `search_limit`, with an explanation. For counts alone, `place_tiles`
/// in placement.hpp is several times cheaper.
Layout generate_tiles(const TileSet& set, Seed seed);

}  // namespace wieven
