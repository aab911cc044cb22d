#include "sim/runs/routes.hpp"

#include <deque>
#include <unordered_map>

#include "core/analysis/words.hpp"
#include "core/tiles/tile_set.hpp"
#include "core/trail/route.hpp"

namespace wieven {

namespace {

struct Summary {
  Failure failure = Failure::nothing;
  int steps = 0;
  double length = 0;
  double sinuosity = 0;
  std::array<int, count_of<Turn>> turns{};
  std::array<int, count_of<Decider>> deciders{};
  int longest_streak = 0;
  std::uint64_t identity = 0;
  std::string area_order;
  std::string route;  ///< Only where every row has the same world.
  int tiles = 0;
  TileCounts counts;
  // Where its strings stand among the column's names, once that is known.
  int area_order_code = none;
  int route_code = none;
};

std::uint64_t identity_of(const Layout& layout) {
  std::uint64_t hash = 0;
  const auto mix = [&](double value) { hash = combine(hash, std::bit_cast<std::uint64_t>(value)); };
  for (const int waypoint : layout.route) {
    mix(layout.world->waypoints[waypoint].at.x);
    mix(layout.world->waypoints[waypoint].at.y);
  }
  for (const Tile& tile : layout.plan.tiles) {
    for (const float value :
         {static_cast<float>(tile.type * 4 + tile.turns), tile.min.x, tile.min.y, tile.min.z})
      mix(value);
  }
  return hash >> 16;  // Whole in a spreadsheet, like a level's seed.
}

Summary summarise(const Layout& layout, bool one_world) {
  Summary summary{layout.failure};
  summary.counts = layout.plan.counts;
  summary.tiles = static_cast<int>(layout.plan.tiles.size());
  summary.identity = identity_of(layout);
  if (layout.route.empty()) return summary;
  const World& world = *layout.world;
  const auto at = [&](std::size_t step) { return world.waypoints[layout.route[step]].at; };
  summary.steps = static_cast<int>(layout.route.size()) - 1;
  Point heading = world.waypoints[world.exit].at - at(0);
  Turn last = Turn::straight;
  int streak = 0;
  for (std::size_t i = 1; i < layout.route.size(); ++i) {
    const Point step = at(i) - at(i - 1);
    const Turn turn = turn_between(heading, step);
    summary.length += length(step);
    ++summary.turns[static_cast<int>(turn)];
    streak = turn == Turn::straight ? 0 : turn == last ? streak + 1 : 1;
    summary.longest_streak = std::max(summary.longest_streak, streak);
    last = turn;
    heading = step;
  }
  summary.sinuosity = summary.length / distance(at(0), at(layout.route.size() - 1));
  for (const Decision& decision : layout.decisions)
    ++summary.deciders[static_cast<int>(decision.decider)];
  if (summary.tiles > 0) return summary;
  int area = none;
  for (const int index : layout.route) {
    const Waypoint& waypoint = world.waypoints[index];
    if (waypoint.area != none && waypoint.area != area)
      add_word(summary.area_order, world.areas[waypoint.area].id);
    area = waypoint.area;
    if (one_world) add_word(summary.route, waypoint.id);
  }
  return summary;
}

/// On one world a route depends on nothing but its coins, so a run of coins that has been seen
/// before need not be walked again.
class Sampler {
 public:
  Summary* fresh(const Layout& layout, bool one_world) {
    return &summaries_.emplace_back(summarise(layout, one_world));
  }

  Summary* on_world(const std::shared_ptr<const World>& world, const RouteRules& rules, Seed seed) {
    Random coins(seed, Stream::route);
    int node = 0;
    while (node != none && tree_[node].leaf == nullptr)
      node = tree_[node].next[coins.coin() ? 1 : 0];
    if (node != none) return tree_[node].leaf;

    Summary* summary = fresh(walk_route(world, rules, seed), true);
    constexpr std::size_t most_nodes = 1 << 20;
    if (tree_.size() > most_nodes) return summary;
    coins = Random(seed, Stream::route);
    node = 0;
    for (int toss = 0; toss < summary->deciders[static_cast<int>(Decider::coin)]; ++toss) {
      const int side = coins.coin() ? 1 : 0;
      if (tree_[node].next[side] == none) {
        tree_[node].next[side] = static_cast<int>(tree_.size());
        tree_.emplace_back();
      }
      node = tree_[node].next[side];
    }
    return tree_[node].leaf = summary;
  }

