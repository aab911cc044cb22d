// What is wrong with a tile set that reads well. Every finding is certain; not every fault is
// found.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/tiles/tile_set.hpp"

namespace wieven {

namespace {

using namespace tiling;

using Types = std::set<int>;

class Examiner {
 public:
  explicit Examiner(const TileSet& set) : set_(set), flow_(set.flow) {
    for (const LinePart& part : set.line) {
      add(part.node, true, between_);
      for (const int index : part.archetypes) {
        const Archetype& archetype = set.archetypes[index];
        if (!part.node.demanded) add(archetype.tiles, true, between_);
        add(archetype.branch_tiles, false, aside_);
        add(archetype.cap_tiles, false, aside_);
      }
    }
    for (const Injection& injection : set.injections) {
      if (injection.on != Where::branch) add(injection.tiles, true, between_);
      if (injection.on != Where::main) add(injection.tiles, false, aside_);
    }
    add(set.start, true, starts_);
    add(set.goal, true, goals_);
    std::erase_if(between_, [&](int type) { return !passable(set.types[type]); });
  }

  Texts findings() {
    check_demands();
    check_start();
    check_sockets();
    check_length();
    check_requests();
    check_branches();
    return found_;
  }

 private:
  template <class... Values>
  void report(fmt::format_string<Values...> form, Values&&... values) {
    found_.push_back(fmt::format(form, std::forward<Values>(values)...));
  }

  void add(const Pool& pool, bool main_path, Types& types) const {
    for (const int index : pool.types) {
      const TileType& type = set_.types[index];
      const float weight = type.weight * (main_path ? type.main_weight : type.branch_weight);
      if (type.most_in_all > 0 && (weight > 0 || pool.demanded)) types.insert(index);
    }
  }

  static bool passable(const TileType& type) {
    for (Doors entries = type.ways_in; entries != 0;) {
      if (type.leads_on(take_first(entries), true)) return true;
    }
    return false;
  }

  /// Whether some door of `index` can be entered from `door` of `from`.
  bool fits(int from, int door, int index) const {
    const TileType& type = set_.types[index];
    if (!set_.may_join(from, index) || (from == index && type.most_in_row < 2)) return false;
    const Gate& gate = set_.types[from].poses[0].gates[door];
    const bool turns =
        set_.types[from].rotate && (between_.contains(from) || aside_.contains(from));
    for (Doors entries = type.ways_in; entries != 0;) {
      const int entry = take_first(entries);
      if (type.poses[0].gates[entry].socket == gate.socket &&
          (turns || type.turns_to_meet(entry, gate.facing)))
        return true;
    }
    return false;
  }

  void check_demand(const char* what, const Pool& pool, int count) {
    int most = 0;
    for (const int type : pool.types) most += set_.types[type].most_in_all;
    if (most >= count) return;
    report("{} needs {} of \"{}\", but its repeat rule allows {}", what, count,
           set_.types[pool.types[0]].id, most);
  }

  void check_demands() {
    check_demand("flow.start", set_.start, 1);
    check_demand("flow.goal", set_.goal, set_.goal.types == set_.start.types ? 2 : 1);
    for (const LinePart& part : set_.line) {
      if (part.node.demanded) check_demand("flow.line", part.node, 1);
    }
    for (const Injection& injection : set_.injections) {
      if (!injection.required || injection.count.low == 0) continue;
      check_demand("inject", injection.tiles, injection.count.low);
      const auto stops = [&](int type) { return !passable(set_.types[type]); };
      if (injection.on == Where::main && std::ranges::all_of(injection.tiles.types, stops)) {
        report("\"{}\" is required on the main path, but has no way through; try on = \"branch\"",
               set_.types[injection.tiles.types[0]].id);
      }
    }
  }

  void check_start() {
    const Mm3 corner = millimetres(flow_.start_at);
    std::optional<Rejection> broken;
    for (const int type : starts_) {
      const Box box{corner, corner + set_.types[type].poses[0].size};
      std::int64_t steps = 0;
      broken = holds(whole_world, box) ? trespass(set_.confines, box, steps) : Rejection::bounds;
      if (!broken) return;
    }
    if (!broken) return;
    report("the start tile \"{}\", with its corner at flow.start_at = [{}, {}, {}], is {}",
           set_.types[*starts_.begin()].id, flow_.start_at[0], flow_.start_at[1], flow_.start_at[2],
           broken == Rejection::bounds ? "outside the bounds" : "in a keep-out shape");
  }

