#include "core/tiles/placement.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "core/tiles/locks.hpp"
#include "core/tiles/loops.hpp"

namespace wieven::tiling {

namespace {

constexpr int main_path_setbacks = 24;  ///< In a row without getting further, before a fresh start.
constexpr int branch_setbacks = 2;
constexpr int forks_per_branch = 24;  ///< Tried for each branch that is wanted.
/// Without bounds, a path longer than this leans along a spiral round the start. Left to itself it
/// would wall itself in, and led straight out it would reach the edge of the world.
constexpr int wandering_tiles = 32;
constexpr double spiral_pitch = 150;  ///< Metres outwards for each radian.

/// One place on a path that is yet to be laid.
struct Slot {
  const Pool* pool = nullptr;
  const Archetype* archetype = nullptr;
  const Pool* rather = nullptr;  ///< An optional injection, which is tried first.

  bool taken() const { return pool->demanded || rather != nullptr; }
  void inject(const Injection& injection) {
    (injection.required ? pool : rather) = &injection.tiles;
  }
};

struct BranchRequest {
  const Injection* injection = nullptr;
  bool needed = false;
};

class Placer {
 public:
  Placer(const TileSet& set, Seed seed) : set_(set), flow_(set.flow), site_(set, seed) {}

  Placement run() {
    for (int attempt = 0; attempt < flow_.attempts && !site_.spent(); ++attempt) {
      site_.counts.retries = attempt;
      const auto failed = try_once();
      if (!failed) return finish(Failure::nothing);
      ++result_.failures[static_cast<int>(*failed)];
      site_.steps += static_cast<std::int64_t>(main_.size());
      site_.clear();
    }
    return finish(site_.spent() ? Failure::search_limit : Failure::no_fit);
  }

 private:
  std::optional<Stage> try_once() {
    plan_main_path();
    if (!plan_injections()) return Stage::injection;
    if (!place_start()) return Stage::start;
    if (!lay_main_path()) return Stage::main_path;
    if (!grow_injected_branches()) return Stage::injection;
    if (!grow_branches()) return Stage::branches;
    if (!close_loops()) return Stage::loops;
    if (flow_.join_chance > 0) join_by_chance(site_);
    if (!place_locks(site_)) return Stage::locks;
    return {};
  }

  Placement finish(Failure failure) {
    site_.counts.loops = static_cast<int>(site_.joins.size());
    site_.counts.dead_ends = count_dead_ends();
    for (std::size_t i = 0; failure != Failure::nothing && i < impasses_.size(); ++i) {
      if (impasses_[i] <= result_.impasse.times) continue;
      result_.impasse = {static_cast<int>(i / most_doors), static_cast<int>(i % most_doors),
                         impasses_[i]};
    }
    result_.failure = failure;
    result_.tiles = std::move(site_.tiles);
    result_.joins = std::move(site_.joins);
    result_.counts = std::move(site_.counts);
    return std::move(result_);
  }

  int draw(IntRange range) { return site_.random.integer(range.low, range.high); }

  // What goes where.

  void plan_main_path() {
    const int length = draw(flow_.main_path);
    const int shared = length - 2 - set_.node_count();
    double whole = 0;
    for (const LinePart& part : set_.line) whole += part.length;
    main_.reserve(flow_.main_path.high);
    main_.assign(1, {&set_.start});
    double so_far = 0;
    int given = 0;
    for (const LinePart& part : set_.line) {
      const int pick = site_.random.below(static_cast<int>(part.archetypes.size()));
      const Archetype* archetype = &set_.archetypes[part.archetypes[pick]];
      if (main_[0].archetype == nullptr) main_[0].archetype = archetype;
      if (part.node.demanded) main_.push_back({&part.node, archetype});
      so_far += part.length;
      for (const auto due = std::lround(so_far / whole * shared); given < due; ++given)
        main_.push_back({&archetype->tiles, archetype});
    }
    main_.push_back({&set_.goal, main_.back().archetype});
  }

  bool inject_on_main_path(const Injection& injection) {
    const IntRange stretch = injection.stretch(static_cast<int>(main_.size()));
    std::vector<int> free;
    for (int i = stretch.low; i <= stretch.high; ++i) {
      if (!main_[i].taken()) free.push_back(i);
    }
    ++site_.steps;
    site_.charge_scan(stretch.high - stretch.low);
    if (free.empty()) return false;
    main_[take_any_of(free, site_.random)].inject(injection);
    return true;
  }