 private:
  struct Toss {
    std::array<int, 2> next{none, none};
    Summary* leaf = nullptr;
  };
  std::deque<Summary> summaries_;
  std::vector<Toss> tree_{1};
};

struct Sample {
  Seed seed = 0;
  Summary* of = nullptr;
};

using Samples = Tabulator<std::vector<Sample>>;

void add_words(Samples& table, const char* name, std::string Summary::* text, int Summary::* code) {
  std::unordered_map<std::string_view, int> codes;
  std::vector<std::string> names;
  for (const Sample& row : table.rows) {
    if (row.of->*code != none) continue;
    const auto [entry, fresh] = codes.emplace(row.of->*text, static_cast<int>(names.size()));
    if (fresh) names.push_back(row.of->*text);
    row.of->*code = entry->second;
  }
  table.add(name, [&](const Sample& row) { return row.of->*code; }, std::move(names));
}

void add_trail_columns(Samples& table, bool one_world) {
  const auto share = [](const Sample& row, int count) {
    return row.of->steps == 0 ? NAN : count / static_cast<double>(row.of->steps);
  };
  table.add("forced_share", [&](const Sample& r) {
    return share(r, r.of->steps - r.of->deciders[static_cast<int>(Decider::coin)]);
  });
  for (int decider = 0; decider < count_of<Decider>; ++decider) {
    table.add("by_" + std::string(name_of(static_cast<Decider>(decider))),
              [&](const Sample& r) { return share(r, r.of->deciders[decider]); });
  }
  add_words(table, "area_order", &Summary::area_order, &Summary::area_order_code);
  if (one_world) add_words(table, "route", &Summary::route, &Summary::route_code);
}

void add_tile_columns(Samples& table, const std::vector<std::string>& types) {
  const auto count = [](int TileCounts::* field) {
    return [field](const Sample& r) { return r.of->counts.*field; };
  };
  table.add("tiles", [](const Sample& r) { return r.of->tiles; });
  table.add("branches", count(&TileCounts::branches))
      .add("dead_ends", count(&TileCounts::dead_ends));
  table.add("loops", count(&TileCounts::loops)).add("locks", count(&TileCounts::locks));
  table.add("retries", count(&TileCounts::retries))
      .add("backtracks", count(&TileCounts::backtracks));
  for (int rule = 0; rule < count_of<Rejection>; ++rule) {
    table.add(
        "rejected_" + std::string(name_of(static_cast<Rejection>(rule))),
        [&](const Sample& r) { return r.of->counts.rejections[static_cast<Rejection>(rule)]; });
  }
  for (std::size_t type = 0; type < types.size(); ++type) {
    table.add("tiles_" + types[type], [&](const Sample& r) {
      return type < r.of->counts.by_type.size() ? r.of->counts.by_type[type] : 0;
    });
  }
}

}  // namespace

Columns sample_routes(const Scenario& scenario, const RoutesPlan& plan,
                      const Workforce& workforce) {
  const Generator& generator = scenario.generator();
  const std::shared_ptr<const World> world = plan.world ? plan.world : generator.written_world;
  std::vector<Sample> rows(plan.count);
  std::vector<Sampler> samplers(workforce.workers_for(plan.count));
  constexpr int chunk = 64;
  share_out(workforce, plan.count, chunk,
            [&](int worker, std::int64_t first, std::int64_t last, const std::atomic<bool>& stop) {
              for (std::int64_t row = first; row < last && !stop; ++row) {
                const Seed seed = level_seed(plan.seed, plan.first + row);
                Sampler& sampler = samplers[worker];
                rows[row] = {seed, world ? sampler.on_world(world, generator.route, seed)
                                         : sampler.fresh(lay_out(generator, seed), false)};
              }
            });

  const auto of = [](auto Summary::* field) {
    return [field](const Sample& r) { return r.of->*field; };
  };
  const auto turns = [](const Sample& r, Turn turn) { return r.of->turns[static_cast<int>(turn)]; };
  const auto reasons = names_of(Failure{});
  Samples table(rows);
  table.add("level_seed", &Sample::seed).add("ok", [](const Sample& r) {
    return r.of->failure == Failure::nothing;
  });
  table.add("reason", [](const Sample& r) { return static_cast<int>(r.of->failure) - 1; },
            {reasons.begin() + 1, reasons.end()});
  table.add("steps", of(&Summary::steps)).add("length", of(&Summary::length));
  table.add("turns", [&](const Sample& r) { return r.of->steps - turns(r, Turn::straight); });
  table.add("left_turns", [&](const Sample& r) { return turns(r, Turn::left); });
  table.add("longest_streak", of(&Summary::longest_streak))
      .add("sinuosity", of(&Summary::sinuosity));
  table.add("layout_id", of(&Summary::identity));
  if (generator.kind == GeneratorKind::tiles) {
    std::vector<std::string> types;
    for (const tiling::TileType& type : generator.tiles->types) types.push_back(type.id);
    add_tile_columns(table, types);
  } else {
    add_trail_columns(table, world != nullptr);
  }
  return std::move(table.columns);
}

}  // namespace wieven
