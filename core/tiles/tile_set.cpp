// Reads a tile set and resolves the names in it.
#include "core/tiles/tile_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/tiles/loops.hpp"

namespace wieven {

namespace tiling {

namespace {

constexpr std::size_t most_types = 1000;
constexpr std::size_t most_entries = 256;  ///< In each of the other lists.
constexpr int deepest_branch = 1000;
constexpr Bounds shares{0, 1};
constexpr Bounds tile_counts{0, limits::tiles};

// What is written by name, beside the struct that it is resolved into.
struct FlowText : Flow {
  Texts start, goal;
};
struct ArchetypeText : Archetype {
  Texts tile_names, branch_names, cap_names;
};
struct LineText : LinePart {
  Texts node_names, archetype_names;
};
struct InjectionText : Injection {
  Texts names;
};
struct PairText {
  Texts tiles, with;
};

/// A row of `Text` for a member that it may have from a base.
template <class Text, class T, class Owner>
Row<Text> row(T Owner::* member, const char* name, std::optional<Node> fallback, Bounds bounds,
              const char* unit, const char* meaning) {
  return parameter(static_cast<T Text::*>(member), name, std::move(fallback), bounds, unit,
                   meaning);
}

const Table<FlowText>& flow_parameters() {
  using F = FlowText;
  static const Table<F> table{
      parameter(&F::start, "start", required, "The first tile: ids or tags to pick from."),
      parameter(&F::goal, "goal", required, "The last tile, which holds the exit."),
      row<F>(&F::main_path, "main_path", Node::list({10, 15}), {2, limits::tiles}, "tiles",
             "The length of the main path, start and goal included."),
      row<F>(&F::branches, "branches", 0, tile_counts, "", "Branches; the least is guaranteed."),
      row<F>(&F::loops, "loops", 0, {0, 1000}, "", "Loops; the least is guaranteed."),
      row<F>(&F::loop_size, "loop_size", Node::list({4, 12}), {3, 100}, "tiles",
             "The shortest way round a loop, when it is closed."),
      row<F>(&F::loop_tiles, "loop_tiles", 5, {0, 12}, "tiles", "The most added to close a loop."),
      row<F>(&F::max_dead_ends, "max_dead_ends", limits::tiles, tile_counts, "",
             "Branches beyond so many are closed into loops."),
      row<F>(&F::join_chance, "join_chance", 0.0, shares, "",
             "How often two unused doors that happen to meet are joined."),
      row<F>(&F::padding, "padding", 0.0, {0, 100}, "m",
             "The least gap between tiles side by side that no door joins."),
      row<F>(&F::start_at, "start_at", Node::list({0, 0, 0}), {-limits::extent, limits::extent},
             "m", "The lowest south-west corner of the start tile."),
      row<F>(&F::bounds_fit, "bounds_fit", "union", {}, "",
             "A tile lies within the union of the bounds, or within one shape's bounding box."),
      row<F>(&F::pair_rule, "pair_rule", "reject", {}, "",
             "Whether flow.pairs lists the tiles that may not join, or the only ones that may."),
      row<F>(&F::attempts, "attempts", 500, {1, 100'000}, "", "Fresh starts before giving up."),
      row<F>(&F::search_limit, "search_limit", 2'000'000, {1, 50'000'000}, "steps",
             "Placements tried, over all attempts, before giving up."),
  };
  return table;
}

const Table<ArchetypeText>& archetype_parameters() {
  using A = ArchetypeText;
  static const Table<A> table{
      parameter(&A::tile_names, "tiles", Node::list(),
                "Ids or tags for the main path; by default, all that have no other part to play."),
      parameter(&A::branch_names, "branch_tiles", Node::list(),
                "For branches and loops; by default, those of the main path."),
      parameter(&A::cap_names, "cap_tiles", Node::list(), "For the last tile of a branch."),
      row<A>(&A::branch_depth, "branch_depth", Node::list({1, 3}), {1, deepest_branch}, "tiles",
             "The length of a branch."),
      row<A>(&A::branching, "branching", 1.0, shares, "", "How readily branches start here."),
      row<A>(&A::straighten, "straighten", 0.0, shares, "",
             "How often a path tries the door straight ahead first."),
  };
  return table;
}

template <class Text>
Table<Text> request_rows(Table<Text> rows) {
  rows.push_back(row<Text>(&Text::count, "count", 1, {0, limits::locks}, "", "How many."));
  rows.push_back(row<Text>(&Text::on, "on", "main", {}, "", "On the main path, or on a branch."));
  rows.push_back(row<Text>(&Text::depth, "depth", Node::list({0, 1}), shares, "",
                           "Between these shares of the main path; a branch counts at its fork."));
  return rows;
}

const Table<InjectionText>& injection_parameters() {
  using I = InjectionText;
  static const Table<I> table = request_rows<I>({
      parameter(&I::names, "tiles", required, "Ids or tags to pick from."),
      row<I>(&I::required, "required", true, {}, "", "Without it, generation fails."),
      row<I>(&I::chance, "chance", 1.0, shares, "", "How often one that is not required is tried."),
      row<I>(&I::along_branch, "along_branch", Node::list({1, 1}), shares, "",
             "Between these shares of its branch."),
  });
  return table;
}

class SetReader {
 public:
  SetReader(const Reader& root, TileSet& set)
      : root_(root), flow_(root.section("flow")), set_(set) {}

  void read() {
    read_types();
    read_flow();
    read_injections();
    const std::vector<Reader> line = list(flow_, "line");
    const std::vector<LineText> parts = read_nodes(line);
    read_archetypes();
    read_line(line, parts);
    read_pairs();
    read_locks();
    read_props();
    set_.confines = read_confines(root_, set_.flow.bounds_fit);
  }

 private:
  static std::vector<Reader> list(const Reader& owner, const char* key,
                                  std::size_t most = most_entries) {
    std::vector<Reader> items = owner.items(key);
    if (items.size() > most) {
      owner.problem(key, fmt::format("may have at most {} entries", most));
      items.erase(items.begin() + static_cast<std::ptrdiff_t>(most), items.end());
    }
    return items;
  }

  static void check_shares(const Reader& item, const char* key, Point range) {
    if (range.x > range.y) item.problem(key, "must be [least, most], in that order");
  }

  static void report_unknown(const Reader& item, const char* key, const std::string& name,
                             const char* what, const Texts& known) {
    const std::string hint =
        known.empty() ? "" : fmt::format("; the nearest is \"{}\"", nearest_name(name, known));
    item.problem(key, fmt::format("names \"{}\", which is no {}{}", name, what, hint));
  }

  Pool pool(const Reader& item, const char* key, const Texts& names) const {
    std::set<int> types;
    for (const std::string& name : names) {
      const auto found = named_.find(name);
      if (found != named_.end()) {
        types.insert(found->second.begin(), found->second.end());
      } else if (!names_.empty()) {
        report_unknown(item, key, name, "tile's id or tag", names_);
      }
    }
    return {{types.begin(), types.end()}};
  }

  /// A pool that the flow asks for at a set place. Its tiles are not picked elsewhere by default.
  Pool demand(const Reader& item, const char* key, const Texts& names) {
    if (names.empty() && item.has(key)) item.problem(key, "must name at least one tile");
    Pool demanded = pool(item, key, names);
    demanded.demanded = true;
    special_.insert(demanded.types.begin(), demanded.types.end());
    return demanded;
  }

  void read_types() {
    for (const Reader& item : list(root_, "tiles", most_types)) {
      const int index = static_cast<int>(set_.types.size());
      const TileType& type = set_.types.emplace_back(read_tile_type(item, set_.sockets));
      named_[type.id].push_back(index);
      for (const std::string& tag : type.tags) named_[tag].push_back(index);
    }
    for (const auto& entry : named_) names_.push_back(entry.first);
    if (set_.types.empty()) root_.problem("tiles", "must list at least one tile, headed [[tiles]]");
    if (std::ranges::any_of(set_.types, [](const TileType& t) { return !t.barrows.empty(); }))
      return;
    constexpr double off_the_walls = 0.8;
    for (TileType& type : set_.types) {
      if (!type.mood.safe) type.barrows = {{off_the_walls, off_the_walls}};
    }
  }

  void read_flow() {
    FlowText flow;
    flow_.read(flow_parameters(), flow);
    set_.flow = static_cast<const Flow&>(flow);
    set_.start = demand(flow_, "start", flow.start);
    set_.goal = demand(flow_, "goal", flow.goal);
  }

  void read_injections() {
    for (const Reader& item : list(root_, "inject")) {
      InjectionText injection;
      item.read(injection_parameters(), injection);
      check_shares(item, "depth", injection.depth);
      check_shares(item, "along_branch", injection.along_branch);
      if (injection.required && injection.chance < 1)
        item.problem("chance", "applies only with required = false");
      injection.tiles = demand(item, "tiles", injection.names);
      set_.injections.push_back(static_cast<const Injection&>(injection));
    }
    std::ranges::stable_partition(set_.injections, &Injection::required);
  }

  std::vector<LineText> read_nodes(const std::vector<Reader>& line) {
    using L = LineText;
    static const Table<L> table{
        parameter(&L::node_names, "node", Node::list(), "One tile, from these ids or tags."),
        parameter(&L::archetype_names, "archetypes", Node::list(),
                  "A stretch in one of these; by default, in the flow's own tiles."),
        row<L>(&L::length, "length", 1.0, {0.001, 1000}, "",
               "The stretch's length, beside others."),
    };
    std::vector<L> parts(line.size());
    for (std::size_t i = 0; i < line.size(); ++i) {
      line[i].read(table, parts[i]);
      if (!parts[i].node_names.empty())
        parts[i].node = demand(line[i], "node", parts[i].node_names);
    }
    return parts;
  }

  /// What an archetype leaves out, it has from `base`.
  Archetype read_archetype(const Reader& item, const Archetype& base, bool inherits) const {
    ArchetypeText text;
    item.read(archetype_parameters(), text);
    const auto pool_or = [&](const char* key, const Texts& names, const Pool& otherwise) {
      return names.empty() ? otherwise : pool(item, key, names);
    };
    text.tiles = pool_or("tiles", text.tile_names, base.tiles);
    text.branch_tiles = pool_or("branch_tiles", text.branch_names,
                                text.tile_names.empty() ? base.branch_tiles : text.tiles);
    text.cap_tiles = pool_or("cap_tiles", text.cap_names, base.cap_tiles);
    if (inherits && !item.has("branch_depth")) text.branch_depth = base.branch_depth;
    if (inherits && !item.has("straighten")) text.straighten = base.straighten;
    if (inherits && !item.has("branching")) text.branching = base.branching;
    return static_cast<const Archetype&>(text);
  }

  void read_archetypes() {
    static const Table<Archetype> id{
        parameter(&Archetype::id, "id", required, "The name that flow.line knows it by.")};
    Archetype plain;
    const bool all_special = special_.size() == set_.types.size();
    for (int type = 0; type < std::ssize(set_.types); ++type) {
      if (all_special || !special_.contains(type)) plain.tiles.types.push_back(type);
    }
    plain.branch_tiles = plain.tiles;
    set_.archetypes.push_back(read_archetype(flow_, plain, false));
    for (const Reader& item : list(root_, "archetypes")) {
      set_.archetypes.push_back(read_archetype(item, set_.archetypes[0], true));
      item.read(id, set_.archetypes.back());
    }
  }

  void read_line(const std::vector<Reader>& line, const std::vector<LineText>& parts) {
    Texts ids;
    for (std::size_t i = 1; i < set_.archetypes.size(); ++i) ids.push_back(set_.archetypes[i].id);
    for (std::size_t i = 0; i < line.size(); ++i) {
      LinePart& part = set_.line.emplace_back(static_cast<const LinePart&>(parts[i]));
      for (const std::string& name : parts[i].archetype_names) {
        const auto found = std::ranges::find(ids, name);
        if (found == ids.end()) report_unknown(line[i], "archetypes", name, "archetype's id", ids);
        part.archetypes.push_back(static_cast<int>(found - ids.begin()) + 1);
      }
      if (part.archetypes.empty()) part.archetypes = {0};
      if (part.node.demanded) part.length = 0;
    }
    const int nodes = set_.node_count();
    if (nodes == std::ssize(set_.line)) set_.line.push_back({.archetypes = {0}});
    if (set_.flow.main_path.low < nodes + 2) {
      flow_.problem("main_path", fmt::format("must be at least {}, for the start, the goal and "
                                             "the nodes of flow.line",
                                             nodes + 2));
    }
  }

  void read_pairs() {
    static const Table<PairText> table{
        parameter(&PairText::tiles, "tiles", required, "Ids or tags on one side of a doorway."),
        parameter(&PairText::with, "with", required, "Ids or tags on the other side."),
    };
    const bool accept = set_.flow.pair_rule == PairRule::accept;
    const std::vector<Reader> items = list(flow_, "pairs");
    const std::size_t count = set_.types.size();
    if (accept || !items.empty()) set_.pairs.assign(count * count, !accept);
    for (const Reader& item : items) {
      PairText pair;
      item.read(table, pair);
      const Pool ones = pool(item, "tiles", pair.tiles);
      const Pool others = pool(item, "with", pair.with);
      for (const int a : ones.types) {
        for (const int b : others.types)
          set_.pairs[a * count + b] = set_.pairs[b * count + a] = accept;
      }
    }
  }

  void read_locks() {
    static const Table<LockKind> table = request_rows<LockKind>(
        {parameter(&LockKind::id, "id", required, "The kind of key that these locks spend.")});
    int most = 0;
    for (const Reader& item : list(root_, "locks", limits::key_kinds)) {
      LockKind& kind = set_.locks.emplace_back();
      item.read(table, kind);
      check_shares(item, "depth", kind.depth);
      most += kind.count.high;
    }
    if (most > limits::locks)
      root_.problem("locks", fmt::format("may be at most {} in a level", limits::locks));
  }

  void read_props() {
    static const Table<PropRule> table{
        parameter(&PropRule::id, "id", required, "The name of a prop in some tiles."),
        parameter(&PropRule::count, "count", required, tile_counts, "props",
                  "How many appear in the whole level, if there are places for them."),
    };
    for (const Reader& item : list(root_, "props")) {
      const int index = static_cast<int>(set_.props.size());
      PropRule& rule = set_.props.emplace_back();
      if (!item.read(table, rule)) continue;
      Texts names;
      for (TileType& type : set_.types) {
        for (Furnishing& prop : type.props) {
          names.push_back(prop.name);
          if (prop.name == rule.id) prop.rule = index;
        }
      }
      if (std::ranges::count(names, rule.id) == 0)
        report_unknown(item, "id", rule.id, "prop of any tile", names);
    }
  }

  const Reader& root_;
  Reader flow_;
  TileSet& set_;
  std::map<std::string, std::vector<int>> named_;  ///< The types with an id or a tag.
  Texts names_;
  std::set<int> special_;
};

void check_size(const Reader& root, const TileSet& set) {
  const Flow& flow = set.flow;
  int deepest = 0;
  for (const Archetype& archetype : set.archetypes)
    deepest = std::max(deepest, archetype.branch_depth.low);
  const int least = flow.main_path.low + flow.branches.low * deepest;
  if (least <= limits::tiles) return;
  root.problem("flow", fmt::format("asks for {} tiles or more, and a level holds at most {}", least,
                                   limits::tiles));
}

}  // namespace

}  // namespace tiling

int TileSet::node_count() const {
  return static_cast<int>(
      std::ranges::count_if(line, [](const tiling::LinePart& part) { return part.node.demanded; }));
}

std::shared_ptr<const TileSet> read_tile_set(const Reader& root) {
  auto set = std::make_shared<TileSet>();
  const std::size_t before = root.problem_count();
  tiling::SetReader(root, *set).read();
  tiling::check_size(root, *set);
  const tiling::Flow& flow = set->flow;
  if (root.problem_count() == before &&
      (flow.loops.high > 0 || flow.max_dead_ends < flow.branches.high))
    set->spans = tiling::measure_spans(*set);
  return set;
}

}  // namespace wieven