  void check_sockets() {
    std::vector<int> owners(set_.sockets.size());
    for (const TileType& type : set_.types) {
      std::set<int> sockets;
      for (const Gate& gate : type.poses[0].gates) sockets.insert(gate.socket);
      for (const int socket : sockets) owners[socket] += std::min(2, std::max(1, type.most_in_row));
    }
    for (const TileType& type : set_.types) {
      for (std::size_t door = 0; door < type.doors.size(); ++door) {
        const bool alone = owners[type.poses[0].gates[door].socket] == 1 ||
                           (type.most_in_all == 1 && owners[type.poses[0].gates[door].socket] == 2);
        if (!alone) continue;
        report("nothing fits door {} of \"{}\": no other tile has the socket \"{}\"", door, type.id,
               type.doors[door].socket);
      }
    }
  }

  Types followers(const Types& types, const Types& among) const {
    Types next;
    for (const int index : among) {
      const auto leads_to_it = [&](int from) {
        for (Doors doors = set_.types[from].main_ways; doors != 0;) {
          if (fits(from, take_first(doors), index)) return true;
        }
        return false;
      };
      if (std::ranges::any_of(types, leads_to_it)) next.insert(index);
    }
    return next;
  }

  void check_length() {
    if (starts_.empty() || goals_.empty()) return;
    Types reached;
    for (Types fresh = followers(starts_, between_); !fresh.empty();) {
      reached.insert(fresh.begin(), fresh.end());
      fresh = followers(fresh, between_);
      std::erase_if(fresh, [&](int type) { return reached.contains(type); });
    }
    const int needed = flow_.main_path.low - 2;
    if (followers(reached, goals_).empty() && (needed > 0 || followers(starts_, goals_).empty())) {
      return report(
          "no chain of fitting doors leads from the start \"{}\" to the goal \"{}\"; "
          "see the sockets, the doors' uses and flow.pairs",
          set_.types[*starts_.begin()].id, set_.types[*goals_.begin()].id);
    }
    // A type with a limit in a row needs other tiles between its rows.
    std::int64_t total = 0;
    for (const int type : reached) total += set_.types[type].most_in_all;
    std::int64_t most = total;
    for (const int index : reached) {
      const TileType& type = set_.types[index];
      const std::int64_t others = total - type.most_in_all;
      most = std::min(most, others + (others + 1) * type.most_in_row);
    }
    if (most < needed) {
      report(
          "flow.main_path needs {} tiles between start and goal, but the repeat limits of those "
          "that fit there allow {}",
          needed, most);
    }
  }

  void check_requests() {
    std::array<int, count_of<Where>> needed{};
    for (const Injection& injection : set_.injections) {
      if (injection.required) needed[static_cast<int>(injection.on)] += injection.count.low;
    }
    const auto [main, branch, any] = needed;
    const int places = flow_.main_path.high - 2 - set_.node_count();
    if (main > places || branch > flow_.branches.high ||
        main + branch + any > places + flow_.branches.high) {
      report(
          "inject requires {} tiles on the main path, {} on branches of their own and {} on "
          "either, but there are {} places and {} branches",
          int{main}, int{branch}, int{any}, places, flow_.branches.high);
    }
    const bool keys = std::ranges::any_of(set_.types, &TileType::holds_keys);
    for (const LockKind& kind : set_.locks) {
      if (kind.count.low == 0) continue;
      if (!keys) report("locks.{} needs keys, but no tile has holds_keys = true", kind.id);
      if (kind.on == Where::branch && flow_.branches.high == 0)
        report("locks.{} is on a branch, but flow.branches is 0", kind.id);
      if (kind.on == Where::main && kind.count.low >= flow_.main_path.high)
        report("locks.{} needs more doorways than the main path has", kind.id);
    }
  }

  void check_branches() {
    const auto forks = [&](const Types& types, std::size_t doors) {
      return std::ranges::any_of(types, [&](int t) { return set_.types[t].doors.size() >= doors; });
    };
    const bool loops = flow_.loops.low > 0 || flow_.max_dead_ends < flow_.branches.low;
    if ((flow_.branches.low > 0 || loops) && !forks(between_, 3) && !forks(starts_, 2))
      report("branches and loops need a spare door, but no tile of the main path has one");
    if (flow_.branches.low > 0 && aside_.empty())
      report("flow.branches is at least {}, but no tile may be on a branch", flow_.branches.low);
  }

  const TileSet& set_;
  const Flow& flow_;
  Types starts_, between_, goals_, aside_;
  Texts found_;
};

}  // namespace

std::vector<std::string> hopeless_cases(const TileSet& set) { return Examiner(set).findings(); }

}  // namespace wieven