  bool inject_on_branch(const Injection& injection, bool needed) {
    if (std::ssize(requests_) == flow_.branches.high) return false;
    requests_.push_back({&injection, needed});
    return true;
  }

  bool plan_injections() {
    requests_.clear();
    // What is needed has the first choice of places.
    for (const bool needed : {true, false}) {
      for (const Injection& injection : set_.injections) {
        const int least = injection.required ? injection.count.low : 0;
        for (int left = needed ? least : draw(injection.count) - least; left > 0; --left) {
          if (!needed && !site_.random.chance(injection.chance)) continue;
          const bool either = injection.on == Where::any;
          const bool aside = either ? site_.random.coin() : injection.on == Where::branch;
          const bool planned = (aside && inject_on_branch(injection, needed)) ||
                               (injection.on != Where::branch && inject_on_main_path(injection)) ||
                               (either && inject_on_branch(injection, needed));
          if (needed && !planned) return false;
        }
      }
    }
    return true;
  }

  // Laying a path.

  bool place_start() {
    Lottery lottery(set_, set_.start, 0, true);
    for (int type = 0; (type = lottery.draw(site_.random)) != none;) {
      if (site_.place_start(type)) return true;
    }
    return false;
  }

  bool on_main_path() const { return site_.counts.main_path == 0; }

  /// Those of `doors` to try before the others.
  Doors favoured(int tile, Doors doors, float straighten) {
    const Placed& placed = site_.tiles[tile];
    const bool straight = straighten > 0 && tile > 0 && site_.random.chance(straighten);
    const bool outwards = on_main_path() && tile > wandering_tiles && set_.confines.allowed.empty();
    if (!straight && !outwards) return 0;
    const std::vector<Gate>& gates = site_.type_of(tile).poses[placed.turns].gates;
    const Point away = plan_of(placed.box.min - site_.tiles[0].box.min);
    const Point lean = away * spiral_pitch + left_of(away) * length(away);
    Doors ahead = 0;
    while (doors != 0) {
      const int door = take_first(doors);
      const Facing facing = gates[door].facing;
      if (straight ? facing == opposite(gates[placed.entry].facing)
                   : dot(widen(outward(facing)), lean) > 0)
        ahead |= only(door);
    }
    return ahead;
  }

  bool attach_at(Opening from, int index, bool last) {
    const TileType& type = set_.types[index];
    const Gate gate = site_.gate(from);
    bool fitted = false;
    for (Doors entries = type.ways_in; entries != 0;) {
      const int entry = take_any(entries, site_.random);
      const auto turns = type.turns_to_meet(entry, gate.facing);
      if (!turns || type.poses[0].gates[entry].socket != gate.socket ||
          (!last && !type.leads_on(entry, on_main_path())))
        continue;
      if (site_.place(from, index, entry, *turns)) return true;
      fitted = true;
    }
    return !fitted && site_.reject(Rejection::socket);
  }

  /// Adds one tile after `tile`. The type is drawn first, so that weights count for types however
  /// many doors each has.
  bool attach(int tile, const Slot& slot, float depth, bool last) {
    const Doors open = on_main_path() ? site_.type_of(tile).main_ways & ~site_.tiles[tile].used
                                      : site_.spare_doors(tile);
    const Doors first = favoured(tile, open, slot.archetype->straighten);
    for (const Pool* pool : {slot.rather, slot.pool}) {
      if (pool == nullptr) continue;
      Lottery lottery(set_, *pool, depth, on_main_path());
      for (int type = 0; (type = lottery.draw(site_.random)) != none;) {
        if (!site_.may_follow(tile, type)) continue;
        for (Doors doors : {first, open & ~first}) {
          while (doors != 0) {
            if (attach_at({tile, take_any(doors, site_.random)}, type, last)) return true;
          }
        }
      }
    }
    ++site_.steps;
    impasses_.resize(set_.types.size() * most_doors);
    for (Doors doors = open; doors != 0;)
      ++impasses_[site_.tiles[tile].type * most_doors + take_first(doors)];
    return false;
  }

  /// Lays a tile for each of `slots`, on from `root`. When stuck it takes tiles back, more of them
  /// each time that it fails to get further than before.
  bool lay(int root, std::span<const Slot> slots, int most_setbacks) {
    const int base = site_.size();
    const int length = static_cast<int>(slots.size());
    int furthest = 0;
    int setbacks = 0;
    for (int laid = 0; laid < length; laid = site_.size() - base) {
      if (laid > furthest) setbacks = 0;
      furthest = std::max(furthest, laid);
      const float depth = static_cast<float>(laid + 1) / static_cast<float>(length);
      const int from = laid == 0 ? root : site_.size() - 1;
      if (!site_.spent() && attach(from, slots[laid], depth, laid + 1 == length)) continue;
      if (on_main_path()) result_.furthest = std::max(result_.furthest, site_.size());
      if (laid == 0 || ++setbacks > most_setbacks || site_.spent()) {
        site_.take_back_to(base);
        return false;
      }
      site_.take_back_to(base + std::max(0, laid - 1 - setbacks * setbacks / 4));
    }
    return true;
  }

  bool lay_main_path() {
    if (!lay(0, std::span(main_).subspan(1), main_path_setbacks)) return false;
    site_.counts.main_path = result_.furthest = site_.size();
    return true;
  }

  // Branches and loops.

  const Archetype& archetype_at(int tile) const { return *main_[site_.tiles[tile].fork].archetype; }
  bool loop_from(int tile) { return close_loop(site_, tile, archetype_at(tile).branch_tiles); }

  int count_dead_ends() {
    site_.charge_scan(site_.size());
    int count = 0;
    for (int tile = site_.counts.main_path; tile < site_.size(); ++tile)
      count += site_.is_dead_end(tile) ? 1 : 0;
    return count;
  }

  /// Tries one branch, from a fork picked at random within `stretch`.
  bool try_branch(IntRange stretch, const Injection* injection) {
    ++site_.steps;
    const int fork = draw(stretch);
    const Archetype& archetype = archetype_at(fork);
    if (site_.spare_doors(fork) == 0 || !site_.random.chance(archetype.branching)) return false;
    const bool must_loop =
        flow_.max_dead_ends <= site_.counts.branches && flow_.max_dead_ends <= count_dead_ends();
    const int length = draw(archetype.branch_depth);
    branch_.assign(length, {&archetype.branch_tiles, &archetype});
    if (!must_loop && !archetype.cap_tiles.types.empty())
      branch_.back().pool = &archetype.cap_tiles;
    if (injection != nullptr) {
      const int at = draw(Request{.depth = injection->along_branch}.stretch(length));
      branch_[at].pool = &injection->tiles;
    }
    const int base = site_.size();
    if (!lay(fork, branch_, branch_setbacks)) return false;
    if (must_loop && !loop_from(site_.size() - 1)) {
      site_.take_back_to(base);
      return false;
    }
    for (int tile = base; tile < base + length; ++tile)
      site_.tiles[tile].branch = site_.counts.branches;
    ++site_.counts.branches;
    return true;
  }

  bool grow_injected_branches() {
    for (const BranchRequest& request : requests_) {
      const IntRange stretch = request.injection->stretch(site_.counts.main_path);
      bool grown = false;
      for (int tries = 0; tries < forks_per_branch && !grown; ++tries)
        grown = try_branch(stretch, request.injection);
      if (!grown && request.needed) return false;
    }
    return true;
  }

  bool grow_branches() {
    const int wanted = draw(flow_.branches);
    for (int tries = forks_per_branch * wanted;
         tries > 0 && site_.counts.branches < wanted && !site_.spent(); --tries)
      try_branch({0, site_.counts.main_path - 2}, nullptr);
    return site_.counts.branches >= flow_.branches.low;
  }

  bool close_loops() {
    if (flow_.loops.high == 0) return true;
    const int wanted = draw(flow_.loops);
    std::vector<int> untried(site_.size());
    std::iota(untried.begin(), untried.end(), 0);
    while (std::ssize(site_.joins) < wanted && !untried.empty() && !site_.spent()) {
      const int tile = take_any_of(untried, site_.random);
      const int base = site_.size();
      if (!loop_from(tile)) continue;
      untried.push_back(tile);
      for (int added = base; added < site_.size(); ++added) untried.push_back(added);
    }
    return std::ssize(site_.joins) >= flow_.loops.low;
  }

  const TileSet& set_;
  const Flow& flow_;
  Site site_;
  Placement result_;
  std::vector<Slot> main_;
  std::vector<Slot> branch_;
  std::vector<BranchRequest> requests_;
  std::vector<int> impasses_;  ///< By type and door.
};

}  // namespace

Placement place_tiles(const TileSet& set, Seed seed) { return Placer(set, seed).run(); }

}  // namespace wieven::tiling
